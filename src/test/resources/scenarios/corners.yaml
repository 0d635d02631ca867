objects:
  - *a1
  - *a2
  - *b1
  - kind: Pod
    metadata: {name: growing}
    spec: {nodeName: a1, containers: *one-cpu}
    status:
      phase: Running
      containerStatuses: [{name: app, image: app, imageID: "", ready: true, restartCount: 0, allocatedResources: {cpu: 2}, resources: {requests: {cpu: 2}}}]
  - kind: Pod
    metadata: {name: refused-growth}
    spec: {nodeName: a2, containers: *three-cpus}
    status:
      phase: Running
      conditions: [{type: PodResizePending, status: "True", reason: Infeasible}]
      containerStatuses: [{name: app, image: app, imageID: "", ready: true, restartCount: 0, allocatedResources: {cpu: 1}, resources: {requests: {cpu: 1}}}]
  - kind: Pod
    metadata: {name: ports}
    spec:
      nodeName: b1
      resources: {requests: {cpu: 2}}
      containers: [{name: app, image: app}]
      initContainers:
        - {name: once, image: app, ports: [{containerPort: 1, hostPort: 1001}]}
        - {name: side, image: app, restartPolicy: Always, ports: [{containerPort: 2, hostPort: 1002}]}
  - {kind: Service, metadata: {name: web}, spec: {selector: {probe: "yes"}, ports: [{port: 80}]}}
probes:
  - {containers: *small}
  - {containers: *three-cpus}
  - {containers: [{name: app, image: app, ports: [{containerPort: 1, hostPort: 1001}]}]}
  - {hostNetwork: true, containers: [{name: app, image: app, ports: [{containerPort: 1002}]}]}
  - {resources: {limits: {memory: 1Gi}}, containers: [{name: app, image: app}]}
  - {containers: *small, schedulingGates: [{name: example.test/quota}]}
  - containers: *small
    topologySpreadConstraints: [{topologyKey: topology.kubernetes.io/zone, maxSkew: 1, whenUnsatisfiable: DoNotSchedule, labelSelector: {}}]
  - containers: *small
    affinity:
      nodeAffinity:
        requiredDuringSchedulingIgnoredDuringExecution:
          nodeSelectorTerms:
            - matchFields: [{key: metadata.name, operator: In, values: [a1]}, {key: metadata.name, operator: In, values: [a2]}]
  - containers: *small
    affinity:
      nodeAffinity:
        requiredDuringSchedulingIgnoredDuringExecution:
          nodeSelectorTerms: [{matchFields: [{key: metadata.name, operator: In, values: [absent]}]}]
  - {containers: *small, affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{}]}}}}
