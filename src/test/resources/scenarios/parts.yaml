# Anchors for every scenario. Each has `objects` to create, then `probes` to schedule one after the other, or
# `manifests` to apply under the real controllers.
parts:
  - &room {cpu: 4, memory: 8Gi, pods: 110}
  - &small [{name: app, image: app, resources: {requests: {cpu: 300m, memory: 256Mi}}}]
  - &one-cpu [{name: app, image: app, resources: {requests: {cpu: 1, memory: 256Mi}}}]
  - &three-cpus [{name: app, image: app, resources: {requests: {cpu: 3, memory: 256Mi}}}]
  # A pod that waits for its volume is in the scheduler's cache but not bound, so it must not move any score.
  - &weightless [{name: app, image: app, resources: {requests: {cpu: 0, memory: 0}}}]
  - &a1 {kind: Node, metadata: {name: a1, labels: {kubernetes.io/hostname: a1, topology.kubernetes.io/zone: a}},
      status: {capacity: *room}}
  - &a2 {kind: Node, metadata: {name: a2, labels: {kubernetes.io/hostname: a2, topology.kubernetes.io/zone: a}},
      status: {capacity: {cpu: 7, memory: 12Gi, pods: 110, example.test/gpu: 4}}}
  - &b1 {kind: Node, metadata: {name: b1, labels: {kubernetes.io/hostname: b1, topology.kubernetes.io/zone: b}},
      status: {capacity: {cpu: 13, memory: 30Gi, pods: 110, example.test/gpu: 2, ephemeral-storage: 100Gi}}}
  - &unzoned {kind: Node, metadata: {name: unzoned, labels: {kubernetes.io/hostname: unzoned}},
      status: {capacity: {cpu: 2, memory: 5Gi, pods: 110}}}
  - &claim {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
  - &bound {pv.kubernetes.io/bind-completed: "yes"}
  - &disk {accessModes: [ReadWriteOnce], capacity: {storage: 5Gi}}
  - &in-b {required: {nodeSelectorTerms: [{matchExpressions: [{key: topology.kubernetes.io/zone, operator: In, values: [b]}]}]}}
  - &on-a1 {required: {nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [a1]}]}]}}
  - &web {app: web}
