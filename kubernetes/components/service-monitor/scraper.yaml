apiVersion: v1
kind: ServiceAccount
metadata:
  name: plimsoll-scraper
  namespace: plimsoll
automountServiceAccountToken: false
---
# Kubernetes fills in the token.
apiVersion: v1
kind: Secret
metadata:
  name: plimsoll-scraper
  namespace: plimsoll
  annotations:
    kubernetes.io/service-account.name: plimsoll-scraper
type: kubernetes.io/service-account-token
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: plimsoll-scraper
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: plimsoll-metrics
subjects:
  - kind: ServiceAccount
    name: plimsoll-scraper
    namespace: plimsoll
