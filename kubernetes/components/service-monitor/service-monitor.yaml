apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: plimsoll
  namespace: plimsoll
spec:
  selector:
    matchLabels:
      app.kubernetes.io/name: plimsoll
  endpoints:
    - port: api
      path: /q/metrics
      interval: 30s
      # Our node, zone and region say what a series is about. A target's would say where the replica runs.
      honorLabels: true
      authorization:
        credentials:
          name: plimsoll-scraper
          key: token
