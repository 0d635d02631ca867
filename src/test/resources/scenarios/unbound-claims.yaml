objects:
  - *a1
  - *a2
  - *b1
  - {kind: StorageClass, metadata: {name: at-once}, provisioner: disk.test}
  - {kind: StorageClass, metadata: {name: anywhere}, provisioner: disk.test, volumeBindingMode: WaitForFirstConsumer}
  - {kind: StorageClass, metadata: {name: local}, provisioner: kubernetes.io/no-provisioner, volumeBindingMode: WaitForFirstConsumer}
  - kind: StorageClass
    metadata: {name: only-a}
    provisioner: disk.test
    volumeBindingMode: WaitForFirstConsumer
    allowedTopologies: [{matchLabelExpressions: [{key: topology.kubernetes.io/zone, values: [a]}]}]
  - {kind: PersistentVolume, metadata: {name: on-a1}, spec: {<<: *disk, storageClassName: local, local: {path: /d}, nodeAffinity: *on-a1}, status: {phase: Available}}
  - {kind: PersistentVolume, metadata: {name: released}, spec: {<<: *disk, storageClassName: local, local: {path: /d}, nodeAffinity: *in-b}, status: {phase: Released}}
  - {kind: PersistentVolume, metadata: {name: block}, spec: {<<: *disk, volumeMode: Block, storageClassName: local, local: {path: /d}, nodeAffinity: *in-b}, status: {phase: Available}}
  - {kind: PersistentVolumeClaim, metadata: {name: at-once}, spec: {<<: *claim, storageClassName: at-once}}
  - {kind: PersistentVolumeClaim, metadata: {name: classless}, spec: *claim}
  - {kind: PersistentVolumeClaim, metadata: {name: misspelt}, spec: {<<: *claim, storageClassName: absent}}
  - {kind: PersistentVolumeClaim, metadata: {name: anywhere}, spec: {<<: *claim, storageClassName: anywhere}}
  - {kind: PersistentVolumeClaim, metadata: {name: only-a}, spec: {<<: *claim, storageClassName: only-a}}
  - {kind: PersistentVolumeClaim, metadata: {name: chosen, annotations: {volume.kubernetes.io/selected-node: a2}}, spec: {<<: *claim, storageClassName: anywhere}}
  - {kind: PersistentVolumeClaim, metadata: {name: local}, spec: {<<: *claim, storageClassName: local}}
  - {kind: PersistentVolumeClaim, metadata: {name: local-too}, spec: {<<: *claim, storageClassName: local}}
  - {kind: PersistentVolumeClaim, metadata: {name: huge}, spec: {<<: *claim, storageClassName: local, resources: {requests: {storage: 6Gi}}}}
probes:
  - {containers: *weightless, volumes: [{name: v, persistentVolumeClaim: {claimName: at-once}}]}
  - {containers: *weightless, volumes: [{name: v, persistentVolumeClaim: {claimName: classless}}]}
  - {containers: *weightless, volumes: [{name: v, persistentVolumeClaim: {claimName: misspelt}}]}
  - {containers: *weightless, volumes: [{name: v, persistentVolumeClaim: {claimName: huge}}]}
  - {containers: *weightless, nodeSelector: {topology.kubernetes.io/zone: b}, volumes: [{name: v, persistentVolumeClaim: {claimName: only-a}}]}
  - {containers: *weightless, volumes: [{name: v, persistentVolumeClaim: {claimName: local}}, {name: w, persistentVolumeClaim: {claimName: local-too}}]}
  - {containers: *weightless, volumes: [{name: v, persistentVolumeClaim: {claimName: chosen}}]}
  - {containers: *weightless, volumes: [{name: v, persistentVolumeClaim: {claimName: only-a}}]}
  - {containers: *weightless, volumes: [{name: v, persistentVolumeClaim: {claimName: anywhere}}]}
  - {containers: *weightless, volumes: [{name: v, persistentVolumeClaim: {claimName: local}}]}
