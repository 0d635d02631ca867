objects:
  - *a1
  - *a2
  - *b1
  - kind: StorageClass
    metadata: {name: local, annotations: {storageclass.kubernetes.io/is-default-class: "true"}}
    provisioner: kubernetes.io/no-provisioner
    volumeBindingMode: WaitForFirstConsumer
  - {kind: PersistentVolume, metadata: {name: kept}, spec: {<<: *disk, storageClassName: local, local: {path: /d}, nodeAffinity: *on-a1}, status: {phase: Available}}
  - {kind: PersistentVolume, metadata: {name: free}, spec: {<<: *disk, storageClassName: local, local: {path: /d}, nodeAffinity: *in-b}, status: {phase: Available}}
  - {kind: PersistentVolume, metadata: {name: plain}, spec: {<<: *disk, local: {path: /d}, nodeAffinity: *on-a1}, status: {phase: Available}}
  - {kind: PersistentVolumeClaim, metadata: {name: data-db-0}, spec: {<<: *claim, volumeName: kept}}
manifests:
  # The first goes back to its disk, the second takes the free one, and there is none for the third.
  - kind: StatefulSet
    metadata: {name: db}
    spec:
      replicas: 3
      selector: {matchLabels: {app: db}}
      template:
        metadata: {labels: {app: db}}
        spec: {containers: *one-cpu, volumes: [{name: data, persistentVolumeClaim: {claimName: placeholder}}]}
      volumeClaimTemplates: [{metadata: {name: data}, spec: *claim}]
  - kind: Pod
    metadata: {name: scratch}
    spec:
      containers: *small
      volumes: [{name: work, ephemeral: {volumeClaimTemplate: {spec: {<<: *claim, storageClassName: ""}}}}]
