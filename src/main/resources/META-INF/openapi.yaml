# The build merges this with the paths and schemas that it finds in the code.
# Each example is a real answer about the sample, and a test holds it to that.
openapi: 3.1.0
info:
  title: Plimsoll
  version: v1
  description: >-
    Answers about Kubernetes nodes, as the kubelet, the scheduler and the controller manager would give them.
    Amounts are numbers in base units: cores, bytes or counts. Times are RFC 3339 in UTC.
  license: {name: Apache-2.0, identifier: Apache-2.0}
security: [{}, {kubernetesToken: []}]
paths:
  /api/v1/cluster:
    get:
      tags: [Cluster]
      summary: The state of the cache, and the cluster's totals
      description: >-
        Answers before the first sync too, without `platform`, `nodes`, `pods` and `totals`. `memory` says how well
        the cache fits in the heap, and its figures vary. Unless its `state` is `Ok`, it is `Low`, `Full` or `Exceeded`,
        and `recommendedLimit` and `message` name the container memory limit to set.
      responses:
        default: {$ref: "#/components/responses/problem"}
        "200":
          description: OK
          headers:
            Plimsoll-Source: {$ref: "#/components/headers/source"}
            Plimsoll-Stale-Seconds: {$ref: "#/components/headers/stale"}
            Plimsoll-Unknown-Version: {$ref: "#/components/headers/unknownVersion"}
          content:
            application/json:
              examples:
                sample:
                  summary: /api/v1/cluster
                  value:
                    source: sample
                    synced: true
                    staleSeconds: 0
                    now: "2026-03-02T09:30:00Z"
                    platform: {version: v1.34.3, versionSource: newestKubelet, versionSupport: tested, provider: none,
                        providerEvidence: [], admissionPlugins: [], nodeMonitorGracePeriodSeconds: 50,
                        largeClusterSizeThreshold: 50}
                    nodes: 34
                    pods: 73
                    totals:
                      verdicts: {Ready: 24, NotReady: 9, Unknown: 1}
                      unschedulable: 1
                      capacity: {cpu: 372, ephemeral-storage: 5315022028800, hugepages-2Mi: 103079215104,
                          memory: 2181843386368, nvidia.com/gpu: 12, pods: 3380}
                      allocatable: {cpu: 349.2, ephemeral-storage: 4702989181200, hugepages-2Mi: 103079215104,
                          memory: 1989018648576, nvidia.com/gpu: 11, pods: 3380}
                      requested: {cpu: 122.1, ephemeral-storage: 0, hugepages-2Mi: 77309411328, memory: 706387902464,
                          nvidia.com/gpu: 9, pods: 71}
                      free: {cpu: 227.1, ephemeral-storage: 4702989181200, hugepages-2Mi: 25769803776,
                          memory: 1282630746112, nvidia.com/gpu: 2, pods: 3309}
                    unavailable:
                      - {input: kubeletConfig, reason: "the sample has no kubelets to ask",
                          effect: "Reservations and swap behaviour are known only where they are declared."}
                    broken: []
                    unreadableObjects: 0
                    unreadable: []
                    memory: {state: Ok, heapBytes: 281018368, usedBytes: 13208112, headroomBytes: 217226894}
  /api/v1/nodes:
    get:
      tags: [Nodes]
      summary: List the nodes
      description: >-
        In name order. `free` is allocatable minus requests. It is negative if the pods request more than allocatable.
      parameters:
        - $ref: "#/components/parameters/labelSelector"
        - $ref: "#/components/parameters/verdict"
        - $ref: "#/components/parameters/zone"
        - $ref: "#/components/parameters/pool"
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/continue"
      responses:
        default: {$ref: "#/components/responses/problem"}
        "200":
          description: OK
          headers:
            Plimsoll-Source: {$ref: "#/components/headers/source"}
            Plimsoll-Stale-Seconds: {$ref: "#/components/headers/stale"}
            Plimsoll-Unknown-Version: {$ref: "#/components/headers/unknownVersion"}
          content:
            application/json:
              examples:
                sample:
                  summary: /api/v1/nodes?verdict=NotReady&limit=1
                  value:
                    items:
                      - name: edge-d1
                        region: north
                        zone: north-d
                        pool: edge
                        verdict: NotReady
                        failing: [Ready, Heartbeat, CriticalDaemonSets]
                        warning: []
                        schedulable: true
                        allocatable: {cpu: 3.8, ephemeral-storage: 48318382000, memory: 7411335168, pods: 110}
                        requested: {cpu: 2.1, ephemeral-storage: 0, memory: 4563402752, pods: 2}
                        free: {cpu: 1.7, ephemeral-storage: 48318382000, memory: 2847932416, pods: 108}
                    continue: bm9kZXMvZWRnZS1kMQ
  /api/v1/nodes/{name}:
    get:
      tags: [Nodes]
      summary: One node
      description: >-
        `topology` and `gracefulShutdown` are left out where the kubelet's settings are unknown.
        `gracefulShutdown.order` has the groups of pods in the order in which they stop, and each pod's seconds.
        `devices` has the DRA devices that the node can use: counts under `drivers`, and under `items` each device with
        its `state` and its `claims`. It is left out if there are none. The node's ledger has it too.
      responses:
        default: {$ref: "#/components/responses/problem"}
        "200":
          description: OK
          headers:
            Plimsoll-Source: {$ref: "#/components/headers/source"}
            Plimsoll-Stale-Seconds: {$ref: "#/components/headers/stale"}
            Plimsoll-Unknown-Version: {$ref: "#/components/headers/unknownVersion"}
          content:
            application/json:
              examples:
                sample:
                  summary: /api/v1/nodes/general-a5
                  value:
                    name: general-a5
                    region: north
                    zone: north-a
                    pool: general
                    verdict: Ready
                    failing: []
                    warning: [Scheduling]
                    schedulable: false
                    allocatable: {cpu: 7.3, ephemeral-storage: 91268054880, memory: 32224837632, pods: 110}
                    requested: {cpu: 0.1, ephemeral-storage: 0, memory: 268435456, pods: 1}
                    free: {cpu: 7.2, ephemeral-storage: 91268054880, memory: 31956402176, pods: 109}
                    uid: ""
                    createdAt: "2026-02-02T08:00:00Z"
                    capacity: {cpu: 8, ephemeral-storage: 107374182400, memory: 34359738368, pods: 110}
                    roles: []
                    labels: {karpenter.sh/nodepool: general, kubernetes.io/hostname: general-a5,
                        kubernetes.io/os: linux, node.kubernetes.io/instance-type: "8x32",
                        topology.kubernetes.io/region: north, topology.kubernetes.io/zone: north-a}
                    taints: [{key: node.kubernetes.io/unschedulable, value: "", effect: NoSchedule}]
                    conditions:
                      - {type: Ready, status: "True", reason: KubeletReady, message: "kubelet is posting ready status",
                          lastHeartbeatTime: "2026-03-02T09:27:30Z", lastTransitionTime: "2026-02-02T08:00:00Z"}
                      - {type: MemoryPressure, status: "False", reason: KubeletHasSufficientMemory, message: "",
                          lastTransitionTime: "2026-02-02T08:00:00Z"}
                      - {type: DiskPressure, status: "False", reason: KubeletHasNoDiskPressure, message: "",
                          lastTransitionTime: "2026-02-02T08:00:00Z"}
                      - {type: PIDPressure, status: "False", reason: KubeletHasSufficientPID, message: "",
                          lastTransitionTime: "2026-02-02T08:00:00Z"}
                    podCidrs: []
                    versions: {kubelet: v1.34.3, containerRuntime: "containerd://2.1.4", kernel: "6.12.48",
                        osImage: "Debian GNU/Linux 13 (trixie)", operatingSystem: linux, architecture: amd64}
                    configSource: declared
                    topology: {topologyManagerPolicy: "none", topologyManagerScope: container,
                        cpuManagerPolicy: "none", memoryManagerPolicy: "None"}
                    gracefulShutdown:
                      gracePeriodSeconds: 45
                      criticalPodsSeconds: 15
                      byPriority: []
                      enabled: true
                      order:
                        - priority: 2000000000
                          gracePeriodSeconds: 15
                          startsBySeconds: 0
                          pods:
                            - {namespace: kube-system, name: cilium-hmm26, priority: 2000001000,
                                terminationGracePeriodSeconds: 30, seconds: 15, cutShort: true}
                      unchecked: ["The operating system or the cloud provider may power the machine off sooner."]
  /api/v1/nodes/{name}/readiness:
    get:
      tags: [Nodes]
      summary: Is this node really ready?
      description: >-
        `NotReady` if any signal fails, `Unknown` if no kubelet has reported yet. `transitions` is newest first.
      responses:
        default: {$ref: "#/components/responses/problem"}
        "200":
          description: OK
          headers:
            Plimsoll-Source: {$ref: "#/components/headers/source"}
            Plimsoll-Stale-Seconds: {$ref: "#/components/headers/stale"}
            Plimsoll-Unknown-Version: {$ref: "#/components/headers/unknownVersion"}
          content:
            application/json:
              examples:
                sample:
                  summary: /api/v1/nodes/general-b5/readiness
                  value:
                    node: general-b5
                    verdict: NotReady
                    schedulable: true
                    signals:
                      - {name: Ready, status: Pass, reason: KubeletReady, message: "kubelet is posting ready status",
                          since: "2026-02-02T08:00:00Z"}
                      - {name: MemoryPressure, status: Pass, reason: KubeletHasSufficientMemory,
                          message: "MemoryPressure is False.", since: "2026-02-02T08:00:00Z"}
                      - {name: DiskPressure, status: Pass, reason: KubeletHasNoDiskPressure,
                          message: "DiskPressure is False.", since: "2026-02-02T08:00:00Z"}
                      - {name: PIDPressure, status: Pass, reason: KubeletHasSufficientPID,
                          message: "PIDPressure is False.", since: "2026-02-02T08:00:00Z"}
                      - {name: Heartbeat, status: Pass, reason: HeartbeatCurrent,
                          message: "The kubelet renews its Lease on time."}
                      - {name: StartupTaints, status: Fail, reason: StillStarting,
                          message: "A startup taint is still set: node.cilium.io/agent-not-ready=true:NoSchedule."}
                      - {name: CriticalDaemonSets, status: Fail, reason: AgentNotReady,
                          message: "These node-critical DaemonSet pods are not ready: kube-system/cilium-5m7vj
                              (CrashLoopBackOff).",
                          since: "2026-03-02T09:02:00Z"}
                      - {name: Devices, status: Pass, reason: DevicesHealthy, message: "No device is unhealthy."}
                      - {name: PodSandboxes, status: Pass, reason: SandboxesCreated,
                          message: "Nothing shows that the node cannot create pod sandboxes."}
                      - {name: Headroom, status: Pass, reason: HeadroomLeft,
                          message: "The node has CPU, memory and pod slots free for more pods."}
                      - {name: Scheduling, status: Pass, reason: Open,
                          message: "The node is not cordoned, and is not being removed."}
                    transitions: []
  /api/v1/nodes/{name}/allocatable:
    get:
      tags: [Nodes]
      summary: How is this node's allocatable derived?
      description: >-
        `allocatable` is capacity minus reservations, the eviction threshold and huge pages. `unexplained` is that
        result minus what the Node reports. `configSource` is `kubelet`, `declared`, `provider` or `none`. With
        `provider` the kubelet's settings are unknown, and each resource that a provider's formula reproduces exactly
        has its own `configSource` and `formula`.
      responses:
        default: {$ref: "#/components/responses/problem"}
        "200":
          description: OK
          headers:
            Plimsoll-Source: {$ref: "#/components/headers/source"}
            Plimsoll-Stale-Seconds: {$ref: "#/components/headers/stale"}
            Plimsoll-Unknown-Version: {$ref: "#/components/headers/unknownVersion"}
          content:
            application/json:
              examples:
                sample:
                  summary: /api/v1/nodes/general-b4/allocatable
                  value:
                    node: general-b4
                    configSource: declared
                    warnings: ["memory: the node reports 2Gi less allocatable than its kubelet settings give."]
                    resources:
                      cpu: {capacity: 8, kubeReserved: 0.2, systemReserved: 0.5, evictionThreshold: 0, hugePages: 0,
                          allocatable: 7.3, reported: 7.3, unexplained: 0, requested: 1.7, limits: 0, free: 5.6}
                      ephemeral-storage: {capacity: 107374182400, kubeReserved: 5368709120, systemReserved: 0,
                          evictionThreshold: 10737418400, hugePages: 0, allocatable: 91268054880,
                          reported: 91268054880, unexplained: 0, requested: 0, limits: 0, free: 91268054880}
                      memory: {capacity: 34359738368, kubeReserved: 1073741824, systemReserved: 536870912,
                          evictionThreshold: 524288000, hugePages: 0, allocatable: 32224837632, reported: 30077353984,
                          unexplained: 2147483648, requested: 4697620480, limits: 6710886400, free: 25379733504}
                      pods: {capacity: 110, kubeReserved: 0, systemReserved: 0, evictionThreshold: 0, hugePages: 0,
                          allocatable: 110, reported: 110, unexplained: 0, requested: 2, limits: 0, free: 108}
                    pid: {kubeReserved: 1000, systemReserved: 0}
  /api/v1/nodes/{name}/swap:
    get:
      tags: [Nodes]
      summary: What swap does each container get?
      description: >-
        `limit` and `swapCapacity` are null where they cannot be known, and `reason` says why.
      responses:
        default: {$ref: "#/components/responses/problem"}
        "200":
          description: OK
          headers:
            Plimsoll-Source: {$ref: "#/components/headers/source"}
            Plimsoll-Stale-Seconds: {$ref: "#/components/headers/stale"}
            Plimsoll-Unknown-Version: {$ref: "#/components/headers/unknownVersion"}
          content:
            application/json:
              examples:
                sample:
                  summary: /api/v1/nodes/batch-b1/swap
                  value:
                    node: batch-b1
                    configSource: declared
                    swapBehavior: LimitedSwap
                    swapCapacity: 17179869184
                    containers:
                      - {namespace: batch, pod: report-tdl24, container: report, limit: 6442450944,
                          reason: ProportionalShare,
                          message: "The container gets the same share of the node's swap as it requests of the node's
                              memory."}
                      - {namespace: batch, pod: report-tdl24, container: uploader, limit: 0,
                          reason: RequestEqualsLimit, message: "The container's memory request equals its limit."}
                      - {namespace: kube-system, pod: cilium-pr6xn, container: cilium-agent, limit: 0,
                          reason: CriticalPod, message: "Pods with a system-critical priority get no swap."}
                    warnings: []
  /api/v1/nodes/{name}/pressure:
    get:
      tags: [Nodes]
      summary: How near is this kubelet to evicting pods, and which would go first?
      description: >-
        Asks the kubelet, or else metrics.k8s.io, which has only CPU and memory. `usageSource` is `kubelet` or
        `metricsApi`. Where neither is possible, as on the sample, `known` is false and `reason` says why.
      parameters:
        - $ref: "#/components/parameters/signal"
      responses:
        default: {$ref: "#/components/responses/problem"}
        "200":
          description: OK
          headers:
            Plimsoll-Source: {$ref: "#/components/headers/source"}
            Plimsoll-Stale-Seconds: {$ref: "#/components/headers/stale"}
            Plimsoll-Unknown-Version: {$ref: "#/components/headers/unknownVersion"}
          content:
            application/json:
              examples:
                sample:
                  summary: /api/v1/nodes/general-c3/pressure
                  value:
                    node: general-c3
                    known: false
                    reason: "A sample has no kubelets to ask. Grant get on nodes/stats and nodes/configz and set
                        plimsoll.kubelet.access=direct, as the component kubelet-direct does. To go through the API
                        server instead, grant get on nodes/proxy."
                    configSource: declared
                    warnings: []
                    signals: []
                    evictionOrder: []
  /api/v1/nodes/{name}/events:
    get:
      tags: [Nodes]
      summary: The node's Events
      description: >-
        Oldest first. If they cannot be listed, `unavailable` says why.
      responses:
        default: {$ref: "#/components/responses/problem"}
        "200":
          description: OK
          headers:
            Plimsoll-Source: {$ref: "#/components/headers/source"}
            Plimsoll-Stale-Seconds: {$ref: "#/components/headers/stale"}
            Plimsoll-Unknown-Version: {$ref: "#/components/headers/unknownVersion"}
          content:
            application/json:
              examples:
                sample:
                  summary: /api/v1/nodes/general-c1/events
                  value:
                    node: general-c1
                    items:
                      - {type: Normal, reason: NodeNotReady,
                          message: "Node general-c1 status is now: NodeNotReady", source: node-controller,
                          count: 1, lastAt: "2026-03-02T09:27:55Z"}
  /api/v1/pools:
    get:
      tags: [Nodes]
      summary: Reservations and system usage by pool and instance type
      description: >-
        `resources` is summed over the nodes. `system` is for one node, and has a `peak` once a node was sampled.
      parameters:
        - $ref: "#/components/parameters/pool"
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/continue"
      responses:
        default: {$ref: "#/components/responses/problem"}
        "200":
          description: OK
          headers:
            Plimsoll-Source: {$ref: "#/components/headers/source"}
            Plimsoll-Stale-Seconds: {$ref: "#/components/headers/stale"}
            Plimsoll-Unknown-Version: {$ref: "#/components/headers/unknownVersion"}
          content:
            application/json:
              examples:
                sample:
                  summary: /api/v1/pools?pool=db
                  value:
                    items:
                      - {pool: db, instanceType: "16x128", nodes: 3, warnings: ["No kubelet's /stats/summary has been
                            read, so the usage of system daemons is unknown."], resources: {cpu: {capacity: 48,
                            kubeReserved: 0, systemReserved: 6, evictionThreshold: 0, hugePages: 0, allocatable: 42,
                            reported: 42, unexplained: 0, requested: 18.3, limits: 18, free: 23.7},
                            ephemeral-storage: {capacity: 644245094400, kubeReserved: 0, systemReserved: 0,
                            evictionThreshold: 64424510400, hugePages: 0, allocatable: 579820584000,
                            reported: 579820584000, unexplained: 0, requested: 0, limits: 0, free: 579820584000},
                            hugepages-2Mi: {capacity: 103079215104, kubeReserved: 0, systemReserved: 0,
                            evictionThreshold: 0, hugePages: 0, allocatable: 103079215104, reported: 103079215104,
                            unexplained: 0, requested: 77309411328, limits: 77309411328, free: 25769803776},
                            memory: {capacity: 412316860416, kubeReserved: 0, systemReserved: 12884901888,
                            evictionThreshold: 314572800, hugePages: 103079215104, allocatable: 296038170624,
                            reported: 296038170624, unexplained: 0, requested: 206963736576, limits: 206158430208,
                            free: 89074434048}, pods: {capacity: 330, kubeReserved: 0, systemReserved: 0,
                            evictionThreshold: 0, hugePages: 0, allocatable: 330, reported: 330, unexplained: 0,
                            requested: 6, limits: 0, free: 324}}, system: {cpu: {reserved: 2},
                            memory: {reserved: 4294967296}}}
                    warnings: []
  /api/v1/zones:
    get:
      tags: [Zones]
      summary: Each zone's state and eviction rate
      description: >-
        As the node lifecycle controller sees them. `evictionRate` is in nodes per second.
      parameters:
        - $ref: "#/components/parameters/region"
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/continue"
      responses:
        default: {$ref: "#/components/responses/problem"}
        "200":
          description: OK
          headers:
            Plimsoll-Source: {$ref: "#/components/headers/source"}
            Plimsoll-Stale-Seconds: {$ref: "#/components/headers/stale"}
            Plimsoll-Unknown-Version: {$ref: "#/components/headers/unknownVersion"}
          content:
            application/json:
              examples:
                sample:
                  summary: /api/v1/zones?limit=1
                  value:
                    allZonesDown: false
                    warnings: []
                    items:
                      - {region: north, zone: north-a, state: Normal, size: 10, unhealthy: 0, evictionRate: 0.1,
                          failuresToNextState: 6, nextState: PartialDisruption,
                          reason: "Every node is healthy. Unhealthy nodes are tainted for eviction, one every 10 s."}
                    continue: em9uZXMvbm9ydGgtYSBub3J0aA
  /api/v1/zones/{zone}:
    get:
      tags: [Zones]
      summary: One zone
      description: >-
        If several regions have a zone of this name, pass `region`. Without it the answer is a 400.
      parameters:
        - $ref: "#/components/parameters/region"
      responses:
        default: {$ref: "#/components/responses/problem"}
        "200":
          description: OK
          headers:
            Plimsoll-Source: {$ref: "#/components/headers/source"}
            Plimsoll-Stale-Seconds: {$ref: "#/components/headers/stale"}
            Plimsoll-Unknown-Version: {$ref: "#/components/headers/unknownVersion"}
          content:
            application/json:
              examples:
                sample:
                  summary: /api/v1/zones/north-c
                  value:
                    region: north
                    zone: north-c
                    state: Normal
                    size: 10
                    unhealthy: 3
                    evictionRate: 0.1
                    failuresToNextState: 3
                    nextState: PartialDisruption
                    reason: "3 of 10 nodes are unhealthy. A partial disruption starts when the unhealthy nodes are at
                        least 3 nodes and at least 55% of the zone. Unhealthy nodes are tainted for eviction, one
                        every 10 s."
                    allZonesDown: false
                    warnings: []
                    items:
                      - {region: north, zone: north-c, state: Normal, size: 10, unhealthy: 3, evictionRate: 0.1,
                          failuresToNextState: 3, nextState: PartialDisruption,
                          reason: "3 of 10 nodes are unhealthy. A partial disruption starts when the unhealthy nodes
                              are at least 3 nodes and at least 55% of the zone. Unhealthy nodes are tainted for
                              eviction, one every 10 s."}
  /api/v1/evictions:
    get:
      tags: [Zones]
      summary: When is each pod on an unhealthy or tainted node evicted?
      description: >-
        `workloads` has totals for all pods that the filters select, and is the same on every page.
      parameters:
        - $ref: "#/components/parameters/zone"
        - $ref: "#/components/parameters/node"
        - $ref: "#/components/parameters/namespace"
        - $ref: "#/components/parameters/evictionState"
        - $ref: "#/components/parameters/evictionOrder"
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/continue"
      responses:
        default: {$ref: "#/components/responses/problem"}
        "200":
          description: OK
          headers:
            Plimsoll-Source: {$ref: "#/components/headers/source"}
            Plimsoll-Stale-Seconds: {$ref: "#/components/headers/stale"}
            Plimsoll-Unknown-Version: {$ref: "#/components/headers/unknownVersion"}
          content:
            application/json:
              examples:
                sample:
                  summary: /api/v1/evictions?node=general-c1
                  value:
                    items:
                      - {namespace: kube-system, pod: cilium-rrzmr, owner: DaemonSet/cilium, node: general-c1,
                          zone: north-c, state: Tolerated, taint: "node.kubernetes.io/unreachable:NoExecute",
                          toleration: "* for ever",
                          reason: "The pod tolerates the taint node.kubernetes.io/unreachable:NoExecute with no time
                              limit."}
                      - {namespace: shop, pod: checkout-5f6b8-xfxq2, owner: "Deployment/checkout",
                          node: general-c1, zone: north-c, state: Scheduled, notBefore: "2026-03-02T09:33:00Z",
                          expectedBy: "2026-03-02T09:35:01Z", taint: "node.kubernetes.io/unreachable:NoExecute",
                          toleration: "node.kubernetes.io/unreachable:NoExecute for 300 s",
                          reason: "The pod tolerates the taint node.kubernetes.io/unreachable:NoExecute for 300 s.
                              Estimated: the taint was added before Plimsoll started, or Plimsoll missed the start of
                              the timer."}
                      - {namespace: shop, pod: web-7c9d5-txknc, owner: "Deployment/web", node: general-c1,
                          zone: north-c, state: Scheduled, notBefore: "2026-03-02T09:33:00Z",
                          expectedBy: "2026-03-02T09:35:01Z", taint: "node.kubernetes.io/unreachable:NoExecute",
                          toleration: "node.kubernetes.io/unreachable:NoExecute for 300 s",
                          reason: "The pod tolerates the taint node.kubernetes.io/unreachable:NoExecute for 300 s.
                              Estimated: the taint was added before Plimsoll started, or Plimsoll missed the start of
                              the timer."}
                    workloads:
                      - {namespace: kube-system, owner: DaemonSet/cilium, pods: 1, scheduled: 0,
                          waitingForTaint: 0, halted: 0, tolerated: 1}
                      - {namespace: shop, owner: "Deployment/checkout", pods: 1, scheduled: 1,
                          waitingForTaint: 0, halted: 0, tolerated: 0, notBefore: "2026-03-02T09:33:00Z",
                          expectedBy: "2026-03-02T09:35:01Z"}
                      - {namespace: shop, owner: "Deployment/web", pods: 1, scheduled: 1, waitingForTaint: 0,
                          halted: 0, tolerated: 0, notBefore: "2026-03-02T09:33:00Z",
                          expectedBy: "2026-03-02T09:35:01Z"}
                    warnings: []
  /api/v1/enforcement:
    get:
      tags: [Nodes]
      summary: The readiness controller's state, and what it would write
      description: >-
        `items` has the nodes with a write or a warning. It is empty while `plimsoll.enforce` is `off`.
      parameters:
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/continue"
      responses:
        default: {$ref: "#/components/responses/problem"}
        "200":
          description: OK
          headers:
            Plimsoll-Source: {$ref: "#/components/headers/source"}
            Plimsoll-Stale-Seconds: {$ref: "#/components/headers/stale"}
            Plimsoll-Unknown-Version: {$ref: "#/components/headers/unknownVersion"}
          content:
            application/json:
              examples:
                sample:
                  summary: /api/v1/enforcement
                  value:
                    mode: "off"
                    taint: "plimsoll/not-ready:NoSchedule"
                    leads: false
                    items: []
  /api/v1/changes:
    get:
      tags: [Nodes]
      summary: Follow changes of verdict and of zone state
      description: >-
        Server-sent events named `verdict`, `zone` and `reset`. A listener that falls too far behind is dropped.
      parameters:
        - {name: since, in: query, description: Replays the kept events from this time on.,
            schema: {type: string, format: date-time}}
        - {name: Last-Event-ID, in: header, description: Replays the events after this one., schema: {type: string}}
      responses:
        default: {$ref: "#/components/responses/problem"}
        "200":
          description: OK
          headers:
            Plimsoll-Source: {$ref: "#/components/headers/source"}
          content:
            text/event-stream:
              schema: {type: string}
  /api/v1/history:
    get:
      tags: [Cluster]
      summary: What happened to nodes and pods?
      description: >-
        `items` is newest first, and outlives the nodes and the pods. Each has `time`, `kind`, `reason`, `message` and
        `source`, and where they apply `zone`, `node`, `namespace`, `pod`, `owner`, `container`, `omitted` and
        `omittedSince`. `notSeen` has the periods in which Plimsoll was not watching, and `dropped` counts the records
        that had no room in memory.
      parameters:
        - $ref: "#/components/parameters/node"
        - $ref: "#/components/parameters/zone"
        - $ref: "#/components/parameters/namespace"
        - {name: pod, in: query, description: Only pods of this name., schema: {type: string}}
        - name: kind
          in: query
          description: Only records of this kind.
          schema:
            type: string
            enum: [VerdictChanged, ZoneChanged, TaintAdded, TaintRemoved, NodeDeleted, PodEvicted, PodPreempted,
                PodDeleted, OOMKilled, Enforcement]
        - {name: since, in: query, description: "An RFC 3339 time, or an age such as `90m`, `12h` or `2d`.",
            schema: {type: string}}
        - {name: until, in: query, description: "A time or an age, as for `since`.", schema: {type: string}}
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/continue"
      responses:
        default: {$ref: "#/components/responses/problem"}
        "200":
          description: OK
          headers:
            Plimsoll-Source: {$ref: "#/components/headers/source"}
            Plimsoll-Stale-Seconds: {$ref: "#/components/headers/stale"}
            Plimsoll-Unknown-Version: {$ref: "#/components/headers/unknownVersion"}
          content:
            application/json:
              examples:
                sample:
                  summary: /api/v1/history?node=general-c1&kind=VerdictChanged
                  value:
                    items:
                      - {time: "2026-03-02T09:27:55Z", kind: VerdictChanged, reason: NotReady, zone: north-c,
                          node: general-c1, source: Status,
                          message: "The condition Ready became Unknown (NodeStatusUnknown): Kubelet stopped posting
                              node status."}
                    notSeen:
                      - {until: "2026-03-02T09:30:00Z",
                          reason: "The sample shows one moment. These records are only what its Events and statuses
                              still tell."}
                    dropped: []
                    storage: Memory
                    warnings: []
  /api/v1/pods:
    get:
      tags: [Pods]
      summary: List the pods
      description: >-
        `problemCodes` has the root cause first.
      parameters:
        - $ref: "#/components/parameters/labelSelector"
        - $ref: "#/components/parameters/namespace"
        - $ref: "#/components/parameters/node"
        - {name: owner, in: query, description: "Only the pods of this workload, such as `Deployment/web`.",
            schema: {type: string}}
        - $ref: "#/components/parameters/phase"
        - $ref: "#/components/parameters/problem"
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/continue"
      responses:
        default: {$ref: "#/components/responses/problem"}
        "200":
          description: OK
          headers:
            Plimsoll-Source: {$ref: "#/components/headers/source"}
            Plimsoll-Stale-Seconds: {$ref: "#/components/headers/stale"}
            Plimsoll-Unknown-Version: {$ref: "#/components/headers/unknownVersion"}
          content:
            application/json:
              examples:
                sample:
                  summary: /api/v1/pods?problem=CrashLoop
                  value:
                    items:
                      - {namespace: kube-system, name: cilium-5m7vj, owner: DaemonSet/cilium, phase: Running,
                          node: general-b5, ready: false, terminating: false, restarts: 9,
                          problemCodes: [CrashLoop]}
                      - {namespace: shop, name: checkout-5f6b8-ccllk, owner: "Deployment/checkout",
                          phase: Running, node: general-a2, ready: false, terminating: false, restarts: 9,
                          problemCodes: [CrashLoop]}
                    warnings: []
  /api/v1/namespaces/{namespace}/pods/{name}:
    get:
      tags: [Pods]
      summary: Why is this pod broken?
      description: >-
        `problems` has the root cause first. A problem is `uncertain` if the Events that would prove it are missing.
      responses:
        default: {$ref: "#/components/responses/problem"}
        "200":
          description: OK
          headers:
            Plimsoll-Source: {$ref: "#/components/headers/source"}
            Plimsoll-Stale-Seconds: {$ref: "#/components/headers/stale"}
            Plimsoll-Unknown-Version: {$ref: "#/components/headers/unknownVersion"}
          content:
            application/json:
              examples:
                sample:
                  summary: /api/v1/namespaces/shop/pods/checkout-5f6b8-ccllk
                  value:
                    namespace: shop
                    name: checkout-5f6b8-ccllk
                    owner: "Deployment/checkout"
                    phase: Running
                    node: general-a2
                    ready: false
                    terminating: false
                    restarts: 9
                    problemCodes: [CrashLoop]
                    problems:
                      - {code: CrashLoop, container: checkout,
                          message: "The container checkout exits with code 1. The container has been restarted 9
                              times.",
                          uncertain: false, evidence: ["Exited with code 1 (Error) at 2026-03-02T09:28:40Z."],
                          fix: "Look for the cause in the container's log: kubectl -n shop logs checkout-5f6b8-ccllk
                              -c checkout --previous", references: []}
                    serving: {workload: "Deployment/checkout", ready: 4, replicas: 6}
                    qosClass: Burstable
                    restartPolicy: Always
                    priority: 0
                    startedAt: "2026-02-02T08:00:00Z"
                    requests: {cpu: {amount: 2, term: containers, containers: [checkout]},
                        memory: {amount: 8589934592, term: containers, containers: [checkout]}}
                    containers:
                      - {name: checkout, role: app, image: "example/checkout:1.0", restartPolicy: Always,
                          state: Waiting, ready: false, started: false, restarts: 9, reason: CrashLoopBackOff,
                          lastExit: {exitCode: 1, reason: Error, finishedAt: "2026-03-02T09:28:40Z"},
                          requests: {cpu: 2, memory: 8589934592}, limits: {memory: 8589934592}, timings: {}}
                    termination: {gracePeriodSeconds: 30, containers: [{container: checkout, preStopSeconds: 0,
                        leftAfterPreStopSeconds: 30}], sequence: [{afterSeconds: 0,
                        event: "Kubernetes starts to remove the pod from its Services' endpoints."}, {afterSeconds: 0,
                        event: "checkout gets SIGTERM."}, {afterSeconds: 30,
                        event: "checkout gets SIGKILL by this time, if it is still running."}]}
                    events:
                      - {type: Warning, reason: BackOff,
                          message: "Back-off restarting failed container checkout in pod checkout-5f6b8-ccllk_shop",
                          container: checkout, source: kubelet, count: 112, lastAt: "2026-03-02T09:29:41Z"}
  /api/v1/workloads:
    get:
      tags: [Workloads]
      summary: List the workloads
      description: >-
        `problemCodes` are those of the workload itself, such as refused pods. With `desiredUnknown`, `desired` is the
        number of pods that it has.
      parameters:
        - {name: namespace, in: query, description: Only workloads in this namespace., schema: {type: string}}
        - name: kind
          in: query
          description: Only workloads of this kind, such as `Deployment` or `sts`.
          schema: {type: string}
        - name: unhealthy
          in: query
          description: Only workloads that have a problem, or a pod that has one.
          schema: {type: boolean, default: false}
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/continue"
      responses:
        default: {$ref: "#/components/responses/problem"}
        "200":
          description: OK
          headers:
            Plimsoll-Source: {$ref: "#/components/headers/source"}
            Plimsoll-Stale-Seconds: {$ref: "#/components/headers/stale"}
            Plimsoll-Unknown-Version: {$ref: "#/components/headers/unknownVersion"}
          content:
            application/json:
              examples:
                sample:
                  summary: /api/v1/workloads?unhealthy=true&namespace=shop
                  value:
                    items:
                      - {kind: Deployment, namespace: shop, name: checkout, health: Unhealthy, desired: 6, current: 6,
                            ready: 4, rollout: {state: Complete, strategy: RollingUpdate, updated: 6,
                            message: "Pods from the newest template: 6 of 6."}, problemCodes: [],
                            podProblemCodes: [CrashLoop, NodeNotReady]}
                      - {kind: Deployment, namespace: shop, name: search, health: Unhealthy, desired: 3, current: 3,
                            ready: 3, rollout: {state: Complete, strategy: RollingUpdate, updated: 3,
                            message: "Pods from the newest template: 3 of 3."}, problemCodes: [],
                            podProblemCodes: [OOMKilled]}
                      - {kind: Deployment, namespace: shop, name: web, health: Unhealthy, desired: 13, current: 13,
                            ready: 11, rollout: {state: Complete, strategy: RollingUpdate, updated: 13,
                            message: "Pods from the newest template: 13 of 13."}, problemCodes: [],
                            podProblemCodes: [NodeNotReady]}
                    warnings: []
  /api/v1/namespaces/{namespace}/workloads/{kind}/{name}:
    get:
      tags: [Workloads]
      summary: Why is this workload unhealthy?
      description: >-
        `kind` is written as for kubectl. `problems` says why pods are missing, and `podProblems` groups the problems of
        its pods by cause.
      responses:
        default: {$ref: "#/components/responses/problem"}
        "200":
          description: OK
          headers:
            Plimsoll-Source: {$ref: "#/components/headers/source"}
            Plimsoll-Stale-Seconds: {$ref: "#/components/headers/stale"}
            Plimsoll-Unknown-Version: {$ref: "#/components/headers/unknownVersion"}
          content:
            application/json:
              examples:
                sample:
                  summary: /api/v1/namespaces/shop/workloads/deployment/checkout
                  description: Only the first of the podProblems is shown.
                  value:
                    kind: Deployment
                    namespace: shop
                    name: checkout
                    health: Unhealthy
                    desired: 6
                    current: 6
                    ready: 4
                    rollout: {state: Complete, strategy: RollingUpdate, updated: 6,
                        message: "Pods from the newest template: 6 of 6."}
                    problemCodes: []
                    podProblemCodes: [CrashLoop, NodeNotReady]
                    problems: []
                    podProblems:
                      - {count: 1, pods: [checkout-5f6b8-ccllk], nodes: [general-a2], problem: {code: CrashLoop,
                            container: checkout, message: "The container checkout exits with code 1. The container has
                            been restarted 9 times.", uncertain: false, evidence: ["Exited with code 1 (Error) at
                            2026-03-02T09:28:40Z."], fix: "Look for the cause in the container's log: kubectl -n shop
                            logs checkout-5f6b8-ccllk -c checkout --previous", references: []}}
                    events: []
                    warnings: []
  /api/v1/findings:
    get:
      tags: [Findings]
      summary: Audit the cluster
      description: >-
        Worst first. A workload's replicas, or the nodes of a pool with the same fault, are one finding with a `count`.
      parameters:
        - $ref: "#/components/parameters/severity"
        - $ref: "#/components/parameters/code"
        - $ref: "#/components/parameters/namespace"
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/continue"
      responses:
        default: {$ref: "#/components/responses/problem"}
        "200":
          description: OK
          headers:
            Plimsoll-Source: {$ref: "#/components/headers/source"}
            Plimsoll-Stale-Seconds: {$ref: "#/components/headers/stale"}
            Plimsoll-Unknown-Version: {$ref: "#/components/headers/unknownVersion"}
          content:
            application/json:
              examples:
                sample:
                  summary: /api/v1/findings?code=AllocatableDrift
                  value:
                    items:
                      - {code: AllocatableDrift, severity: warning, subject: "Node general-b4", count: 1,
                          nodes: [general-b4],
                          message: "The node's allocatable memory is 28.01Gi, but the other nodes of instance type
                              8x32 in its pool have 30.01Gi.",
                          fix: "Compare the node's /allocatable with that of another node in the pool. Replace the
                              node if it was set up from an older template.",
                          references: [{kind: Node, name: general-b4}]}
                    ignored: 0
                    unchecked: ["The kubelet's settings are unknown on 3 of 34 nodes, so eviction thresholds, swap
                        and shutdown settings are not checked there."]
    post:
      tags: [Findings]
      summary: Audit manifests
      description: >-
        Gives only the findings about these manifests, and about the PodDisruptionBudgets that cover their pods.
      parameters:
        - $ref: "#/components/parameters/defaultNamespace"
      responses:
        default: {$ref: "#/components/responses/problem"}
        "200":
          description: OK
          headers:
            Plimsoll-Source: {$ref: "#/components/headers/source"}
            Plimsoll-Stale-Seconds: {$ref: "#/components/headers/stale"}
            Plimsoll-Unknown-Version: {$ref: "#/components/headers/unknownVersion"}
          content:
            application/json:
              examples:
                sample:
                  summary: /api/v1/findings?namespace=shop
                  value:
                    items: []
                    ignored: 0
                    unchecked: []
                    skipped: []
  /api/v1/placements:
    post:
      tags: [Placement]
      summary: Will these manifests fit, where, and why not?
      description: >-
        Writes nothing. `refusals` lists what `kubectl apply` would refuse, and `unchecked` what was not evaluated.
        In a cluster with a node autoscaler, a workload that lacks room has `scaleUp`: an `answer` of `Yes`, `No` or
        `Unknown` to whether a node would come, with the `pool` and the `reason`.
      parameters:
        - $ref: "#/components/parameters/explain"
        - $ref: "#/components/parameters/maxReplicas"
        - $ref: "#/components/parameters/autoscale"
        - $ref: "#/components/parameters/defaultNamespace"
      responses:
        default: {$ref: "#/components/responses/problem"}
        "200":
          description: OK
          headers:
            Plimsoll-Source: {$ref: "#/components/headers/source"}
            Plimsoll-Stale-Seconds: {$ref: "#/components/headers/stale"}
            Plimsoll-Unknown-Version: {$ref: "#/components/headers/unknownVersion"}
          content:
            application/json:
              examples:
                sample:
                  summary: /api/v1/placements?namespace=shop&maxReplicas=true
                  value:
                    fits: true
                    workloads:
                      - {kind: Deployment, namespace: shop, name: search, location: {line: 1}, replicas: 3,
                            replicasFrom: live, placed: 3, fits: true, placements: [{node: batch-a2, replicas: 1},
                            {node: batch-b2, replicas: 1}, {node: batch-c1, replicas: 1}], unchecked: [], warnings: [],
                            rollout: {strategy: RollingUpdate, oldPods: 3, maxSurge: 1, maxUnavailable: 0,
                            changesRequests: true, surgeFits: true, completes: true,
                            message: "There is room for the surge pods."}, maxReplicas: 16, stoppedBy: "0/34 nodes are
                            available: 1 node(s) were unschedulable, 11 Insufficient memory, 15 Insufficient cpu, 18
                            node(s) had untolerated taint(s)."}
                    refusals: []
                    unchecked: []
                    notChecked:
                      - message: The fields of Deployment objects were not checked against the cluster's schema, because
                          the sample has no OpenAPI document.
                    skipped: []
                    warnings: []
  /api/v1/namespaces/{namespace}/pods/{name}/placement:
    get:
      tags: [Placement]
      summary: Why is this pod Pending?
      description: >-
        Every node's verdict, after the Pending pods ahead in the queue are placed. A bound pod is a 409.
      responses:
        default: {$ref: "#/components/responses/problem"}
        "200":
          description: OK
          headers:
            Plimsoll-Source: {$ref: "#/components/headers/source"}
            Plimsoll-Stale-Seconds: {$ref: "#/components/headers/stale"}
            Plimsoll-Unknown-Version: {$ref: "#/components/headers/unknownVersion"}
          content:
            application/json:
              examples:
                sample:
                  summary: /api/v1/namespaces/ml/pods/train-large-lfq87/placement
                  description: Only the first of the nodes is shown.
                  value:
                    kind: Pod
                    namespace: ml
                    name: train-large-lfq87
                    replicas: 1
                    replicasFrom: live
                    placed: 0
                    fits: false
                    placements: []
                    unchecked: []
                    warnings: []
                    message: "0/34 nodes are available: 1 node(s) were unschedulable, 15 Insufficient cpu, 15
                        Insufficient memory, 15 node(s) had untolerated taint(s), 18 Insufficient nvidia.com/gpu."
                    smallestChange: "To fit on node gpu-a1, lower the nvidia.com/gpu request from 4 to 1."
                    nearestMisses:
                      - {name: gpu-a1, feasible: false, blockers: [{plugin: NodeResourcesFit,
                            reason: "Insufficient nvidia.com/gpu", detail: "needs 4, 1 free",
                            fix: "lower the nvidia.com/gpu request from 4 to 1", shortfall: {resource: nvidia.com/gpu,
                            needed: 4, free: 1, missing: 3}}]}
                      - {name: gpu-c1, feasible: false, blockers: [{plugin: NodeResourcesFit,
                            reason: "Insufficient nvidia.com/gpu", detail: "needs 4, 1 free",
                            fix: "lower the nvidia.com/gpu request from 4 to 1", shortfall: {resource: nvidia.com/gpu,
                            needed: 4, free: 1, missing: 3}}]}
                      - {name: gpu-b1, feasible: false, blockers: [{plugin: NodeResourcesFit,
                            reason: "Insufficient nvidia.com/gpu", detail: "needs 4, 0 free",
                            fix: "free 4 of nvidia.com/gpu on the node", shortfall: {resource: nvidia.com/gpu,
                            needed: 4, free: 0, missing: 4}}]}
                    scaleUp: {answer: "No", pool: gpu, reason: "The NodePool gpu has a limit of 12 for nvidia.com/gpu,
                        of which 12 is used, and the pods need more than the rest. The NodePool general allows no
                        instance type that has room for the pod beside the DaemonSets. The NodePool batch allows no
                        instance type that has room for the pod beside the DaemonSets. The NodePool edge has the taint
                        dedicated=edge:NoSchedule, which the pod does not tolerate. The NodePool db has the taint
                        dedicated=db:NoSchedule, which the pod does not tolerate."}
                    nodes:
                      - {name: batch-a1, feasible: false, blockers: [{plugin: NodeResourcesFit,
                            reason: "Insufficient cpu", detail: "needs 16, 3 free",
                            fix: "lower the cpu request from 16 to 3", shortfall: {resource: cpu, needed: 16, free: 3,
                            missing: 13}}, {plugin: NodeResourcesFit, reason: "Insufficient memory",
                            detail: "needs 128Gi, 12.65Gi free", fix: "lower the memory request from 128Gi to 12956Mi",
                            shortfall: {resource: memory, needed: 137438953472, free: 13585350656,
                            missing: 123853602816}}, {plugin: NodeResourcesFit, reason: "Insufficient nvidia.com/gpu",
                            detail: "needs 4, and the node has none", fix: "run a device plugin for nvidia.com/gpu on
                            the node", shortfall: {resource: nvidia.com/gpu, needed: 4, free: 0, missing: 4}}]}
  /api/v1/queue:
    get:
      tags: [Placement]
      summary: The Pending pods
      description: >-
        In the scheduler's order. The room that a pod would take is not available to the pods after it.
      parameters:
        - $ref: "#/components/parameters/namespace"
        - $ref: "#/components/parameters/queueState"
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/continue"
      responses:
        default: {$ref: "#/components/responses/problem"}
        "200":
          description: OK
          headers:
            Plimsoll-Source: {$ref: "#/components/headers/source"}
            Plimsoll-Stale-Seconds: {$ref: "#/components/headers/stale"}
            Plimsoll-Unknown-Version: {$ref: "#/components/headers/unknownVersion"}
          content:
            application/json:
              examples:
                sample:
                  summary: /api/v1/queue
                  value:
                    items:
                      - {namespace: ml, name: train-large-lfq87, priority: 0, state: Unschedulable, reason: "0/34 nodes
                            are available: 1 node(s) were unschedulable, 15 Insufficient cpu, 15 Insufficient memory,
                            15 node(s) had untolerated taint(s), 18 Insufficient nvidia.com/gpu.",
                            since: "2026-03-02T09:12:00Z", unchecked: []}
  /api/v1/simulations:
    post:
      tags: [What if]
      summary: What would follow from these changes?
      description: >-
        Writes nothing. `unchecked` names what was not evaluated.
      responses:
        default: {$ref: "#/components/responses/problem"}
        "200":
          description: OK
          headers:
            Plimsoll-Source: {$ref: "#/components/headers/source"}
            Plimsoll-Stale-Seconds: {$ref: "#/components/headers/stale"}
            Plimsoll-Unknown-Version: {$ref: "#/components/headers/unknownVersion"}
          content:
            application/json:
              examples:
                sample:
                  summary: /api/v1/simulations
                  description: Only the first of the zones is shown.
                  value:
                    survives: false
                    outcome: PodsLost
                    room: FitsNow
                    displaced: 4
                    pending: 0
                    allZonesDown: false
                    zones:
                      - {region: north, zone: north-a, state: Normal, size: 10, unhealthy: 2, evictionRate: 0.1,
                          failuresToNextState: 4, nextState: PartialDisruption, reason: "2 of 10 nodes are unhealthy. A
                          partial disruption starts when the unhealthy nodes are at least 3 nodes and at least 55% of
                          the zone. Unhealthy nodes are tainted for eviction, one every 10 s."}
                    replaced:
                      - {namespace: shop, pod: checkout-5f6b8-r9jtj, owner: Deployment/checkout, cause: Lost,
                          from: general-a1, node: batch-a2}
                      - {namespace: shop, pod: search-84bd7-tqdrj, owner: Deployment/search, cause: Lost,
                            from: general-a1, node: batch-a2}
                      - {namespace: shop, pod: web-7c9d5-mzjsm, owner: Deployment/web, cause: Lost, from: general-a1,
                            node: batch-b2}
                    stranded:
                      - {namespace: data, pod: postgres-0, owner: StatefulSet/postgres, cause: Lost, from: db-a1,
                          evicted: true, obstacle: StatefulSetWaits, reason: "The StatefulSet does not recreate the pod
                          until the Node is deleted or gets the out-of-service taint.", fix: "Once the machine is off,
                          delete the Node, or give it the taint node.kubernetes.io/out-of-service."}
                    blockers: []
                    outages: []
                    workloads:
                      - {namespace: data, owner: StatefulSet/postgres, replicas: 3, ready: 3, fewestReady: 2,
                          readyAfterwards: 2}
                      - {namespace: shop, owner: Deployment/checkout, replicas: 6, ready: 4, fewestReady: 3,
                          readyAfterwards: 4}
                      - {namespace: shop, owner: Deployment/search, replicas: 3, ready: 3, fewestReady: 2,
                          readyAfterwards: 3}
                      - {namespace: shop, owner: Deployment/web, replicas: 13, ready: 11, fewestReady: 10,
                          readyAfterwards: 11}
                    blockingBudgets: []
                    neededNodes: []
                    nowPlaced: []
                    reconfigured: []
                    timeline:
                      - {afterSeconds: 0, event: "2 nodes are lost. Their pods still get traffic."}
                      - {afterSeconds: 0, event: "6 nodes are down already, 0 of them among the lost nodes. Eviction
                            timers that have started keep running."}
                      - {afterSeconds: 50, event: "The node monitor grace period ends. Each lost node becomes
                          Ready=Unknown, and its pods are removed from Service endpoints."}
                      - {afterSeconds: 50, event: "The zone north-a is in the state Normal. 2 of 10 nodes are unhealthy.
                          A partial disruption starts when the unhealthy nodes are at least 3 nodes and at least 55% of
                          the zone. Unhealthy nodes are tainted for eviction, one every 10 s."}
                      - {afterSeconds: 50, event: "The first node in north-a is tainted NoExecute."}
                      - {afterSeconds: 60, event: "The last of 2 nodes in north-a is tainted."}
                      - {afterSeconds: 350, event: "The first pod in north-a is evicted, at the earliest."}
                      - {afterSeconds: 360, event: "The last pod in north-a is evicted (4 in total)."}
                    unchecked:
                      - "unhealthy nodes: 6 pods on nodes that are already down will also need room; add those nodes to
                            loseNodes to include them"
                    warnings: []
  /api/v1/plans/upgrade:
    post:
      tags: [What if]
      summary: Will replacing these nodes, wave by wave, get through?
      description: >-
        Writes nothing. `blockers` has everything that makes a drain hang or loses a pod, each with its fix. An unknown
        pool gets a 422 that lists the pools.
      responses:
        default: {$ref: "#/components/responses/problem"}
        "200":
          description: OK
          headers:
            Plimsoll-Source: {$ref: "#/components/headers/source"}
            Plimsoll-Stale-Seconds: {$ref: "#/components/headers/stale"}
            Plimsoll-Unknown-Version: {$ref: "#/components/headers/unknownVersion"}
          content:
            application/json:
              examples:
                sample:
                  summary: /api/v1/plans/upgrade
                  value:
                    completes: true
                    survives: true
                    outcome: NoOutage
                    nodes: 3
                    maxSurge: 1
                    maxUnavailable: 0
                    drainSeconds: 90
                    waves:
                      - {nodes: [db-a1], addedBefore: ["db-a1 (new 1)"], addedAfter: [], completes: true, moved: 1,
                          waiting: 0, drainSeconds: 30, outages: []}
                      - {nodes: [db-b1], addedBefore: ["db-b1 (new 1)"], addedAfter: [], completes: true, moved: 1,
                          waiting: 0, drainSeconds: 30, outages: []}
                      - {nodes: [db-c1], addedBefore: ["db-c1 (new 1)"], addedAfter: [], completes: true, moved: 1,
                          waiting: 0, drainSeconds: 30, outages: []}
                    blockers: []
                    outages: []
                    workloads:
                      - {namespace: data, owner: StatefulSet/postgres, replicas: 3, ready: 3, fewestReady: 2,
                          readyAfterwards: 3}
                    unchecked:
                      - "upgrade: each new node is assumed to have the size, labels, taints and DaemonSet pods of the
                          one that it replaces"
                    warnings: []
  /api/v1/plans/consolidation:
    post:
      tags: [What if]
      summary: Which nodes can go, and why do the others stay?
      description: >-
        Writes nothing. `removable` is in an order in which the nodes can be drained and deleted, one at a time. Each
        node in `kept` has its reasons, the autoscalers' own among them. An unknown pool gets a 422 that lists the pools.
      responses:
        default: {$ref: "#/components/responses/problem"}
        "200":
          description: OK
          headers:
            Plimsoll-Source: {$ref: "#/components/headers/source"}
            Plimsoll-Stale-Seconds: {$ref: "#/components/headers/stale"}
            Plimsoll-Unknown-Version: {$ref: "#/components/headers/unknownVersion"}
          content:
            application/json:
              examples:
                sample:
                  summary: /api/v1/plans/consolidation
                  description: Only the first of the kept is shown.
                  value:
                    removable:
                      - {node: batch-c2, pool: batch, instanceType: "16x64", zone: north-c, moves: [], drainSeconds: 0,
                          outages: []}
                      - {node: batch-a2, pool: batch, instanceType: "16x64", zone: north-a, moves: [], drainSeconds: 0,
                          outages: []}
                      - {node: batch-b2, pool: batch, instanceType: "16x64", zone: north-b, moves: [], drainSeconds: 0,
                          outages: []}
                      - {node: batch-b1, pool: batch, instanceType: "16x64", zone: north-b,
                          moves: [{namespace: batch, pod: report-tdl24, owner: "Job/report", cause: Drained,
                            from: batch-b1, node: batch-c1}],
                          drainSeconds: 30, outages: []}
                    saved: {cpu: 48, ephemeral-storage: 644245094400, memory: 206158430208, pods: 180}
                    kept:
                      - {node: batch-a1, obstacle: NoRoom, message: "2 pods of Job/report in the namespace batch would
                            not run again. 0/30 nodes are available: 1 Insufficient cpu, 1 Insufficient memory, 10
                            node(s) didn't match Pod's node affinity/selector, 17 node(s) had untolerated taint(s), 2
                            node(s) were unschedulable.", fix: "Add nodes that the pod can run on, or relax its
                            requests and constraints.", otherReasons: []}
                    unchecked:
                      - "unhealthy nodes: no room is kept for the 6 pods on nodes that are down"
                    warnings: []
  /api/v1/gate:
    get:
      tags: [What if]
      summary: One verdict on the cluster, for a pipeline
      description: >-
        200 for `Pass`, 412 for `Fail`, 503 for `Unknown`. `Accept` chooses JSON, plain text, JUnit XML or SARIF.
      parameters:
        - $ref: "#/components/parameters/minReadyNodes"
        - $ref: "#/components/parameters/minReadyPercent"
        - $ref: "#/components/parameters/minFreePercent"
        - $ref: "#/components/parameters/labelSelector"
        - $ref: "#/components/parameters/gateNamespace"
        - $ref: "#/components/parameters/survive"
        - $ref: "#/components/parameters/failOn"
        - $ref: "#/components/parameters/autoscale"
        - $ref: "#/components/parameters/skip"
        - $ref: "#/components/parameters/allowSample"
        - $ref: "#/components/parameters/allowUnchecked"
        - $ref: "#/components/parameters/maxAgeSeconds"
        - $ref: "#/components/parameters/scope"
        - $ref: "#/components/parameters/admission"
        - $ref: "#/components/parameters/allowNoWorkload"
        - $ref: "#/components/parameters/file"
      responses:
        default: {$ref: "#/components/responses/problem"}
        "412": {$ref: "#/components/responses/gate"}
        "503": {$ref: "#/components/responses/gate"}
        "200":
          description: Pass
          headers:
            Plimsoll-Source: {$ref: "#/components/headers/source"}
            Plimsoll-Stale-Seconds: {$ref: "#/components/headers/stale"}
            Plimsoll-Unknown-Version: {$ref: "#/components/headers/unknownVersion"}
          content:
            text/plain: {schema: {type: string}}
            application/xml: {schema: {type: string}}
            application/sarif+json: {schema: {type: object}}
            application/json:
              schema: {$ref: "#/components/schemas/GateReport"}
              examples:
                sample:
                  summary: /api/v1/gate?allowSample=true&minFreePercent=20&skip=zones
                  value:
                    verdict: Pass
                    source: sample
                    checks:
                      - {name: source, verdict: Pass, message: "This is the built-in sample, which allowSample
                            accepts.", details: []}
                      - {name: readyNodes, verdict: Pass, message: "Ready nodes: 24 of 33, not counting 1 still
                            starting. At least 1 must be ready.", details: []}
                      - {name: freeCapacity, verdict: Pass, message: "64.5% of CPU and 62.1% of memory are free on
                            ready nodes. At least 20% of each must be free.", details: []}
                    skipped: [zones]
                    warnings: []
                    notChecked: []
                    skippedObjects: []
    post:
      tags: [What if]
      summary: One verdict on the cluster and these manifests
      description: >-
        Like the GET. Also, `kubectl apply` must succeed, every workload must roll out, and the manifests must have
        no finding of the severity `error`. `notChecked` lists what the verdict assumes.
      parameters:
        - $ref: "#/components/parameters/minReadyNodes"
        - $ref: "#/components/parameters/minReadyPercent"
        - $ref: "#/components/parameters/minFreePercent"
        - $ref: "#/components/parameters/labelSelector"
        - $ref: "#/components/parameters/gateNamespace"
        - $ref: "#/components/parameters/survive"
        - $ref: "#/components/parameters/failOn"
        - $ref: "#/components/parameters/autoscale"
        - $ref: "#/components/parameters/skip"
        - $ref: "#/components/parameters/allowSample"
        - $ref: "#/components/parameters/allowUnchecked"
        - $ref: "#/components/parameters/maxAgeSeconds"
        - $ref: "#/components/parameters/scope"
        - $ref: "#/components/parameters/admission"
        - $ref: "#/components/parameters/allowNoWorkload"
        - $ref: "#/components/parameters/file"
      responses:
        default: {$ref: "#/components/responses/problem"}
        "412": {$ref: "#/components/responses/gate"}
        "503": {$ref: "#/components/responses/gate"}
        "200":
          description: Pass
          headers:
            Plimsoll-Source: {$ref: "#/components/headers/source"}
            Plimsoll-Stale-Seconds: {$ref: "#/components/headers/stale"}
            Plimsoll-Unknown-Version: {$ref: "#/components/headers/unknownVersion"}
          content:
            text/plain: {schema: {type: string}}
            application/xml: {schema: {type: string}}
            application/sarif+json: {schema: {type: object}}
            application/json:
              schema: {$ref: "#/components/schemas/GateReport"}
              examples:
                sample:
                  summary: /api/v1/gate?allowSample=true&namespace=shop&scope=change
                  value:
                    verdict: Pass
                    source: sample
                    checks:
                      - {name: source, verdict: Pass,
                          message: "This is the built-in sample, which allowSample accepts.", details: []}
                      - {name: readyNodes, verdict: Pass, message: "Ready nodes: 24 of 33, not counting 1 still
                            starting. At least 1 must be ready.", details: []}
                      - {name: zones, verdict: Pass, message: "This fails without the manifests too, and they make it
                            no worse. The zone \"north-d\" is in PartialDisruption, with 3 of 4 nodes unhealthy. Repair
                            the unhealthy nodes, or pass skip=zones.", details: [], preexisting: true}
                      - {name: fit, verdict: Pass, message: "All 3 replicas fit.", details: []}
                      - {name: findings, verdict: Pass,
                          message: "There are no findings with the severity error or worse.", details: []}
                      - {name: apply, verdict: Pass, message: "Nothing was found that kubectl apply would refuse.",
                          details: []}
                    skipped: []
                    warnings: []
                    notChecked:
                      - message: The fields of Deployment objects were not checked against the cluster's schema, because
                          the sample has no OpenAPI document.
                      - message: Only a part of the API server's own validation was modelled, and the cluster's admission
                          webhooks and policies were not run. Changes to Secrets, ConfigMaps, roles and other objects that
                          Plimsoll does not read were not compared with the cluster. Pass admission=server to check all of
                          this.
                    skippedObjects: []
  /api/v1/search:
    get:
      tags: [Cluster]
      summary: Which pools, nodes, workloads and pods have this text in their name?
      description: >-
        `items` has the best 20 of the `matches`: whole names first, then names that start with the text. Every pool
        has the kind `NodePool`, whatever manages it.
      parameters:
        - $ref: "#/components/parameters/q"
      responses:
        default: {$ref: "#/components/responses/problem"}
        "200":
          description: OK
          headers:
            Plimsoll-Source: {$ref: "#/components/headers/source"}
            Plimsoll-Stale-Seconds: {$ref: "#/components/headers/stale"}
            Plimsoll-Unknown-Version: {$ref: "#/components/headers/unknownVersion"}
          content:
            application/json:
              examples:
                sample:
                  summary: /api/v1/search?q=data/postgres
                  value:
                    items:
                      - {kind: StatefulSet, namespace: data, name: postgres}
                      - {kind: Pod, namespace: data, name: postgres-0}
                      - {kind: Pod, namespace: data, name: postgres-1}
                      - {kind: Pod, namespace: data, name: postgres-2}
                    matches: 4
  /api/v1/namespaces/{namespace}:
    get:
      tags: [Cluster]
      summary: Does this namespace exist?
      description: >-
        If not, the 404 names the closest one. If Plimsoll cannot list Namespaces, it knows only those that have a pod
        or a workload, and leaves out `terminating`.
      responses:
        default: {$ref: "#/components/responses/problem"}
        "200":
          description: OK
          headers:
            Plimsoll-Source: {$ref: "#/components/headers/source"}
            Plimsoll-Stale-Seconds: {$ref: "#/components/headers/stale"}
            Plimsoll-Unknown-Version: {$ref: "#/components/headers/unknownVersion"}
          content:
            application/json:
              examples:
                sample:
                  summary: /api/v1/namespaces/shop
                  value: {name: shop, terminating: false}
  /api/v1/calculations/allocatable:
    post:
      tags: [Calculators]
      summary: What would a kubelet with these settings report?
      description: >-
        Needs no cluster. Settings with which a kubelet would not start are a 422.
      responses:
        default: {$ref: "#/components/responses/problem"}
        "200":
          description: OK
          content:
            application/json:
              examples:
                sample:
                  summary: /api/v1/calculations/allocatable
                  value:
                    resources:
                      cpu: {capacity: 4, kubeReserved: 0.2, systemReserved: 0.5, evictionThreshold: 0, hugePages: 0,
                          allocatable: 3.3}
                      memory: {capacity: 17179869184, kubeReserved: 536870912, systemReserved: 1073741824,
                          evictionThreshold: 104857600, hugePages: 0, allocatable: 15464398848}
                      pods: {capacity: 110, kubeReserved: 0, systemReserved: 0, evictionThreshold: 0, hugePages: 0,
                          allocatable: 110}
                    pid: {kubeReserved: 0, systemReserved: 0}
                    warnings: []
  /api/v1/calculations/swap:
    post:
      tags: [Calculators]
      summary: What swap would this pod's containers get?
      description: >-
        Needs no cluster. Resources that the API server would refuse are a 422.
      responses:
        default: {$ref: "#/components/responses/problem"}
        "200":
          description: OK
          content:
            application/json:
              examples:
                sample:
                  summary: /api/v1/calculations/swap
                  value:
                    qosClass: Burstable
                    swapBehavior: LimitedSwap
                    containers:
                      - {container: app, limit: 536870912, reason: ProportionalShare,
                          message: "The container gets the same share of the node's swap as it requests of the node's
                              memory."}
                    warnings: []
components:
  securitySchemes:
    kubernetesToken:
      type: http
      scheme: bearer
      description: Needed where `plimsoll.auth` is `kubernetes`, which is the default beyond loopback.
  parameters:
    labelSelector:
      name: labelSelector
      in: query
      description: In kubectl's syntax, such as `tier=web,zone in (a,b)`.
      schema: {type: string}
    verdict:
      name: verdict
      in: query
      description: Only nodes with this verdict.
      schema: {type: string, enum: [Ready, NotReady, Unknown]}
    zone:
      name: zone
      in: query
      description: Only nodes in this zone. Empty for those without a zone label.
      schema: {type: string}
    pool:
      name: pool
      in: query
      description: Only nodes in this pool. Empty for those without a pool label.
      schema: {type: string}
    region:
      name: region
      in: query
      description: Only zones in this region. Empty for those without a region label.
      schema: {type: string}
    namespace:
      name: namespace
      in: query
      description: Only pods in this namespace.
      schema: {type: string}
    q:
      name: q
      in: query
      required: true
      description: A part of a name, in any case. `namespace/text` searches only that namespace.
      schema: {type: string, minLength: 1, maxLength: 317}
    evictionOrder:
      name: order
      in: query
      description: By the pod's namespace and name, or by `notBefore`.
      schema: {type: string, enum: [name, soonest], default: name}
    queueState:
      name: state
      in: query
      description: Only pods in this state.
      schema: {type: string, enum: [Gated, Unschedulable, Nominated, Placeable, Unknown]}
    node:
      name: node
      in: query
      description: Only pods on this node.
      schema: {type: string}
    evictionState:
      name: state
      in: query
      description: Only pods in this state.
      schema: {type: string, enum: [Scheduled, WaitingForTaint, Halted, Tolerated]}
    signal:
      name: signal
      in: query
      description: The signal to rank pods for. The default is the first that is past a threshold, or else memory.
      schema:
        type: string
        enum: [memory.available, allocatableMemory.available, nodefs.available, nodefs.inodesFree, imagefs.available,
            imagefs.inodesFree, pid.available]
    phase:
      name: phase
      in: query
      description: Only pods in this phase.
      schema: {type: string, enum: [Pending, Running, Succeeded, Failed, Unknown]}
    problem:
      name: problem
      in: query
      description: Only pods with this problem code, or with `any`.
      schema: {type: string}
    severity:
      name: severity
      in: query
      description: Only findings of this severity.
      schema: {type: string, enum: [error, warning, info]}
    code:
      name: code
      in: query
      description: Only findings with this code.
      schema: {type: string}
    minReadyNodes:
      name: minReadyNodes
      in: query
      description: At least this many nodes must have the verdict Ready.
      schema: {type: integer, minimum: 0, default: 1}
    minReadyPercent:
      name: minReadyPercent
      in: query
      description: At least this percentage of the nodes must have the verdict Ready.
      schema: {type: number, minimum: 0, maximum: 100, default: 0}
    minFreePercent:
      name: minFreePercent
      in: query
      description: At least this percentage of CPU and of memory must stay free on ready nodes, with the manifests placed.
      schema: {type: number, minimum: 0, maximum: 100, default: 0}
    gateNamespace:
      name: namespace
      in: query
      description: The namespace of manifests that name none. Without manifests, only findings in this namespace count.
      schema: {type: string}
    survive:
      name: survive
      in: query
      description: All pods must run again after the loss of any one node or zone, or after the drain of any one node.
      schema: {type: string, enum: [node, zone, drain]}
    failOn:
      name: failOn
      in: query
      description: Findings of this severity or worse fail the gate. With manifests the default is error.
      schema: {type: string, enum: [error, warning, info]}
    autoscale:
      name: autoscale
      in: query
      description: Also uses the nodes that an autoscaler would add, within the limits of its pools.
      schema: {type: boolean, default: false}
    skip:
      name: skip
      in: query
      description: The checks to skip, separated by commas.
      schema: {type: string}
    allowSample:
      name: allowSample
      in: query
      description: Accepts the built-in sample.
      schema: {type: boolean, default: false}
    allowUnchecked:
      name: allowUnchecked
      in: query
      description: >-
        Accepts what cannot be evaluated: `true` for all of it, or a list of names and kinds, separated by commas, such
        as `volumes,Prometheus`.
      schema: {oneOf: [{type: boolean}, {type: string}], default: false}
    scope:
      name: scope
      in: query
      description: With `change`, a check does not fail if it fails without the manifests too, and they make it no worse.
      schema: {type: string, enum: [cluster, change], default: cluster}
    admission:
      name: admission
      in: query
      description: With `server`, dry-runs the objects and one pod of each template, with the caller's own token.
      schema: {type: string, enum: [model, server], default: model}
    allowNoWorkload:
      name: allowNoWorkload
      in: query
      description: Accepts manifests that make no pods. An empty body is still an error.
      schema: {type: boolean, default: false}
    file:
      name: file
      in: query
      description: The path of the manifests' file in your repository, for the locations in a SARIF report.
      schema: {type: string}
    maxAgeSeconds:
      name: maxAgeSeconds
      in: query
      description: How old a snapshot may be. For a live cluster, it can only lower the 30 s that data may be stale.
      schema: {type: integer, minimum: 0, default: 3600}
    defaultNamespace:
      name: namespace
      in: query
      description: The namespace of manifests that name none.
      schema: {type: string, default: default}
    explain:
      name: explain
      in: query
      description: Adds every node's verdict for the first replica that does not fit, or else for the first replica.
      schema: {type: boolean, default: false}
    maxReplicas:
      name: maxReplicas
      in: query
      description: Adds the highest number of replicas that fits, and why one more does not.
      schema: {type: boolean, default: false}
    limit:
      name: limit
      in: query
      description: The maximum number of items. Without it, all are sent.
      schema: {type: integer, minimum: 1}
    continue:
      name: continue
      in: query
      description: The `continue` token of the previous page.
      schema: {type: string}
  headers:
    source:
      description: Where the cluster comes from.
      schema: {type: string, enum: [cluster, snapshot, sample]}
    unknownVersion:
      description: The cluster's Kubernetes version, only if Plimsoll has no rules for it.
      schema: {type: string}
    stale:
      description: Sent only while a watch is broken, with the age of the data.
      schema: {type: integer}
  responses:
    gate:
      description: The gate's report, in the form that Accept asks for.
      content:
        application/json: {schema: {$ref: "#/components/schemas/GateReport"}}
        text/plain: {schema: {type: string}}
        application/xml: {schema: {type: string}}
        application/sarif+json: {schema: {type: object}}
    problem:
      description: >-
        400 unreadable or invalid, 401 or 403 no access, 404 not found, 409 the pod is not Pending, 413 too large,
        422 Kubernetes would refuse it, 429 too many requests at once, 503 no data yet, the token could not be
        checked, the time budget ran out, or the heap is full. The `code` of a 503 is `NotSynced`, `OutOfTime` or
        `HeapFull`, and is absent if the token could not be checked.
      content:
        application/problem+json:
          schema:
            type: object
            properties: {type: {type: string}, title: {type: string}, status: {type: integer}, detail: {type: string},
                code: {type: string}}
          example: {type: "about:blank", title: Not Found, status: 404, detail: There is no node named "web-1".}
  schemas:
    GateNote:
      type: object
      properties:
        message: {type: string}
        location:
          type: object
          properties:
            line: {type: integer, description: "Counted from 1, in the file if there is one, and otherwise in the request's body."}
            file: {type: string, description: "Present if the body names its files, with lines of the form `--- # File: PATH`."}
            template: {type: string, description: "The chart's file, from Helm's `# Source:` comment."}
    GateReport:
      type: object
      properties:
        verdict: {type: string, enum: [Pass, Fail, Unknown]}
        source: {type: string, enum: [cluster, snapshot, sample]}
        skipped: {type: array, items: {type: string}}
        checks:
          type: array
          items:
            type: object
            properties:
              name: {type: string, enum: [source, readyNodes, zones, freeCapacity, fit, findings, survive, apply, admission]}
              verdict: {type: string, enum: [Pass, Fail, Unknown]}
              message: {type: string}
              details: {type: array, items: {type: string}}
              causes: {type: array, items: {$ref: "#/components/schemas/GateNote"}}
              preexisting: {type: boolean, description: "The check fails without the manifests too."}
        warnings: {type: array, items: {$ref: "#/components/schemas/GateNote"}}
        notChecked: {type: array, items: {$ref: "#/components/schemas/GateNote"}}
        skippedObjects:
          type: array
          items: {type: object, properties: {kind: {type: string}, name: {type: string}, reason: {type: string}}}
    Quantity:
      type: [string, number]
      description: A Kubernetes quantity, such as 250m, 16Gi or 4.
    KubeletConfig:
      type: [object, string]
      description: >-
        A KubeletConfiguration, a /configz reply, or a file of k3s, RKE2, Talos, kubeadm, EKS or OpenShift, as an object
        or as the file's text. Left out, it is an empty file.
    KubeletFlags:
      type: [string, array]
      items: {type: string}
      description: The kubelet's flags as pasted text, or as a list of arguments.
  requestBodies:
    changes:
      description: YAML or JSON, whatever the Content-Type. At least one of the lists must have an entry.
      required: true
      content:
        application/json:
          schema:
            type: object
            additionalProperties: false
            properties:
              loseNodes: {type: array, items: {type: string}}
              loseZones: {type: array, items: {type: string}}
              drainNodes: {type: array, items: {type: string}}
              addNodes:
                type: array
                items:
                  type: object
                  description: Needs `like`, or `allocatable` with `cpu` and `memory`. The other fields change the copy.
                  properties:
                    like: {type: string}
                    count: {type: integer, minimum: 1, default: 1}
                    allocatable: {type: object, additionalProperties: {oneOf: [{type: string}, {type: number}]}}
                    labels: {type: object, additionalProperties: {type: string}}
                    taints:
                      type: array
                      items:
                        type: object
                        required: [key, effect]
                        properties:
                          key: {type: string}
                          value: {type: string}
                          effect: {type: string, enum: [NoSchedule, PreferNoSchedule, NoExecute]}
              manifests:
                description: Applied before any node is lost or drained. The text of a file, or a list of objects.
                oneOf: [{type: string}, {type: array, items: {type: object}}]
              namespace: {type: string, description: For the manifests that name none.}
              reconfigure:
                type: array
                items:
                  type: object
                  properties:
                    labelSelector: {type: string}
                    kubeletConfig: {$ref: "#/components/schemas/KubeletConfig"}
                    flags: {$ref: "#/components/schemas/KubeletFlags"}
              autoscale: {type: boolean, default: false}
              nodesDeleted: {type: boolean, default: false}
              outOfService: {type: boolean, default: false}
          example:
            loseNodes: [general-a1, db-a1]
    upgrade:
      description: YAML or JSON, whatever the Content-Type. It must have `pool` or `labelSelector`.
      required: true
      content:
        application/json:
          schema:
            type: object
            additionalProperties: false
            properties:
              pool: {type: string}
              labelSelector: {type: string}
              maxSurge:
                description: The new nodes that a wave adds before its drain. A count or a percentage, 1 by default.
                oneOf: [{type: integer, minimum: 0}, {type: string}]
              maxUnavailable:
                description: How many more nodes than that a wave drains. A count or a percentage, 0 by default.
                oneOf: [{type: integer, minimum: 0}, {type: string}]
          example:
            pool: db
    consolidation:
      description: YAML or JSON, whatever the Content-Type. With `{}`, every node is tried.
      required: true
      content:
        application/json:
          schema:
            type: object
            additionalProperties: false
            properties:
              pool: {type: string}
              labelSelector: {type: string}
          example:
            pool: batch
    allocatable:
      description: YAML or JSON, whatever the Content-Type.
      required: true
      content:
        application/json:
          schema:
            type: object
            required: [capacity]
            properties:
              capacity: {type: object, additionalProperties: {$ref: "#/components/schemas/Quantity"}}
              kubeletConfig: {$ref: "#/components/schemas/KubeletConfig"}
              flags: {$ref: "#/components/schemas/KubeletFlags"}
              configFile: {type: boolean, default: true, description: False for a kubelet that runs with no config file.}
              kubeletVersion: {type: string, description: "Such as v1.32. Left out, the rules of 1.34 apply."}
              instanceType: {type: string, description: "For EKS's files: the EC2 instance type."}
              eniMaxPods: {type: integer, description: "For EKS's files: how many pods the network interfaces allow."}
          example:
            capacity: {cpu: 4, memory: "16Gi"}
            kubeletConfig: {systemReserved: {cpu: "500m", memory: "1Gi"}}
            flags: "--kube-reserved=cpu=200m,memory=512Mi"
    swap:
      description: YAML or JSON, whatever the Content-Type.
      required: true
      content:
        application/json:
          schema:
            type: object
            required: [nodeMemory, nodeSwap, pod]
            properties:
              nodeMemory: {$ref: "#/components/schemas/Quantity"}
              nodeSwap: {$ref: "#/components/schemas/Quantity"}
              pod: {type: [object, string], description: A Pod or a workload with a pod template.}
              kubeletConfig: {$ref: "#/components/schemas/KubeletConfig"}
              flags: {$ref: "#/components/schemas/KubeletFlags"}
              configFile: {type: boolean, default: true, description: False for a kubelet that runs with no config file.}
              kubeletVersion: {type: string, description: "Such as v1.32. Left out, the rules of 1.34 apply."}
          example:
            nodeMemory: "16Gi"
            nodeSwap: "4Gi"
            kubeletConfig: {failSwapOn: false, memorySwap: {swapBehavior: LimitedSwap}}
            pod: {kind: Pod, spec: {containers: [{name: app, resources: {requests: {memory: "2Gi"}}}]}}
    manifests:
      description: As they would go to `kubectl apply`, in YAML or JSON, whatever the Content-Type.
      required: true
      content:
        application/json:
          schema: {type: object, description: 'One manifest, a List, or several documents.'}
          example:
            apiVersion: apps/v1
            kind: Deployment
            metadata: {name: search}
            spec:
              selector:
                matchLabels: {app: search}
              template:
                metadata:
                  labels: {app: search}
                spec:
                  containers:
                  - name: search
                    image: example/search:2.0
                    resources:
                      requests: {cpu: 4, memory: 16Gi}
