# TaskManagers parse what strangers wrote, so their account can change nothing.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: warcflow-taskmanager
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: warcflow-taskmanager
rules:
  # With high availability, this is how they find the leader.
  - apiGroups: [""]
    resources: [configmaps]
    verbs: [get, list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: warcflow-taskmanager
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: warcflow-taskmanager
subjects:
  - kind: ServiceAccount
    name: warcflow-taskmanager
