objects:
  - *a1
  - *a2
  - *b1
  - *unzoned
  - {kind: PersistentVolume, metadata: {name: in-b}, spec: {<<: *disk, csi: {driver: disk.test, volumeHandle: one}, nodeAffinity: *in-b}}
  - {kind: PersistentVolume, metadata: {name: on-a1}, spec: {<<: *disk, csi: {driver: disk.test, volumeHandle: two}, nodeAffinity: *on-a1}}
  - kind: PersistentVolume
    metadata: {name: labelled, labels: {failure-domain.beta.kubernetes.io/zone: b__c}}
    spec: {<<: *disk, csi: {driver: disk.test, volumeHandle: three}}
  - {kind: PersistentVolume, metadata: {name: solo}, spec: {<<: *disk, accessModes: [ReadWriteOncePod], csi: {driver: disk.test, volumeHandle: four}}}
  - {kind: PersistentVolumeClaim, metadata: {name: in-b, annotations: *bound}, spec: {<<: *claim, volumeName: in-b}}
  - {kind: PersistentVolumeClaim, metadata: {name: on-a1, annotations: *bound}, spec: {<<: *claim, volumeName: on-a1}}
  - {kind: PersistentVolumeClaim, metadata: {name: labelled, annotations: *bound}, spec: {<<: *claim, volumeName: labelled}}
  - {kind: PersistentVolumeClaim, metadata: {name: orphan, annotations: *bound}, spec: {<<: *claim, volumeName: gone}}
  - {kind: PersistentVolumeClaim, metadata: {name: lost, annotations: *bound}, spec: {<<: *claim, volumeName: gone}, status: {phase: Lost}}
  - {kind: PersistentVolumeClaim, metadata: {name: solo, annotations: *bound}, spec: {<<: *claim, accessModes: [ReadWriteOncePod], volumeName: solo}}
probes:
  - {containers: *small, volumes: [{name: v, persistentVolumeClaim: {claimName: in-b}}]}
  - {containers: *small, volumes: [{name: v, persistentVolumeClaim: {claimName: in-b}}, {name: w, persistentVolumeClaim: {claimName: on-a1}}]}
  - {containers: *small, volumes: [{name: v, persistentVolumeClaim: {claimName: labelled}}]}
  - {containers: *small, nodeSelector: {topology.kubernetes.io/zone: a}, volumes: [{name: v, persistentVolumeClaim: {claimName: labelled}}]}
  - {containers: *small, volumes: [{name: v, persistentVolumeClaim: {claimName: absent}}]}
  - {containers: *small, volumes: [{name: v, persistentVolumeClaim: {claimName: orphan}}]}
  - {containers: *small, volumes: [{name: v, persistentVolumeClaim: {claimName: lost}}]}
  - {containers: *small, volumes: [{name: v, persistentVolumeClaim: {claimName: lost}}, {name: w, persistentVolumeClaim: {claimName: absent}}]}
  - {containers: *small, volumes: [{name: v, persistentVolumeClaim: {claimName: solo}}]}
  - {containers: *small, volumes: [{name: v, persistentVolumeClaim: {claimName: solo}}]}
  - {containers: *small, priorityClassName: system-cluster-critical, volumes: [{name: v, persistentVolumeClaim: {claimName: solo}}]}
