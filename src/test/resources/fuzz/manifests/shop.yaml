apiVersion: apps/v1
kind: StatefulSet
metadata: {name: db}
spec:
  replicas: 3
  selector: {matchLabels: &labels {app: db}}
  updateStrategy: {rollingUpdate: {partition: 1}}
  volumeClaimTemplates: [{metadata: {name: data}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}]
  template: &template
    metadata: {labels: *labels}
    spec:
      affinity:
        podAntiAffinity:
          requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: zone, labelSelector: {matchLabels: *labels}}]
      containers:
        - name: app
          image: "db:1"
          resources: {requests: {cpu: 0.5, memory: 1e9}}
          lifecycle: {preStop: {exec: {command: [sh, -c, sleep 5]}}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  selector: {matchLabels: {app: web}}
  strategy: {rollingUpdate: {maxSurge: 25%, maxUnavailable: 0}}
  template:
    metadata: {labels: {<<: {app: web}}}
    spec: {containers: [{name: app, image: web}]}
---
{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: db}, spec: {minAvailable: 50%, selector: {}}}
