apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: plimsoll-kubelet-direct
rules:
  - apiGroups: [""]
    resources: [nodes/configz, nodes/stats]
    verbs: [get]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: plimsoll-kubelet-direct
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: plimsoll-kubelet-direct
subjects:
  - kind: ServiceAccount
    name: plimsoll
    namespace: plimsoll
