# Apart from the base, so that deleting one job does not take the accounts of the others with it.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - jobmanager.yaml
  - taskmanager.yaml
