# Bind these ClusterRoles to Plimsoll's callers. The resources are virtual: the API server does not serve them, and each
# is named after one of Plimsoll's routes. See docs/deployment.md#callers.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: plimsoll-viewer
rules:
  - apiGroups: [plimsoll.io]
    resources: ["*"]
    verbs: [get]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: plimsoll-gate
rules:
  - apiGroups: [plimsoll.io]
    resources: [gate, calculations]
    verbs: [get]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: plimsoll-metrics
rules:
  - apiGroups: [plimsoll.io]
    resources: [metrics]
    verbs: [get]
