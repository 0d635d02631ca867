# Roles to bind to Plimsoll's callers. Their resources exist only here: each is named after a route.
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
