# A cluster with one case for each way in which a page could look better than it is. TroubledCluster adds the many pods.
kind: List
items:
  - {apiVersion: v1, kind: Namespace, metadata: {name: default}}
  - {apiVersion: v1, kind: Namespace, metadata: {name: shop}}
  - {apiVersion: v1, kind: Namespace, metadata: {name: data}}
  - {apiVersion: v1, kind: Namespace, metadata: {name: quiet}}

  - apiVersion: v1
    kind: Node
    metadata: {name: web-1, labels: {kubernetes.io/hostname: web-1, karpenter.sh/nodepool: web, topology.kubernetes.io/zone: east}}
    status: &healthy
      capacity: &size {cpu: 4, memory: 16Gi, pods: 110}
      allocatable: *size
      conditions: [{type: Ready, status: "True", lastHeartbeatTime: "2026-03-02T09:30:00Z"}]
  - apiVersion: v1
    kind: Node
    metadata: {name: web-2, labels: {kubernetes.io/hostname: web-2, karpenter.sh/nodepool: web, topology.kubernetes.io/zone: east}}
    status: *healthy
  - apiVersion: v1
    kind: Node
    metadata: {name: db-1, labels: {kubernetes.io/hostname: db-1, karpenter.sh/nodepool: db, topology.kubernetes.io/zone: east}}
    status: *healthy
  # Ready for kubectl, but not for Plimsoll.
  - apiVersion: v1
    kind: Node
    metadata: {name: deadlocked-1, labels: {topology.kubernetes.io/zone: east}}
    spec: {unschedulable: true}
    status:
      capacity: *size
      allocatable: *size
      conditions:
        - {type: Ready, status: "True", lastHeartbeatTime: "2026-03-02T09:30:00Z"}
        - {type: KernelDeadlock, status: "True", message: A task is blocked for more than 120 seconds.}
  - apiVersion: v1
    kind: Node
    metadata: {name: tainted-1, labels: {topology.kubernetes.io/zone: east}}
    spec: {taints: [{key: retiring, effect: NoExecute, timeAdded: "2026-03-02T09:30:00Z"}]}
    status: *healthy
  # It has 4 free CPUs for the scheduler, but only 2 on each NUMA node.
  - apiVersion: v1
    kind: Node
    metadata: {name: numa-1, labels: {kubernetes.io/hostname: numa-1}}
    status: *healthy
  - apiVersion: topology.node.k8s.io/v1alpha2
    kind: NodeResourceTopology
    metadata: {name: numa-1}
    attributes: [{name: topologyManagerPolicy, value: single-numa-node}, {name: topologyManagerScope, value: container}]
    zones:
      - {name: node-0, type: Node, resources: [{name: cpu, capacity: "2", allocatable: "2", available: "2"}]}
      - {name: node-1, type: Node, resources: [{name: cpu, capacity: "2", allocatable: "2", available: "2"}]}

  # The only replica, so a drain of its node is an outage. Its container has no status, and its preStop hook is a finding.
  - apiVersion: v1
    kind: Pod
    metadata:
      namespace: shop
      name: cart-5f6b8-aaaaa
      labels: {app: cart, pod-template-hash: 5f6b8}
      ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: cart-5f6b8, controller: true}]
    spec:
      nodeName: web-1
      containers:
        - name: app
          image: cart
          resources: {requests: {cpu: 100m, memory: 8Gi}}
          lifecycle: {preStop: {sleep: {seconds: 60}}}
    status: &ready {phase: Running, conditions: [{type: Ready, status: "True"}]}

  # It fills most of the only node that it selects, so there is no room for a surge.
  - apiVersion: v1
    kind: Pod
    metadata:
      namespace: shop
      name: index-7c9d5-aaaaa
      labels: {app: index, pod-template-hash: 7c9d5}
      ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: index-7c9d5, controller: true}]
    spec:
      nodeName: web-2
      nodeSelector: {kubernetes.io/hostname: web-2}
      containers: [{name: app, image: "index:1", resources: {requests: {cpu: 3}}}]
    status: *ready

  - apiVersion: v1
    kind: Pod
    metadata:
      namespace: data
      name: ledger-0
      labels: {app: ledger}
      ownerReferences: [{apiVersion: apps/v1, kind: StatefulSet, name: ledger, controller: true}]
    spec: {nodeName: db-1, containers: [{name: app, image: ledger}]}
    status: *ready
  - apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata: {namespace: data, name: keep-ledger}
    spec: {minAvailable: 1, selector: {matchLabels: {app: ledger}}}
    status: {disruptionsAllowed: 0, currentHealthy: 1, desiredHealthy: 1, expectedPods: 1}
