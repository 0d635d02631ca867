# Replaces the sample's PodDisruptionBudget shop/payments, which allows no eviction.
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: payments
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app: payments}
