apiVersion: v1
kind: ServiceAccount
metadata:
  name: warcflow-jobmanager
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: warcflow-jobmanager
rules:
  # A JobManager starts and stops its TaskManagers.
  - apiGroups: [""]
    resources: [pods]
    verbs: [get, list, watch, create, delete]
  # It makes its own Deployment their owner.
  - apiGroups: [apps]
    resources: [deployments]
    verbs: [get]
  # Some clusters, OpenShift among them, ask for this of whoever names an owner.
  - apiGroups: [apps]
    resources: [deployments/finalizers]
    verbs: [update]
  # High availability keeps the leader's lock and the pointers to checkpoints here.
  - apiGroups: [""]
    resources: [configmaps]
    verbs: [get, list, watch, create, update, patch, delete]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: warcflow-jobmanager
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: warcflow-jobmanager
subjects:
  - kind: ServiceAccount
    name: warcflow-jobmanager
