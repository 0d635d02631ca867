# Alert rules for the Prometheus Operator. docs/monitoring.md explains each, and how to use them without the operator.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources:
  - rules.yaml
