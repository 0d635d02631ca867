# No kubelet would run both, but they can be bound. Evicting the lesser frees the port for the scheduler.
objects:
  - *a1
  - {kind: Pod, metadata: {name: lesser}, spec: {nodeName: a1, containers: &port [{name: app, image: app, ports: [{containerPort: 1, hostPort: 80}]}]}}
  - {kind: Pod, metadata: {name: greater}, spec: {nodeName: a1, containers: *port, priorityClassName: system-node-critical}}
probes:
  - {containers: *port, priorityClassName: system-cluster-critical}
