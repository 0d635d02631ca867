objects:
  - *a1
  - *a2
  - {kind: Node, metadata: {name: full}, status: {capacity: {cpu: 64, memory: 64Gi, pods: 1}}}
  - {kind: Node, metadata: {name: sandbox, labels: {sandbox: "yes"}}, spec: {taints: [{key: sandbox, effect: NoSchedule}]}, status: {capacity: *room}}
  - {kind: Node, metadata: {name: unwell}, spec: {taints: [{key: node.kubernetes.io/not-ready, effect: NoExecute}]}, status: {capacity: {cpu: 3, memory: 8Gi, pods: 9}}}
  - {kind: Pod, metadata: {name: only}, spec: {nodeName: full, containers: *small, priorityClassName: system-node-critical}}
  - {kind: PriorityClass, metadata: {name: usual}, value: 50, globalDefault: true}
  - {kind: PriorityClass, metadata: {name: patient}, value: 900, preemptionPolicy: Never}
  - {kind: PriorityClass, metadata: {name: least}, value: -10}
  - {kind: RuntimeClass, metadata: {name: heavy}, handler: vm, overhead: {podFixed: {cpu: 1500m, memory: 1Gi}}}
  - kind: RuntimeClass
    metadata: {name: sandbox}
    handler: vm
    overhead: {podFixed: {cpu: 1001m}}
    scheduling: {nodeSelector: {sandbox: "yes"}, tolerations: [{key: sandbox, operator: Exists}]}
  - {kind: LimitRange, metadata: {name: defaults}, spec: {limits: [{type: Container, defaultRequest: {cpu: 700m}, max: {memory: 2Gi}}]}}
probes:
  - {containers: [{name: app, image: app}], initContainers: [{name: side, image: app, restartPolicy: Always}]}
  - {containers: [{name: app, image: app, resources: {limits: {cpu: 100m}}}]}
  - {containers: *one-cpu, runtimeClassName: heavy}
  - {containers: *three-cpus, runtimeClassName: sandbox}
  - {containers: *one-cpu, runtimeClassName: sandbox, priorityClassName: least}
  - {containers: [{name: app, image: app, resources: {requests: {cpu: 70}}}]}
  - {containers: *one-cpu, runtimeClassName: sandbox, priorityClassName: patient}
  - {containers: *one-cpu, runtimeClassName: sandbox}
