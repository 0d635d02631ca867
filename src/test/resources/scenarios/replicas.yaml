objects: [*a1, *a2, *b1, *unzoned]
manifests:
  # Only the default spreading keeps these from all going to the largest node.
  - kind: Deployment
    metadata: {name: web}
    spec: {replicas: 9, selector: {matchLabels: *web}, template: {metadata: {labels: *web}, spec: {containers: *small}}}
  - kind: ReplicaSet
    metadata: {name: apart}
    spec:
      replicas: 5
      selector: {matchLabels: {app: apart}}
      template:
        metadata: {labels: {app: apart}}
        spec:
          containers: *small
          affinity:
            podAntiAffinity:
              requiredDuringSchedulingIgnoredDuringExecution:
                - {topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: apart}}}
  - kind: Deployment
    metadata: {name: even}
    spec:
      replicas: 3
      selector: {matchLabels: {app: even}}
      template:
        metadata: {labels: {app: even}}
        spec:
          containers: *one-cpu
          topologySpreadConstraints:
            - topologyKey: topology.kubernetes.io/zone
              maxSkew: 1
              whenUnsatisfiable: DoNotSchedule
              labelSelector: {matchExpressions: [{key: app, operator: Exists}]}
              matchLabelKeys: [pod-template-hash]
  - kind: Job
    metadata: {name: batch}
    spec: {parallelism: 9, completions: 7, template: {spec: {restartPolicy: Never, containers: *three-cpus}}}
