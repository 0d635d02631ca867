objects:
  - *a1
  - *a2
  - *unzoned
  - {kind: Node, metadata: {name: cordoned}, spec: {unschedulable: true, taints: [{key: node.kubernetes.io/unschedulable, effect: NoSchedule}]}, status: {capacity: *room}}
  - {kind: Node, metadata: {name: dedicated}, spec: {taints: [{key: dedicated, effect: NoSchedule}]}, status: {capacity: *room}}
  - {kind: Node, metadata: {name: offline}, spec: {taints: [{key: node.kubernetes.io/network-unavailable, effect: NoSchedule}]}, status: {capacity: *room}}
manifests:
  - kind: DaemonSet
    metadata: {name: network}
    spec: {selector: {matchLabels: {app: network}}, template: {metadata: {labels: {app: network}}, spec: {hostNetwork: true, containers: *small}}}
  - kind: DaemonSet
    metadata: {name: heavy}
    spec: {selector: {matchLabels: {app: heavy}}, template: {metadata: {labels: {app: heavy}}, spec: {containers: *three-cpus}}}
