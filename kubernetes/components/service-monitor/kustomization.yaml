# Has the Prometheus Operator scrape both replicas, with a token that is good for the metrics alone.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources:
  - scraper.yaml
  - service-monitor.yaml
