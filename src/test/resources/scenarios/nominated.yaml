# No kubelet ends the victim, so the first probe stays nominated and holds its room against the others.
objects:
  - *a1
  - {kind: PriorityClass, metadata: {name: high}, value: 100}
  - {kind: PriorityClass, metadata: {name: higher}, value: 200, preemptionPolicy: Never}
  - {kind: Pod, metadata: {name: slow-to-go}, spec: {nodeName: a1, containers: [{name: app, image: app, resources: {requests: {cpu: 2}}}]}, status: {phase: Running}}
probes:
  - {containers: *three-cpus, priorityClassName: high}
  - {containers: *one-cpu}
  - {containers: *one-cpu, priorityClassName: higher}
