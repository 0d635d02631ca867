# A made-up cluster: three control-plane nodes and 31 workers in four zones, at 09:30.
#
#   general-c1, -c2  are dead: their rack lost power. general-c3 is under memory pressure.
#   edge-d1 to -d3   are cut off, so the small zone north-d is partly disrupted and its evictions are halted.
#   general-b5       reports Ready, but its network agent never started, so its startup taint is stuck.
#   general-a4       reports Ready, but its kubelet stopped renewing 53 s ago. The controller has not noticed yet.
#   general-a5       is cordoned. general-b4 reserves more memory than the rest of its pool.
#   gpu-b1           has lost one of its four GPUs. Each gpu node also has two network devices, which pods claim through DRA.
#   batch-*          have swap, db-* have huge pages and two NUMA nodes, and batch-c2 has only just registered.
#   shop/checkout    crashes on general-a2, and ml/train-large is Pending: the NodePool gpu is at its limit.
#   shop/payments    has a PodDisruptionBudget that blocks a drain of general-a3 or -c4, and a preStop hook that is too long.
#   general-c6       failed and was deleted earlier. Only the history knows of it.
#
# The first document only defines anchors. Like any kind that Plimsoll does not know, it is skipped.
kind: SampleParts
times:
  - &created "2026-02-02T08:00:00Z"
  - &posted "2026-03-02T09:27:30Z"
conditions:
  - &ready {type: Ready, status: "True", reason: KubeletReady, message: kubelet is posting ready status,
      lastHeartbeatTime: *posted, lastTransitionTime: *created}
  - &memory {type: MemoryPressure, status: "False", reason: KubeletHasSufficientMemory, lastTransitionTime: *created}
  - &disk {type: DiskPressure, status: "False", reason: KubeletHasNoDiskPressure, lastTransitionTime: *created}
  - &pids {type: PIDPressure, status: "False", reason: KubeletHasSufficientPID, lastTransitionTime: *created}
  - &rolled-out [{type: Progressing, status: "True", reason: NewReplicaSetAvailable, lastUpdateTime: *created}]
  - &healthy [*ready, *memory, *disk, *pids]
  - &silent {status: Unknown, reason: NodeStatusUnknown, message: Kubelet stopped posting node status.,
      lastHeartbeatTime: "2026-03-02T09:24:10Z", lastTransitionTime: "2026-03-02T09:27:55Z"}
  - &dead [{<<: *silent, type: Ready}, {<<: *silent, type: MemoryPressure}, {<<: *silent, type: DiskPressure},
      {<<: *silent, type: PIDPressure}]
  - &long-silent {<<: *silent, lastHeartbeatTime: "2026-03-02T09:15:20Z", lastTransitionTime: "2026-03-02T09:18:40Z"}
  - &long-dead [{<<: *long-silent, type: Ready}, {<<: *long-silent, type: MemoryPressure},
      {<<: *long-silent, type: DiskPressure}, {<<: *long-silent, type: PIDPressure}]
taints:
  - &edge-only {key: dedicated, value: edge, effect: NoSchedule}
  - &edge-unreachable
    - *edge-only
    - {key: node.kubernetes.io/unreachable, effect: NoSchedule, timeAdded: "2026-03-02T09:18:40Z"}
  - &unreachable
    - {key: node.kubernetes.io/unreachable, effect: NoSchedule, timeAdded: "2026-03-02T09:27:55Z"}
    - {key: node.kubernetes.io/unreachable, effect: NoExecute, timeAdded: "2026-03-02T09:28:00Z"}
  - &control-plane-only [{key: node-role.kubernetes.io/control-plane, effect: NoSchedule}]
  - &db-only [{key: dedicated, value: db, effect: NoSchedule}]
  - &gpu-only [{key: nvidia.com/gpu, value: present, effect: NoSchedule}]
labels:
  - &zone-a {topology.kubernetes.io/region: north, topology.kubernetes.io/zone: north-a, kubernetes.io/os: linux}
  - &zone-b {topology.kubernetes.io/region: north, topology.kubernetes.io/zone: north-b, kubernetes.io/os: linux}
  - &zone-c {topology.kubernetes.io/region: north, topology.kubernetes.io/zone: north-c, kubernetes.io/os: linux}
  - &zone-d {topology.kubernetes.io/region: north, topology.kubernetes.io/zone: north-d, kubernetes.io/os: linux}
  - &control-plane {node-role.kubernetes.io/control-plane: "", node.kubernetes.io/instance-type: 4x16}
  - &general {karpenter.sh/nodepool: general, node.kubernetes.io/instance-type: 8x32}
  - &batch {karpenter.sh/nodepool: batch, node.kubernetes.io/instance-type: 16x64}
  - &db {karpenter.sh/nodepool: db, node.kubernetes.io/instance-type: 16x128}
  - &gpu {karpenter.sh/nodepool: gpu, node.kubernetes.io/instance-type: 32x256-gpu}
  - &edge {karpenter.sh/nodepool: edge, node.kubernetes.io/instance-type: 4x8}
machines:
  - &versions {kubeletVersion: v1.34.3, containerRuntimeVersion: "containerd://2.1.4", kernelVersion: 6.12.48,
      osImage: Debian GNU/Linux 13 (trixie), operatingSystem: linux, architecture: amd64}
  - &control-plane-status
    capacity: &control-plane-capacity {cpu: 4, memory: 16Gi, ephemeral-storage: 50Gi, pods: 110}
    allocatable: &control-plane-allocatable {cpu: 4, memory: 16284Mi, ephemeral-storage: 48318382000, pods: 110}
    nodeInfo: *versions
    conditions: *healthy
  - &general-status
    capacity: &general-capacity {cpu: 8, memory: 32Gi, ephemeral-storage: 100Gi, pods: 110}
    allocatable: &general-allocatable {cpu: 7300m, memory: 30732Mi, ephemeral-storage: 91268054880, pods: 110}
    nodeInfo: *versions
    conditions: *healthy
  - &batch-status
    capacity: &batch-capacity {cpu: 16, memory: 64Gi, ephemeral-storage: 200Gi, pods: 60}
    allocatable: &batch-allocatable {cpu: 15500m, memory: 63388Mi, ephemeral-storage: 193273528000, pods: 60}
    nodeInfo: {<<: *versions, swap: {capacity: 17179869184}}
    conditions: *healthy
  - &db-status
    capacity: &db-capacity {cpu: 16, memory: 128Gi, hugepages-2Mi: 32Gi, ephemeral-storage: 200Gi, pods: 110}
    allocatable: &db-allocatable {cpu: 14, memory: 94108Mi, hugepages-2Mi: 32Gi, ephemeral-storage: 193273528000, pods: 110}
    nodeInfo: *versions
    conditions: *healthy
  - &gpu-status
    capacity: &gpu-capacity {cpu: 32, memory: 256Gi, nvidia.com/gpu: 4, ephemeral-storage: 500Gi, pods: 110}
    allocatable: &gpu-allocatable {cpu: 31, memory: 253852Mi, nvidia.com/gpu: 4, ephemeral-storage: 483183820000, pods: 110}
    nodeInfo: *versions
    conditions: *healthy
  - &edge-status
    capacity: {cpu: 4, memory: 8Gi, ephemeral-storage: 50Gi, pods: 110}
    allocatable: {cpu: 3800m, memory: 7068Mi, ephemeral-storage: 48318382000, pods: 110}
    nodeInfo: *versions
    conditions: *healthy
podStates:
  - &running {phase: Running, startTime: *created, conditions: [{type: Ready, status: "True", lastTransitionTime: *created}]}
  - &cut-off {<<: *running, conditions: [{type: Ready, status: "False", lastTransitionTime: "2026-03-02T09:27:55Z"}]}
  - &long-cut-off {<<: *running, conditions: [{type: Ready, status: "False", lastTransitionTime: "2026-03-02T09:18:40Z"}]}
  - &up {ready: true, started: true, restartCount: 0, state: {running: {startedAt: *created}}}
  - &crashing-container
    restartCount: 9
    state: {waiting: {reason: CrashLoopBackOff}}
    lastState: {terminated: {exitCode: 1, reason: Error, finishedAt: "2026-03-02T09:28:40Z"}}
  - &crashing {<<: *running, conditions: [{type: Ready, status: "False", lastTransitionTime: "2026-03-02T09:02:00Z"}]}
tolerations:
  - &not-ready {key: node.kubernetes.io/not-ready, operator: Exists, effect: NoExecute, tolerationSeconds: 300}
  - &no-answer {key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: 300}
workloads:
  - metadata: &cilium
      namespace: kube-system
      labels: {app: cilium}
      ownerReferences: [{kind: DaemonSet, name: cilium, controller: true}]
    spec: &cilium-spec
      priorityClassName: system-node-critical
      tolerations: [{operator: Exists}]
      containers:
        - name: cilium-agent
          image: example/cilium-agent:1.0
          resources: {requests: {cpu: 100m, memory: 256Mi}}
  - metadata: &web
      namespace: shop
      labels: {app: web}
      ownerReferences: [{kind: ReplicaSet, name: web-7c9d5, controller: true}]
    spec: &web-spec
      tolerations: [*not-ready, *no-answer]
      containers:
        - name: web
          image: example/web:1.0
          resources: {requests: {cpu: 1500m, memory: 4Gi}, limits: {memory: 6Gi}}
        - name: proxy
          image: example/proxy:1.0
          resources: {requests: {cpu: 100m, memory: 128Mi}, limits: {memory: 256Mi}}
  - metadata: &checkout
      namespace: shop
      labels: {app: checkout}
      ownerReferences: [{kind: ReplicaSet, name: checkout-5f6b8, controller: true}]
    spec: &checkout-spec
      tolerations: [*not-ready, *no-answer]
      containers:
        - name: checkout
          image: example/checkout:1.0
          resources: {requests: {cpu: 2, memory: 8Gi}, limits: {memory: 8Gi}}
  - metadata: &search
      namespace: shop
      labels: {app: search}
      ownerReferences: [{kind: ReplicaSet, name: search-84bd7, controller: true}]
    spec: &search-spec
      tolerations: [*not-ready, *no-answer]
      containers:
        - name: search
          image: example/search:1.0
          resources: {requests: {cpu: 3400m, memory: 16Gi}, limits: {memory: 20Gi}}
  - metadata: &report
      namespace: batch
      labels: {app: report}
      ownerReferences: [{kind: Job, name: report, controller: true}]
    spec: &report-spec
      restartPolicy: Never
      nodeSelector: {karpenter.sh/nodepool: batch}
      tolerations: [*not-ready, *no-answer]
      containers:
        - name: report
          image: example/report:1.0
          resources: {requests: {cpu: 6, memory: 24Gi}, limits: {memory: 48Gi}}
        - name: uploader
          image: example/uploader:1.0
          resources: {requests: {cpu: 200m, memory: 512Mi}, limits: {memory: 512Mi}}
  - metadata: &postgres
      namespace: data
      labels: {app: postgres}
      ownerReferences: [{kind: StatefulSet, name: postgres, controller: true}]
    spec: &postgres-spec
      nodeSelector: {karpenter.sh/nodepool: db}
      tolerations: [{key: dedicated, value: db}, *not-ready, *no-answer]
      containers:
        - name: postgres
          image: example/postgres:1.0
          resources: {limits: {cpu: 6, memory: 64Gi, hugepages-2Mi: 24Gi}}
  - metadata: &inference
      namespace: ml
      labels: {app: inference}
      ownerReferences: [{kind: ReplicaSet, name: inference-6b7c4, controller: true}]
    spec: &inference-spec
      tolerations: &gpu-tolerations [{key: nvidia.com/gpu, operator: Exists}, *not-ready, *no-answer]
      resourceClaims: [{name: rdma, resourceClaimTemplateName: rdma}]
      containers:
        - name: inference
          image: example/inference:1.0
          resources: {requests: {cpu: 8, memory: 64Gi}, limits: {nvidia.com/gpu: 3}, claims: [{name: rdma}]}
  - metadata: &train-large
      namespace: ml
      labels: {app: train-large}
      ownerReferences: [{kind: Job, name: train-large, controller: true}]
    spec: &train-large-spec
      restartPolicy: Never
      tolerations: *gpu-tolerations
      containers:
        - name: train
          image: example/train:1.0
          resources: {requests: {cpu: 16, memory: 128Gi}, limits: {nvidia.com/gpu: 4}}
  - metadata: &payments
      namespace: shop
      labels: {app: payments}
      ownerReferences: [{kind: ReplicaSet, name: payments-69f4d, controller: true}]
    spec: &payments-spec
      tolerations: [*not-ready, *no-answer]
      containers:
        - name: payments
          image: example/payments:1.0
          resources: {requests: {cpu: 500m, memory: 1Gi}, limits: {memory: 1Gi}}
          lifecycle: {preStop: {sleep: {seconds: 45}}}
  - metadata: &gateway
      namespace: edge
      labels: {app: gateway}
      ownerReferences: [{kind: ReplicaSet, name: gateway-58c7b, controller: true}]
    spec: &gateway-spec
      nodeSelector: {karpenter.sh/nodepool: edge}
      tolerations: [{key: dedicated, value: edge}, *not-ready, *no-answer]
      containers:
        - name: gateway
          image: example/gateway:1.0
          resources: {requests: {cpu: 2, memory: 4Gi}, limits: {memory: 4Gi}}
containerStatuses:
  - &cilium-up {containerStatuses: [{<<: *up, name: cilium-agent}]}
  - &web-up {containerStatuses: [{<<: *up, name: web}, {<<: *up, name: proxy}]}
  - &checkout-up {containerStatuses: [{<<: *up, name: checkout}]}
  - &search-up {containerStatuses: [{<<: *up, name: search}]}
  - &report-up {containerStatuses: [{<<: *up, name: report}, {<<: *up, name: uploader}]}
  - &postgres-up {containerStatuses: [{<<: *up, name: postgres}]}
  - &inference-up {containerStatuses: [{<<: *up, name: inference}]}
  - &payments-up {containerStatuses: [{<<: *up, name: payments}]}
  - &gateway-up {containerStatuses: [{<<: *up, name: gateway}]}
  - &completed {ready: false, started: false, restartCount: 0,
      state: {terminated: {exitCode: 0, reason: Completed, finishedAt: "2026-03-02T09:05:00Z"}}}
---
kind: NodeList
items:
  - metadata: {name: control-plane-a, creationTimestamp: *created, labels: {<<: [*zone-a, *control-plane], kubernetes.io/hostname: control-plane-a}}
    spec: {taints: *control-plane-only}
    status: *control-plane-status
  - metadata: {name: control-plane-b, creationTimestamp: *created, labels: {<<: [*zone-b, *control-plane], kubernetes.io/hostname: control-plane-b}}
    spec: {taints: *control-plane-only}
    status: *control-plane-status
  - metadata: {name: control-plane-c, creationTimestamp: *created, labels: {<<: [*zone-c, *control-plane], kubernetes.io/hostname: control-plane-c}}
    spec: {taints: *control-plane-only}
    status: *control-plane-status
  - metadata: {name: general-a1, creationTimestamp: *created, labels: {<<: [*zone-a, *general], kubernetes.io/hostname: general-a1}}
    status: *general-status
  - metadata: {name: general-a2, creationTimestamp: *created, labels: {<<: [*zone-a, *general], kubernetes.io/hostname: general-a2}}
    status: *general-status
  - metadata: {name: general-a3, creationTimestamp: *created, labels: {<<: [*zone-a, *general], kubernetes.io/hostname: general-a3}}
    status: *general-status
  - metadata: {name: general-a4, creationTimestamp: *created, labels: {<<: [*zone-a, *general], kubernetes.io/hostname: general-a4}}
    status: *general-status
  - metadata: {name: general-a5, creationTimestamp: *created, labels: {<<: [*zone-a, *general], kubernetes.io/hostname: general-a5}}
    spec: {unschedulable: true, taints: [{key: node.kubernetes.io/unschedulable, effect: NoSchedule}]}
    status: *general-status
  - metadata: {name: general-b1, creationTimestamp: *created, labels: {<<: [*zone-b, *general], kubernetes.io/hostname: general-b1}}
    status: *general-status
  - metadata: {name: general-b2, creationTimestamp: *created, labels: {<<: [*zone-b, *general], kubernetes.io/hostname: general-b2}}
    status: *general-status
  - metadata: {name: general-b3, creationTimestamp: *created, labels: {<<: [*zone-b, *general], kubernetes.io/hostname: general-b3}}
    status: *general-status
  - metadata: {name: general-b4, creationTimestamp: *created, labels: {<<: [*zone-b, *general], kubernetes.io/hostname: general-b4}}
    status: {<<: *general-status, allocatable: {<<: *general-allocatable, memory: 28684Mi}}
  - metadata: {name: general-b5, creationTimestamp: *created, labels: {<<: [*zone-b, *general], kubernetes.io/hostname: general-b5}}
    spec: {taints: [{key: node.cilium.io/agent-not-ready, value: "true", effect: NoSchedule}]}
    status: *general-status
  - metadata: {name: general-c1, creationTimestamp: *created, labels: {<<: [*zone-c, *general], kubernetes.io/hostname: general-c1}}
    spec: {taints: *unreachable}
    status: {<<: *general-status, conditions: *dead}
  - metadata: {name: general-c2, creationTimestamp: *created, labels: {<<: [*zone-c, *general], kubernetes.io/hostname: general-c2}}
    spec: {taints: *unreachable}
    status: {<<: *general-status, conditions: *dead}
  - metadata: {name: general-c3, creationTimestamp: *created, labels: {<<: [*zone-c, *general], kubernetes.io/hostname: general-c3}}
    spec: {taints: [{key: node.kubernetes.io/memory-pressure, effect: NoSchedule, timeAdded: "2026-03-02T09:29:05Z"}]}
    status:
      <<: *general-status
      conditions: [*ready, *disk, *pids, {type: MemoryPressure, status: "True", reason: KubeletHasInsufficientMemory,
          message: kubelet has insufficient memory available, lastTransitionTime: "2026-03-02T09:29:05Z"}]
  - metadata: {name: general-c4, creationTimestamp: *created, labels: {<<: [*zone-c, *general], kubernetes.io/hostname: general-c4}}
    status: *general-status
  - metadata: {name: general-c5, creationTimestamp: *created, labels: {<<: [*zone-c, *general], kubernetes.io/hostname: general-c5}}
    status: *general-status
  - metadata: {name: batch-a1, creationTimestamp: *created, labels: {<<: [*zone-a, *batch], kubernetes.io/hostname: batch-a1}}
    status: *batch-status
  - metadata: {name: batch-a2, creationTimestamp: *created, labels: {<<: [*zone-a, *batch], kubernetes.io/hostname: batch-a2}}
    status: *batch-status
  - metadata: {name: batch-b1, creationTimestamp: *created, labels: {<<: [*zone-b, *batch], kubernetes.io/hostname: batch-b1}}
    status: *batch-status
  - metadata: {name: batch-b2, creationTimestamp: *created, labels: {<<: [*zone-b, *batch], kubernetes.io/hostname: batch-b2}}
    status: *batch-status
  - metadata: {name: batch-c1, creationTimestamp: *created, labels: {<<: [*zone-c, *batch], kubernetes.io/hostname: batch-c1}}
    status: *batch-status
  - metadata: {name: batch-c2, creationTimestamp: "2026-03-02T09:29:45Z", labels: {<<: [*zone-c, *batch], kubernetes.io/hostname: batch-c2}}
    spec: {taints: [{key: node.kubernetes.io/not-ready, effect: NoSchedule}]}
  - metadata: {name: db-a1, creationTimestamp: *created, labels: {<<: [*zone-a, *db], kubernetes.io/hostname: db-a1}}
    spec: {taints: *db-only}
    status: *db-status
  - metadata: {name: db-b1, creationTimestamp: *created, labels: {<<: [*zone-b, *db], kubernetes.io/hostname: db-b1}}
    spec: {taints: *db-only}
    status: *db-status
  - metadata: {name: db-c1, creationTimestamp: *created, labels: {<<: [*zone-c, *db], kubernetes.io/hostname: db-c1}}
    spec: {taints: *db-only}
    status: *db-status
  - metadata: {name: gpu-a1, creationTimestamp: *created, labels: {<<: [*zone-a, *gpu], kubernetes.io/hostname: gpu-a1}}
    spec: {taints: *gpu-only}
    status: *gpu-status
  - metadata: {name: gpu-b1, creationTimestamp: *created, labels: {<<: [*zone-b, *gpu], kubernetes.io/hostname: gpu-b1}}
    spec: {taints: *gpu-only}
    status: {<<: *gpu-status, allocatable: {<<: *gpu-allocatable, nvidia.com/gpu: 3}}
  - metadata: {name: gpu-c1, creationTimestamp: *created, labels: {<<: [*zone-c, *gpu], kubernetes.io/hostname: gpu-c1}}
    spec: {taints: *gpu-only}
    status: *gpu-status
  - metadata: {name: edge-d1, creationTimestamp: *created, labels: {<<: [*zone-d, *edge], kubernetes.io/hostname: edge-d1}}
    spec: {taints: *edge-unreachable}
    status: {<<: *edge-status, conditions: *long-dead}
  - metadata: {name: edge-d2, creationTimestamp: *created, labels: {<<: [*zone-d, *edge], kubernetes.io/hostname: edge-d2}}
    spec: {taints: *edge-unreachable}
    status: {<<: *edge-status, conditions: *long-dead}
  - metadata: {name: edge-d3, creationTimestamp: *created, labels: {<<: [*zone-d, *edge], kubernetes.io/hostname: edge-d3}}
    spec: {taints: *edge-unreachable}
    status: {<<: *edge-status, conditions: *long-dead}
  - metadata: {name: edge-d4, creationTimestamp: *created, labels: {<<: [*zone-d, *edge], kubernetes.io/hostname: edge-d4}}
    spec: {taints: [*edge-only]}
    status: *edge-status
---
kind: LeaseList
items:
  - {metadata: {namespace: kube-node-lease, name: control-plane-a}, spec: {renewTime: "2026-03-02T09:30:00Z"}}
  - {metadata: {namespace: kube-node-lease, name: control-plane-b}, spec: {renewTime: "2026-03-02T09:29:52Z"}}
  - {metadata: {namespace: kube-node-lease, name: control-plane-c}, spec: {renewTime: "2026-03-02T09:29:53Z"}}
  - {metadata: {namespace: kube-node-lease, name: general-a1}, spec: {renewTime: "2026-03-02T09:29:54Z"}}
  - {metadata: {namespace: kube-node-lease, name: general-a2}, spec: {renewTime: "2026-03-02T09:29:55Z"}}
  - {metadata: {namespace: kube-node-lease, name: general-a3}, spec: {renewTime: "2026-03-02T09:29:56Z"}}
  - {metadata: {namespace: kube-node-lease, name: general-a4}, spec: {renewTime: "2026-03-02T09:29:07Z"}}
  - {metadata: {namespace: kube-node-lease, name: general-a5}, spec: {renewTime: "2026-03-02T09:29:58Z"}}
  - {metadata: {namespace: kube-node-lease, name: general-b1}, spec: {renewTime: "2026-03-02T09:29:59Z"}}
  - {metadata: {namespace: kube-node-lease, name: general-b2}, spec: {renewTime: "2026-03-02T09:29:51Z"}}
  - {metadata: {namespace: kube-node-lease, name: general-b3}, spec: {renewTime: "2026-03-02T09:29:52Z"}}
  - {metadata: {namespace: kube-node-lease, name: general-b4}, spec: {renewTime: "2026-03-02T09:29:53Z"}}
  - {metadata: {namespace: kube-node-lease, name: general-b5}, spec: {renewTime: "2026-03-02T09:29:54Z"}}
  - {metadata: {namespace: kube-node-lease, name: general-c1}, spec: {renewTime: "2026-03-02T09:27:02Z"}}
  - {metadata: {namespace: kube-node-lease, name: general-c2}, spec: {renewTime: "2026-03-02T09:27:04Z"}}
  - {metadata: {namespace: kube-node-lease, name: general-c3}, spec: {renewTime: "2026-03-02T09:29:57Z"}}
  - {metadata: {namespace: kube-node-lease, name: general-c4}, spec: {renewTime: "2026-03-02T09:29:58Z"}}
  - {metadata: {namespace: kube-node-lease, name: general-c5}, spec: {renewTime: "2026-03-02T09:29:59Z"}}
  - {metadata: {namespace: kube-node-lease, name: batch-a1}, spec: {renewTime: "2026-03-02T09:29:51Z"}}
  - {metadata: {namespace: kube-node-lease, name: batch-a2}, spec: {renewTime: "2026-03-02T09:29:52Z"}}
  - {metadata: {namespace: kube-node-lease, name: batch-b1}, spec: {renewTime: "2026-03-02T09:29:53Z"}}
  - {metadata: {namespace: kube-node-lease, name: batch-b2}, spec: {renewTime: "2026-03-02T09:29:54Z"}}
  - {metadata: {namespace: kube-node-lease, name: batch-c1}, spec: {renewTime: "2026-03-02T09:29:55Z"}}
  - {metadata: {namespace: kube-node-lease, name: db-a1}, spec: {renewTime: "2026-03-02T09:29:57Z"}}
  - {metadata: {namespace: kube-node-lease, name: db-b1}, spec: {renewTime: "2026-03-02T09:29:58Z"}}
  - {metadata: {namespace: kube-node-lease, name: db-c1}, spec: {renewTime: "2026-03-02T09:29:59Z"}}
  - {metadata: {namespace: kube-node-lease, name: gpu-a1}, spec: {renewTime: "2026-03-02T09:29:51Z"}}
  - {metadata: {namespace: kube-node-lease, name: gpu-b1}, spec: {renewTime: "2026-03-02T09:29:52Z"}}
  - {metadata: {namespace: kube-node-lease, name: gpu-c1}, spec: {renewTime: "2026-03-02T09:29:53Z"}}
  - {metadata: {namespace: kube-node-lease, name: edge-d1}, spec: {renewTime: "2026-03-02T09:17:46Z"}}
  - {metadata: {namespace: kube-node-lease, name: edge-d2}, spec: {renewTime: "2026-03-02T09:17:47Z"}}
  - {metadata: {namespace: kube-node-lease, name: edge-d3}, spec: {renewTime: "2026-03-02T09:17:49Z"}}
  - {metadata: {namespace: kube-node-lease, name: edge-d4}, spec: {renewTime: "2026-03-02T09:29:54Z"}}
---
kind: NamespaceList
items:
  - metadata: {name: batch, labels: {kubernetes.io/metadata.name: batch}}
  - metadata: {name: data, labels: {kubernetes.io/metadata.name: data}}
  - metadata: {name: default, labels: {kubernetes.io/metadata.name: default}}
  - metadata: {name: edge, labels: {kubernetes.io/metadata.name: edge}}
  - metadata: {name: kube-node-lease, labels: {kubernetes.io/metadata.name: kube-node-lease}}
  - metadata: {name: kube-system, labels: {kubernetes.io/metadata.name: kube-system}}
  - metadata: {name: ml, labels: {kubernetes.io/metadata.name: ml}}
  - metadata: {name: shop, labels: {kubernetes.io/metadata.name: shop}}
---
kind: PodList
items:
  - {metadata: {<<: *cilium, name: cilium-kmf6q}, spec: {<<: *cilium-spec, nodeName: control-plane-a}, status: {<<: [*running, *cilium-up]}}
  - {metadata: {<<: *cilium, name: cilium-tgddb}, spec: {<<: *cilium-spec, nodeName: control-plane-b}, status: {<<: [*running, *cilium-up]}}
  - {metadata: {<<: *cilium, name: cilium-qwm87}, spec: {<<: *cilium-spec, nodeName: control-plane-c}, status: {<<: [*running, *cilium-up]}}
  - {metadata: {<<: *cilium, name: cilium-ckvwp}, spec: {<<: *cilium-spec, nodeName: general-a1}, status: {<<: [*running, *cilium-up]}}
  - {metadata: {<<: *cilium, name: cilium-l7h9f}, spec: {<<: *cilium-spec, nodeName: general-a2}, status: {<<: [*running, *cilium-up]}}
  - {metadata: {<<: *cilium, name: cilium-ljb92}, spec: {<<: *cilium-spec, nodeName: general-a3}, status: {<<: [*running, *cilium-up]}}
  - {metadata: {<<: *cilium, name: cilium-8l8lj}, spec: {<<: *cilium-spec, nodeName: general-a4}, status: {<<: [*running, *cilium-up]}}
  - {metadata: {<<: *cilium, name: cilium-hmm26}, spec: {<<: *cilium-spec, nodeName: general-a5}, status: {<<: [*running, *cilium-up]}}
  - {metadata: {<<: *cilium, name: cilium-pdzn4}, spec: {<<: *cilium-spec, nodeName: general-b1}, status: {<<: [*running, *cilium-up]}}
  - {metadata: {<<: *cilium, name: cilium-qvkhk}, spec: {<<: *cilium-spec, nodeName: general-b2}, status: {<<: [*running, *cilium-up]}}
  - {metadata: {<<: *cilium, name: cilium-tld9w}, spec: {<<: *cilium-spec, nodeName: general-b3}, status: {<<: [*running, *cilium-up]}}
  - {metadata: {<<: *cilium, name: cilium-9mbmx}, spec: {<<: *cilium-spec, nodeName: general-b4}, status: {<<: [*running, *cilium-up]}}
  - metadata: {<<: *cilium, name: cilium-5m7vj}
    spec: {<<: *cilium-spec, nodeName: general-b5}
    status: {<<: *crashing, containerStatuses: [{<<: *crashing-container, name: cilium-agent}]}
  - {metadata: {<<: *cilium, name: cilium-rrzmr}, spec: {<<: *cilium-spec, nodeName: general-c1}, status: {<<: [*cut-off, *cilium-up]}}
  - {metadata: {<<: *cilium, name: cilium-shkml}, spec: {<<: *cilium-spec, nodeName: general-c2}, status: {<<: [*cut-off, *cilium-up]}}
  - {metadata: {<<: *cilium, name: cilium-98cdc}, spec: {<<: *cilium-spec, nodeName: general-c3}, status: {<<: [*running, *cilium-up]}}
  - {metadata: {<<: *cilium, name: cilium-s2lvw}, spec: {<<: *cilium-spec, nodeName: general-c4}, status: {<<: [*running, *cilium-up]}}
  - {metadata: {<<: *cilium, name: cilium-2t5ng}, spec: {<<: *cilium-spec, nodeName: general-c5}, status: {<<: [*running, *cilium-up]}}
  - {metadata: {<<: *cilium, name: cilium-4jdrj}, spec: {<<: *cilium-spec, nodeName: batch-a1}, status: {<<: [*running, *cilium-up]}}
  - {metadata: {<<: *cilium, name: cilium-22slh}, spec: {<<: *cilium-spec, nodeName: batch-a2}, status: {<<: [*running, *cilium-up]}}
  - {metadata: {<<: *cilium, name: cilium-pr6xn}, spec: {<<: *cilium-spec, nodeName: batch-b1}, status: {<<: [*running, *cilium-up]}}
  - {metadata: {<<: *cilium, name: cilium-2wjnf}, spec: {<<: *cilium-spec, nodeName: batch-b2}, status: {<<: [*running, *cilium-up]}}
  - {metadata: {<<: *cilium, name: cilium-9c5kl}, spec: {<<: *cilium-spec, nodeName: batch-c1}, status: {<<: [*running, *cilium-up]}}
  - {metadata: {<<: *cilium, name: cilium-7xzkf}, spec: {<<: *cilium-spec, nodeName: db-a1}, status: {<<: [*running, *cilium-up]}}
  - {metadata: {<<: *cilium, name: cilium-nhmsb}, spec: {<<: *cilium-spec, nodeName: db-b1}, status: {<<: [*running, *cilium-up]}}
  - {metadata: {<<: *cilium, name: cilium-cp5dm}, spec: {<<: *cilium-spec, nodeName: db-c1}, status: {<<: [*running, *cilium-up]}}
  - {metadata: {<<: *cilium, name: cilium-64nbn}, spec: {<<: *cilium-spec, nodeName: gpu-a1}, status: {<<: [*running, *cilium-up]}}
  - {metadata: {<<: *cilium, name: cilium-mng72}, spec: {<<: *cilium-spec, nodeName: gpu-b1}, status: {<<: [*running, *cilium-up]}}
  - {metadata: {<<: *cilium, name: cilium-rz49d}, spec: {<<: *cilium-spec, nodeName: gpu-c1}, status: {<<: [*running, *cilium-up]}}
  - {metadata: {<<: *cilium, name: cilium-x4vbn}, spec: {<<: *cilium-spec, nodeName: edge-d1}, status: {<<: [*long-cut-off, *cilium-up]}}
  - {metadata: {<<: *cilium, name: cilium-b8wzs}, spec: {<<: *cilium-spec, nodeName: edge-d2}, status: {<<: [*long-cut-off, *cilium-up]}}
  - {metadata: {<<: *cilium, name: cilium-h6q2c}, spec: {<<: *cilium-spec, nodeName: edge-d3}, status: {<<: [*long-cut-off, *cilium-up]}}
  - {metadata: {<<: *cilium, name: cilium-z7dkp}, spec: {<<: *cilium-spec, nodeName: edge-d4}, status: {<<: [*running, *cilium-up]}}
  - {metadata: {<<: *web, name: web-7c9d5-mzjsm}, spec: {<<: *web-spec, nodeName: general-a1}, status: {<<: [*running, *web-up]}}
  - {metadata: {<<: *web, name: web-7c9d5-glqzh}, spec: {<<: *web-spec, nodeName: general-a2}, status: {<<: [*running, *web-up]}}
  - {metadata: {<<: *web, name: web-7c9d5-nxbpc}, spec: {<<: *web-spec, nodeName: general-a3}, status: {<<: [*running, *web-up]}}
  - {metadata: {<<: *web, name: web-7c9d5-shp88}, spec: {<<: *web-spec, nodeName: general-a4}, status: {<<: [*running, *web-up]}}
  - {metadata: {<<: *web, name: web-7c9d5-pmxfs}, spec: {<<: *web-spec, nodeName: general-b1}, status: {<<: [*running, *web-up]}}
  - {metadata: {<<: *web, name: web-7c9d5-jrjfc}, spec: {<<: *web-spec, nodeName: general-b2}, status: {<<: [*running, *web-up]}}
  - {metadata: {<<: *web, name: web-7c9d5-cc6hz}, spec: {<<: *web-spec, nodeName: general-b3}, status: {<<: [*running, *web-up]}}
  - {metadata: {<<: *web, name: web-7c9d5-4gzcw}, spec: {<<: *web-spec, nodeName: general-b4}, status: {<<: [*running, *web-up]}}
  - {metadata: {<<: *web, name: web-7c9d5-txknc}, spec: {<<: *web-spec, nodeName: general-c1}, status: {<<: [*cut-off, *web-up]}}
  - {metadata: {<<: *web, name: web-7c9d5-f9vm7}, spec: {<<: *web-spec, nodeName: general-c2}, status: {<<: [*cut-off, *web-up]}}
  - {metadata: {<<: *web, name: web-7c9d5-r2jtj}, spec: {<<: *web-spec, nodeName: general-c3}, status: {<<: [*running, *web-up]}}
  - {metadata: {<<: *web, name: web-7c9d5-ksrtc}, spec: {<<: *web-spec, nodeName: general-c4}, status: {<<: [*running, *web-up]}}
  - {metadata: {<<: *web, name: web-7c9d5-krsk2}, spec: {<<: *web-spec, nodeName: general-c5}, status: {<<: [*running, *web-up]}}
  - {metadata: {<<: *checkout, name: checkout-5f6b8-r9jtj}, spec: {<<: *checkout-spec, nodeName: general-a1}, status: {<<: [*running, *checkout-up]}}
  - metadata: {<<: *checkout, name: checkout-5f6b8-ccllk}
    spec: {<<: *checkout-spec, nodeName: general-a2}
    status: {<<: *crashing, containerStatuses: [{<<: *crashing-container, name: checkout}]}
  - {metadata: {<<: *checkout, name: checkout-5f6b8-vj7kr}, spec: {<<: *checkout-spec, nodeName: general-b1}, status: {<<: [*running, *checkout-up]}}
  - {metadata: {<<: *checkout, name: checkout-5f6b8-lgncn}, spec: {<<: *checkout-spec, nodeName: general-b2}, status: {<<: [*running, *checkout-up]}}
  - {metadata: {<<: *checkout, name: checkout-5f6b8-xfxq2}, spec: {<<: *checkout-spec, nodeName: general-c1}, status: {<<: [*cut-off, *checkout-up]}}
  - {metadata: {<<: *checkout, name: checkout-5f6b8-2856c}, spec: {<<: *checkout-spec, nodeName: general-c3}, status: {<<: [*running, *checkout-up]}}
  - {metadata: {<<: *search, name: search-84bd7-tqdrj}, spec: {<<: *search-spec, nodeName: general-a1}, status: {<<: [*running, *search-up]}}
  - {metadata: {<<: *search, name: search-84bd7-xhnm4}, spec: {<<: *search-spec, nodeName: general-b3}, status: {<<: [*running, *search-up]}}
  - metadata: {<<: *search, name: search-84bd7-t82n9}
    spec: {<<: *search-spec, nodeName: general-c3}
    status:
      <<: *running
      containerStatuses:
        - {<<: *up, name: search, restartCount: 1, state: {running: {startedAt: "2026-03-02T09:24:32Z"}},
            lastState: {terminated: {exitCode: 137, reason: OOMKilled, finishedAt: "2026-03-02T09:24:30Z"}}}
  - {metadata: {<<: *report, name: report-rvj28}, spec: {<<: *report-spec, nodeName: batch-a1}, status: {<<: [*running, *report-up]}}
  - {metadata: {<<: *report, name: report-48lnq}, spec: {<<: *report-spec, nodeName: batch-a1}, status: {<<: [*running, *report-up]}}
  - {metadata: {<<: *report, name: report-tdl24}, spec: {<<: *report-spec, nodeName: batch-b1}, status: {<<: [*running, *report-up]}}
  - {metadata: {<<: *report, name: report-jcqzg}, spec: {<<: *report-spec, nodeName: batch-c1}, status: {<<: [*running, *report-up]}}
  - metadata: {<<: *report, name: report-7l4ch}
    spec: {<<: *report-spec, nodeName: batch-a2}
    status: {phase: Succeeded, containerStatuses: [{<<: *completed, name: report}, {<<: *completed, name: uploader}]}
  - {metadata: {<<: *postgres, name: postgres-0}, spec: {<<: *postgres-spec, nodeName: db-a1}, status: {<<: [*running, *postgres-up]}}
  - {metadata: {<<: *postgres, name: postgres-1}, spec: {<<: *postgres-spec, nodeName: db-b1}, status: {<<: [*running, *postgres-up]}}
  - {metadata: {<<: *postgres, name: postgres-2}, spec: {<<: *postgres-spec, nodeName: db-c1}, status: {<<: [*running, *postgres-up]}}
  - metadata: {<<: *inference, name: inference-6b7c4-52sxt}
    spec: {<<: *inference-spec, nodeName: gpu-a1}
    status: {<<: [*running, *inference-up], resourceClaimStatuses: [{name: rdma, resourceClaimName: inference-6b7c4-52sxt-rdma}]}
  - metadata: {<<: *inference, name: inference-6b7c4-6qqj8}
    spec: {<<: *inference-spec, nodeName: gpu-b1}
    status: {<<: [*running, *inference-up], resourceClaimStatuses: [{name: rdma, resourceClaimName: inference-6b7c4-6qqj8-rdma}]}
  - metadata: {<<: *inference, name: inference-6b7c4-bjhbz}
    spec: {<<: *inference-spec, nodeName: gpu-c1}
    status: {<<: [*running, *inference-up], resourceClaimStatuses: [{name: rdma, resourceClaimName: inference-6b7c4-bjhbz-rdma}]}
  - {metadata: {<<: *payments, name: payments-69f4d-k8x2w}, spec: {<<: *payments-spec, nodeName: general-a3}, status: {<<: [*running, *payments-up]}}
  - {metadata: {<<: *payments, name: payments-69f4d-v5nqh}, spec: {<<: *payments-spec, nodeName: general-c4}, status: {<<: [*running, *payments-up]}}
  - {metadata: {<<: *gateway, name: gateway-58c7b-d2m9s}, spec: {<<: *gateway-spec, nodeName: edge-d1}, status: {<<: [*long-cut-off, *gateway-up]}}
  - {metadata: {<<: *gateway, name: gateway-58c7b-n6tfz}, spec: {<<: *gateway-spec, nodeName: edge-d2}, status: {<<: [*long-cut-off, *gateway-up]}}
  - {metadata: {<<: *gateway, name: gateway-58c7b-q4wlb}, spec: {<<: *gateway-spec, nodeName: edge-d3}, status: {<<: [*long-cut-off, *gateway-up]}}
  - {metadata: {<<: *gateway, name: gateway-58c7b-w7hcx}, spec: {<<: *gateway-spec, nodeName: edge-d4}, status: {<<: [*running, *gateway-up]}}
  - metadata: {<<: *train-large, name: train-large-lfq87}
    spec: *train-large-spec
    status:
      phase: Pending
      conditions: [{type: PodScheduled, status: "False", reason: Unschedulable, lastTransitionTime: "2026-03-02T09:12:00Z"}]
---
kind: PriorityClassList
items:
  - {metadata: {name: system-cluster-critical}, value: 2000000000}
  - {metadata: {name: system-node-critical}, value: 2000001000}
  - {metadata: {name: urgent}, value: 1000}
---
kind: DaemonSetList
items:
  - metadata: {name: cilium, namespace: kube-system}
    spec: {selector: {matchLabels: {app: cilium}}, template: {spec: *cilium-spec}}
    status: {desiredNumberScheduled: 33, currentNumberScheduled: 33, updatedNumberScheduled: 33, numberReady: 27}
---
kind: DeploymentList
items:
  - metadata: {name: web, namespace: shop}
    spec: &web-replicas {replicas: 13, selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: *web-spec}}
    status: {replicas: 13, updatedReplicas: 13, readyReplicas: 11, availableReplicas: 11, conditions: *rolled-out}
  - metadata: {name: checkout, namespace: shop}
    spec: &checkout-replicas {replicas: 6, selector: {matchLabels: {app: checkout}}, template: {metadata: {labels: {app: checkout}}, spec: *checkout-spec}}
    status: {replicas: 6, updatedReplicas: 6, readyReplicas: 4, availableReplicas: 4, conditions: *rolled-out}
  - metadata: {name: search, namespace: shop}
    spec: &search-replicas {replicas: 3, selector: {matchLabels: {app: search}}, template: {metadata: {labels: {app: search}}, spec: *search-spec}}
    status: {replicas: 3, updatedReplicas: 3, readyReplicas: 3, availableReplicas: 3, conditions: *rolled-out}
  - metadata: {name: payments, namespace: shop}
    spec: &payments-replicas {replicas: 2, selector: {matchLabels: {app: payments}}, template: {metadata: {labels: {app: payments}}, spec: *payments-spec}}
    status: {replicas: 2, updatedReplicas: 2, readyReplicas: 2, availableReplicas: 2, conditions: *rolled-out}
  - metadata: {name: inference, namespace: ml}
    spec: &inference-replicas {replicas: 3, selector: {matchLabels: {app: inference}}, template: {metadata: {labels: {app: inference}}, spec: *inference-spec}}
    status: {replicas: 3, updatedReplicas: 3, readyReplicas: 3, availableReplicas: 3, conditions: *rolled-out}
  - metadata: {name: gateway, namespace: edge}
    spec: &gateway-replicas {replicas: 4, selector: {matchLabels: {app: gateway}}, template: {metadata: {labels: {app: gateway}}, spec: *gateway-spec}}
    status: {replicas: 4, updatedReplicas: 4, readyReplicas: 1, availableReplicas: 1, conditions: *rolled-out}
---
kind: ReplicaSetList
items:
  - metadata: {name: web-7c9d5, namespace: shop, ownerReferences: [{kind: Deployment, name: web, controller: true}]}
    spec: *web-replicas
  - metadata: {name: checkout-5f6b8, namespace: shop, ownerReferences: [{kind: Deployment, name: checkout, controller: true}]}
    spec: *checkout-replicas
  - metadata: {name: search-84bd7, namespace: shop, ownerReferences: [{kind: Deployment, name: search, controller: true}]}
    spec: *search-replicas
  - metadata: {name: payments-69f4d, namespace: shop, ownerReferences: [{kind: Deployment, name: payments, controller: true}]}
    spec: *payments-replicas
  - metadata: {name: inference-6b7c4, namespace: ml, ownerReferences: [{kind: Deployment, name: inference, controller: true}]}
    spec: *inference-replicas
  - metadata: {name: gateway-58c7b, namespace: edge, ownerReferences: [{kind: Deployment, name: gateway, controller: true}]}
    spec: *gateway-replicas
---
kind: StatefulSetList
items:
  - metadata: {name: postgres, namespace: data}
    spec: {replicas: 3, selector: {matchLabels: {app: postgres}}, template: {metadata: {labels: {app: postgres}}, spec: *postgres-spec}}
    status: {replicas: 3, updatedReplicas: 3, readyReplicas: 3, availableReplicas: 3}
---
kind: JobList
items:
  - metadata: {name: report, namespace: batch}
    spec: {parallelism: 4, completions: 12, template: {metadata: {labels: {app: report}}, spec: *report-spec}}
    status: {active: 4, succeeded: 1}
  - metadata: {name: train-large, namespace: ml}
    spec: {parallelism: 1, completions: 1, template: {metadata: {labels: {app: train-large}}, spec: *train-large-spec}}
    status: {active: 1}
---
kind: PodDisruptionBudgetList
items:
  - metadata: {name: payments, namespace: shop}
    spec: {minAvailable: 2, selector: {matchLabels: {app: payments}}}
    status: {expectedPods: 2, currentHealthy: 2, desiredHealthy: 2, disruptionsAllowed: 0}
  - metadata: {name: postgres, namespace: data}
    spec: {maxUnavailable: 1, selector: {matchLabels: {app: postgres}}}
    status: {expectedPods: 3, currentHealthy: 3, desiredHealthy: 2, disruptionsAllowed: 1}
---
apiVersion: karpenter.sh/v1
kind: NodePoolList
items:
  - metadata: {name: general}
    spec:
      limits: {cpu: 200}
      disruption: {budgets: [{nodes: 50%}]}
      template:
        spec:
          requirements:
            - {key: node.kubernetes.io/instance-type, operator: In, values: [8x32]}
            - &main-zones {key: topology.kubernetes.io/zone, operator: In, values: [north-a, north-b, north-c]}
    status: {resources: {cpu: 120, memory: 480Gi, nodes: 15}}
  - metadata: {name: batch}
    spec:
      limits: {cpu: 160}
      disruption: {budgets: [{nodes: 50%}]}
      template:
        spec:
          requirements:
            - {key: node.kubernetes.io/instance-type, operator: In, values: [16x64]}
            - *main-zones
    status: {resources: {cpu: 96, memory: 384Gi, nodes: 6}}
  - metadata: {name: db}
    spec:
      limits: {cpu: 96}
      template:
        spec:
          taints: *db-only
          requirements:
            - {key: node.kubernetes.io/instance-type, operator: In, values: [16x128]}
            - *main-zones
    status: {resources: {cpu: 48, memory: 384Gi, nodes: 3}}
  - metadata: {name: gpu}
    spec:
      limits: {nvidia.com/gpu: 12}
      template:
        spec:
          taints: *gpu-only
          requirements:
            - {key: node.kubernetes.io/instance-type, operator: In, values: [32x256-gpu]}
            - *main-zones
    status: {resources: {cpu: 96, memory: 768Gi, nvidia.com/gpu: 12, nodes: 3}}
  - metadata: {name: edge}
    spec:
      limits: {cpu: 32}
      template:
        spec:
          taints: [*edge-only]
          requirements:
            - {key: node.kubernetes.io/instance-type, operator: In, values: [4x8]}
            - {key: topology.kubernetes.io/zone, operator: In, values: [north-d]}
    status: {resources: {cpu: 16, memory: 32Gi, nodes: 4}}
---
apiVersion: resource.k8s.io/v1
kind: DeviceClass
metadata: {name: rdma.example.com}
spec: {selectors: [{cel: {expression: "device.driver == 'rdma.example.com'"}}]}
---
apiVersion: resource.k8s.io/v1
kind: ResourceSliceList
items:
  - metadata: {name: gpu-a1-rdma}
    spec:
      driver: rdma.example.com
      nodeName: gpu-a1
      pool: {name: gpu-a1, generation: 1, resourceSliceCount: 1}
      devices: &nics
        - {name: nic-0, attributes: {speed: {string: 400G}, numaNode: {int: 0}}}
        - {name: nic-1, attributes: {speed: {string: 400G}, numaNode: {int: 1}}}
  - metadata: {name: gpu-b1-rdma}
    spec:
      driver: rdma.example.com
      nodeName: gpu-b1
      pool: {name: gpu-b1, generation: 1, resourceSliceCount: 1}
      devices: *nics
  - metadata: {name: gpu-c1-rdma}
    spec:
      driver: rdma.example.com
      nodeName: gpu-c1
      pool: {name: gpu-c1, generation: 1, resourceSliceCount: 1}
      devices: *nics
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: {name: rdma, namespace: ml}
spec: {spec: {devices: {requests: [{name: nic, exactly: {deviceClassName: rdma.example.com}}]}}}
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimList
items:
  - metadata: {name: inference-6b7c4-52sxt-rdma, namespace: ml, ownerReferences: [{kind: Pod, name: inference-6b7c4-52sxt, controller: true}]}
    spec: {devices: {requests: [{name: nic, exactly: {deviceClassName: rdma.example.com}}]}}
    status:
      allocation:
        devices: {results: [{request: nic, driver: rdma.example.com, pool: gpu-a1, device: nic-0}]}
        nodeSelector: {nodeSelectorTerms: [{matchFields: [{key: metadata.name, operator: In, values: [gpu-a1]}]}]}
      reservedFor: [{resource: pods, name: inference-6b7c4-52sxt}]
  - metadata: {name: inference-6b7c4-6qqj8-rdma, namespace: ml, ownerReferences: [{kind: Pod, name: inference-6b7c4-6qqj8, controller: true}]}
    spec: {devices: {requests: [{name: nic, exactly: {deviceClassName: rdma.example.com}}]}}
    status:
      allocation:
        devices: {results: [{request: nic, driver: rdma.example.com, pool: gpu-b1, device: nic-0}]}
        nodeSelector: {nodeSelectorTerms: [{matchFields: [{key: metadata.name, operator: In, values: [gpu-b1]}]}]}
      reservedFor: [{resource: pods, name: inference-6b7c4-6qqj8}]
  - metadata: {name: inference-6b7c4-bjhbz-rdma, namespace: ml, ownerReferences: [{kind: Pod, name: inference-6b7c4-bjhbz, controller: true}]}
    spec: {devices: {requests: [{name: nic, exactly: {deviceClassName: rdma.example.com}}]}}
    status:
      allocation:
        devices: {results: [{request: nic, driver: rdma.example.com, pool: gpu-c1, device: nic-0}]}
        nodeSelector: {nodeSelectorTerms: [{matchFields: [{key: metadata.name, operator: In, values: [gpu-c1]}]}]}
      reservedFor: [{resource: pods, name: inference-6b7c4-bjhbz}]
---
apiVersion: topology.node.k8s.io/v1alpha2
kind: NodeResourceTopologyList
items:
  - metadata: {name: db-a1}
    attributes: &aligned [{name: topologyManagerPolicy, value: single-numa-node}, {name: topologyManagerScope, value: container}]
    zones: &numa-nodes
      - {name: node-0, type: Node, resources: [{name: cpu, capacity: "8", allocatable: "6", available: "0"}]}
      - {name: node-1, type: Node, resources: [{name: cpu, capacity: "8", allocatable: "8", available: "8"}]}
  - {metadata: {name: db-b1}, attributes: *aligned, zones: *numa-nodes}
  - {metadata: {name: db-c1}, attributes: *aligned, zones: *numa-nodes}
---
kind: EventList
items:
  - metadata: {name: general-c1.1, namespace: default}
    involvedObject: {kind: Node, name: general-c1}
    type: Normal
    reason: NodeNotReady
    message: "Node general-c1 status is now: NodeNotReady"
    source: {component: node-controller}
    lastTimestamp: "2026-03-02T09:27:55Z"
  - metadata: {name: checkout-5f6b8-ccllk.1, namespace: shop}
    involvedObject: {kind: Pod, name: checkout-5f6b8-ccllk, fieldPath: "spec.containers{checkout}"}
    type: Warning
    reason: BackOff
    message: Back-off restarting failed container checkout in pod checkout-5f6b8-ccllk_shop
    source: {component: kubelet}
    count: 112
    lastTimestamp: "2026-03-02T09:29:41Z"
  - metadata: {name: general-c6.1, namespace: default}
    involvedObject: {kind: Node, name: general-c6}
    type: Normal
    reason: NodeNotReady
    message: "Node general-c6 status is now: NodeNotReady"
    source: {component: node-controller}
    lastTimestamp: "2026-03-02T08:41:10Z"
  - metadata: {name: web-7c9d5-b2kxw.1, namespace: shop}
    involvedObject: {kind: Pod, name: web-7c9d5-b2kxw}
    type: Normal
    reason: Scheduled
    message: "Successfully assigned shop/web-7c9d5-b2kxw to general-c6"
    source: {component: default-scheduler}
    lastTimestamp: "2026-03-02T08:35:02Z"
  - metadata: {name: web-7c9d5-b2kxw.2, namespace: shop}
    involvedObject: {kind: Pod, name: web-7c9d5-b2kxw}
    type: Normal
    reason: TaintManagerEviction
    message: "Marking for deletion Pod shop/web-7c9d5-b2kxw"
    source: {component: taint-eviction-controller}
    lastTimestamp: "2026-03-02T08:46:15Z"
  - metadata: {name: general-c6.2, namespace: default}
    involvedObject: {kind: Node, name: general-c6}
    type: Normal
    reason: RemovingNode
    message: "Node general-c6 event: Removing Node general-c6 from Controller"
    source: {component: node-controller}
    lastTimestamp: "2026-03-02T08:52:30Z"
  - metadata: {name: report-9zqfd.1, namespace: batch}
    involvedObject: {kind: Pod, name: report-9zqfd}
    type: Normal
    reason: Preempted
    message: "Preempted by pod 5d1c7e0a-3b6f-4c52-9a47-0e8f2b6d4c19 on node batch-a2"
    source: {component: default-scheduler}
    lastTimestamp: "2026-03-02T09:01:45Z"
  - metadata: {name: web-7c9d5-t6jrd.1, namespace: shop}
    involvedObject: {kind: Pod, name: web-7c9d5-t6jrd}
    type: Normal
    reason: Scheduled
    message: "Successfully assigned shop/web-7c9d5-t6jrd to general-c3"
    source: {component: default-scheduler}
    lastTimestamp: "2026-03-02T08:46:16Z"
  - metadata: {name: web-7c9d5-t6jrd.2, namespace: shop}
    involvedObject: {kind: Pod, name: web-7c9d5-t6jrd}
    type: Warning
    reason: Evicted
    message: "The node was low on resource: memory. Threshold quantity: 500Mi, available: 412Mi."
    source: {component: kubelet}
    lastTimestamp: "2026-03-02T09:29:06Z"
