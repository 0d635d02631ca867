# A Grafana dashboard, in a ConfigMap with the label that Grafana's sidecar looks for.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
configMapGenerator:
  - name: plimsoll-dashboard
    namespace: plimsoll
    files:
      - plimsoll.json
    options:
      # With a hash, each upgrade would leave the old dashboard beside the new.
      disableNameSuffixHash: true
      labels:
        app.kubernetes.io/name: plimsoll
        grafana_dashboard: "1"
