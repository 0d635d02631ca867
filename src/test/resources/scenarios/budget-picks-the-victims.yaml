# Three of the four must go. The budget allows one of its two, so its other one is put back first.
objects:
  - *a1
  - {kind: PriorityClass, metadata: {name: mid}, value: 10}
  - {kind: PriorityClass, metadata: {name: high}, value: 100}
  - {kind: Pod, metadata: {name: web-old, labels: *web}, spec: {nodeName: a1, containers: *one-cpu}, status: {startTime: "2026-01-01T00:00:00Z"}}
  - {kind: Pod, metadata: {name: web-young, labels: *web}, spec: {nodeName: a1, containers: *one-cpu}, status: {startTime: "2026-01-02T00:00:00Z"}}
  - {kind: Pod, metadata: {name: mid-old}, spec: {nodeName: a1, containers: *one-cpu, priorityClassName: mid}, status: {startTime: "2026-01-01T00:00:00Z"}}
  - {kind: Pod, metadata: {name: mid-young}, spec: {nodeName: a1, containers: *one-cpu, priorityClassName: mid}, status: {startTime: "2026-01-02T00:00:00Z"}}
  - {kind: PodDisruptionBudget, metadata: {name: web}, spec: {minAvailable: 1, selector: {matchLabels: *web}}, status: {disruptionsAllowed: 1}}
probes:
  - {containers: *three-cpus, priorityClassName: high}
