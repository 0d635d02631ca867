# Lets in only the namespaces labelled plimsoll.io/client=true.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources:
  - network-policy.yaml
