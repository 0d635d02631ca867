objects:
  - *a1
  - *a2
  - {kind: CSINode, metadata: {name: a1}, spec: {drivers: [{name: disk.test, nodeID: a1, allocatable: {count: 1}}]}}
  - {kind: CSINode, metadata: {name: a2}, spec: {drivers: [{name: disk.test, nodeID: a2, allocatable: {count: 2}}, {name: other.test, nodeID: a2}]}}
  - {kind: StorageClass, metadata: {name: later}, provisioner: disk.test, volumeBindingMode: WaitForFirstConsumer}
  - {kind: PersistentVolume, metadata: {name: one}, spec: {<<: *disk, csi: {driver: disk.test, volumeHandle: one}}}
  - {kind: PersistentVolume, metadata: {name: two}, spec: {<<: *disk, csi: {driver: disk.test, volumeHandle: two}}}
  - {kind: PersistentVolume, metadata: {name: three}, spec: {<<: *disk, csi: {driver: disk.test, volumeHandle: three}}}
  - {kind: PersistentVolume, metadata: {name: other}, spec: {<<: *disk, csi: {driver: other.test, volumeHandle: one}}}
  - {kind: PersistentVolumeClaim, metadata: {name: one, annotations: *bound}, spec: {<<: *claim, volumeName: one}}
  - {kind: PersistentVolumeClaim, metadata: {name: two, annotations: *bound}, spec: {<<: *claim, volumeName: two}}
  - {kind: PersistentVolumeClaim, metadata: {name: three, annotations: *bound}, spec: {<<: *claim, volumeName: three}}
  - {kind: PersistentVolumeClaim, metadata: {name: other, annotations: *bound}, spec: {<<: *claim, volumeName: other}}
  - {kind: PersistentVolumeClaim, metadata: {name: later}, spec: {<<: *claim, storageClassName: later}}
  - kind: Pod
    metadata: {name: holder}
    spec: {nodeName: a1, containers: *small, volumes: [{name: v, persistentVolumeClaim: {claimName: one}}]}
    status: {startTime: "2026-01-01T00:00:00Z"}
probes:
  - {containers: *small, volumes: [{name: v, persistentVolumeClaim: {claimName: other}}]}
  - {containers: *small, volumes: [{name: v, persistentVolumeClaim: {claimName: two}}, {name: w, persistentVolumeClaim: {claimName: three}}]}
  - {containers: *small, volumes: [{name: v, persistentVolumeClaim: {claimName: later}}]}
  - {containers: *small, volumes: [{name: v, persistentVolumeClaim: {claimName: two}}]}
  - {containers: *small, priorityClassName: system-cluster-critical, volumes: [{name: v, persistentVolumeClaim: {claimName: later}}]}
