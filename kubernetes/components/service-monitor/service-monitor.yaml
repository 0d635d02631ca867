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
      authorization:
        credentials:
          name: plimsoll-scraper
          key: token
