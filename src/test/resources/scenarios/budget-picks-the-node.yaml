# Without its budget, the pod of the lowest priority would be the victim.
objects:
  - *a1
  - {kind: Node, metadata: {name: a2}, status: {capacity: *room}}
  - {kind: PriorityClass, metadata: {name: mid}, value: 10}
  - {kind: PriorityClass, metadata: {name: high}, value: 100}
  - {kind: Pod, metadata: {name: guarded, labels: *web}, spec: {nodeName: a1, containers: *three-cpus}}
  - {kind: Pod, metadata: {name: unguarded, labels: {app: other}}, spec: {nodeName: a2, containers: *three-cpus, priorityClassName: mid}}
  - {kind: PodDisruptionBudget, metadata: {name: web}, spec: {minAvailable: 1, selector: {matchLabels: *web}}, status: {disruptionsAllowed: 0}}
  - {kind: PodDisruptionBudget, metadata: {name: all}, spec: {minAvailable: 1, selector: {}}, status: {disruptionsAllowed: 0}}
probes:
  - {containers: *three-cpus, priorityClassName: high}
