profiles:
  - schedulerName: default-scheduler
    plugins:
      multiPoint: {enabled: [{name: NodeResourcesFit, weight: 5}, {name: TaintToleration}], disabled: [{name: ImageLocality}]}
      score: {enabled: [{name: NodeAffinity, weight: 7}], disabled: [{name: NodeResourcesBalancedAllocation}]}
    pluginConfig:
      - name: NodeResourcesFit
        args:
          scoringStrategy:
            type: MostAllocated
            resources: [{name: cpu, weight: 3}, {name: memory}, {name: example.test/gpu, weight: 5}, {name: ephemeral-storage}]
      - {name: InterPodAffinity, args: {hardPodAffinityWeight: 0}}
  - schedulerName: shaped
    plugins:
      postFilter: {disabled: [{name: "*"}]}
    pluginConfig:
      - name: NodeResourcesFit
        args:
          ignoredResourceGroups: [ignored.test]
          scoringStrategy:
            type: RequestedToCapacityRatio
            resources: [{name: cpu, weight: 2}, {name: memory}]
            requestedToCapacityRatio: {shape: [{utilization: 10, score: 0}, {utilization: 40, score: 9}, {utilization: 90, score: 2}]}
      - {name: NodeResourcesBalancedAllocation, args: {resources: [{name: cpu}, {name: memory}, {name: example.test/gpu}]}}
      - {name: InterPodAffinity, args: {ignorePreferredTermsOfExistingPods: true}}
      - name: PodTopologySpread
        args:
          defaultingType: List
          defaultConstraints:
            - {topologyKey: topology.kubernetes.io/zone, maxSkew: 3, whenUnsatisfiable: DoNotSchedule}
            - {topologyKey: kubernetes.io/hostname, maxSkew: 1, whenUnsatisfiable: ScheduleAnyway}
objects:
  - *a1
  - *a2
  - *b1
  - *unzoned
  - {kind: Service, metadata: {name: probes}, spec: {selector: {probe: "yes"}, ports: [{port: 80}]}}
  - kind: Pod
    metadata: {name: needy}
    spec:
      nodeName: a2
      containers: *one-cpu
      affinity: {podAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [&near {topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {probe: "yes"}}}]}}
  - kind: Pod
    metadata: {name: friendly}
    spec:
      nodeName: b1
      containers: *one-cpu
      affinity: {podAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 9, podAffinityTerm: *near}]}}
probes:
  - {containers: *one-cpu}
  - {containers: &gpu [{name: app, image: app, resources: {requests: {cpu: 1}, limits: {example.test/gpu: 1}}}]}
  - containers: *small
    affinity:
      nodeAffinity:
        preferredDuringSchedulingIgnoredDuringExecution:
          - {weight: 5, preference: {matchExpressions: [{key: topology.kubernetes.io/zone, operator: In, values: [a]}]}}
  - {schedulerName: shaped, containers: *one-cpu}
  - {schedulerName: shaped, containers: *gpu}
  - {schedulerName: shaped, containers: [{name: app, image: app, resources: {limits: {cpu: 2, memory: 3Gi, ignored.test/licence: 1}}}]}
  - {schedulerName: shaped, priorityClassName: system-cluster-critical, containers: [{name: app, image: app, resources: {requests: {cpu: 13}}}]}
