# Objects that between them give every field that Plimsoll reads a value that shows. See every-pod-field.yaml for pods.
# A snapshot must not contain the word hunter2.
apiVersion: v1
kind: Node
metadata:
  name: worker
  uid: n1
  resourceVersion: "7"
  creationTimestamp: "2026-01-02T03:04:05Z"
  deletionTimestamp: "2026-01-02T04:04:05Z"
  labels: {topology.kubernetes.io/zone: a}
  annotations:
    plimsoll/ignore: NoSwap
    plimsoll/bootstrapped: gpu
    karpenter.sh/do-not-disrupt: "true"
    cluster-autoscaler.kubernetes.io/scale-down-disabled: "true"
    plimsoll/rule-taints: "a:NoSchedule"
    readiness.k8s.io/bootstrap-completed-cni: "true"
    example.test/token: hunter2
  managedFields: [{manager: hunter2}]
spec:
  unschedulable: true
  podCIDR: 10.1.0.0/24
  podCIDRs: [10.1.0.0/24, "fd00::/64"]
  providerID: hunter2
  taints: [{key: a, value: b, effect: NoExecute, timeAdded: "2026-01-02T03:05:00Z"}]
status:
  capacity: {cpu: "4"}
  allocatable: {cpu: "3"}
  conditions:
    - {type: Ready, status: "True", reason: KubeletReady, message: ready, lastHeartbeatTime: "2026-01-02T03:07:00Z",
       lastTransitionTime: "2026-01-02T03:06:00Z"}
  addresses: [{type: Hostname, address: worker}]
  daemonEndpoints: {kubeletEndpoint: {Port: 10250}}
  images: [{names: ["shop:1"], sizeBytes: 1000}]
  nodeInfo: {kubeletVersion: v1.34.3, containerRuntimeVersion: c, kernelVersion: k, osImage: o, operatingSystem: linux,
             architecture: arm64, bootID: b, machineID: hunter2, swap: {capacity: 1024}}
---
apiVersion: v1
kind: Pod
metadata:
  name: secretive
  annotations: &applied {kubectl.kubernetes.io/last-applied-configuration: '{"password": "hunter2"}', plimsoll/ignore: NoProbe}
spec:
  volumes:
    - {name: a, secret: {secretName: hunter2}}
    - {name: b, csi: {driver: d, volumeAttributes: {password: hunter2}}}
    - {name: c, iscsi: {iqn: hunter2}}
  ephemeralContainers: [{name: debug, command: [hunter2]}]
  initContainers:
    - &container
      name: first
      image: shop:1
      command: [hunter2]
      args: [hunter2]
      env: [{name: PASSWORD, value: hunter2}]
  containers:
    - <<: *container
      name: same-command
      livenessProbe: {exec: {command: [check, hunter2]}}
      readinessProbe: {exec: {command: [check, hunter2]}}
      lifecycle:
        postStart: {httpGet: {port: 80, path: /hunter2}}
        preStop: {exec: {command: [sh, -c, "leave hunter2; sleep 2m"]}}
    - name: other-command
      livenessProbe: {exec: {command: [live, hunter2]}}
      readinessProbe: {exec: {command: [ready, hunter2]}}
    - name: other-query
      startupProbe: {httpGet: {port: 80, httpHeaders: [{name: Authorization, value: hunter2}]}}
      livenessProbe: {httpGet: {port: 80, path: "/up?token=hunter2"}}
      readinessProbe: {httpGet: {port: 80, path: "/up?token=hunter2&deep"}}
status:
  message: 'Get "http://shop/up?token=hunter2": refused'
  conditions:
    - {type: PodReadyToStartContainers, status: "False", message: hunter2}
    - {type: PodResizePending, status: "True", reason: Infeasible}
    - {type: DisruptionTarget, status: "True", reason: EvictionByEvictionAPI, message: "Eviction API: evicting",
       lastTransitionTime: "2026-01-02T03:04:05Z"}
  containerStatuses:
    - name: same-command
      resources: {requests: {cpu: 1}}
      state: {waiting: {reason: PostStartHookError, message: "Exec lifecycle hook ([leave hunter2]) failed"}}
      lastState: {terminated: {exitCode: 1, reason: Error, message: hunter2}}
    - name: other-command
      state: {terminated: {exitCode: 128, reason: StartError, message: 'exec: "run hunter2": not found'}}
---
apiVersion: coordination.k8s.io/v1
kind: Lease
metadata: {name: worker, namespace: kube-node-lease, ownerReferences: [{kind: Node, name: worker, uid: n1}]}
spec: {renewTime: "2026-01-02T03:07:00.123456Z"}
---
{apiVersion: v1, kind: Namespace, metadata: {name: shop, labels: {team: a}}, status: {phase: Terminating}}
---
{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: low}, value: -1, globalDefault: true, preemptionPolicy: Never}
---
apiVersion: node.k8s.io/v1
kind: RuntimeClass
metadata: {name: sandbox}
handler: runsc
overhead: {podFixed: {cpu: 100m}}
scheduling: {nodeSelector: {sandbox: "true"}, tolerations: [{operator: Exists}]}
---
apiVersion: v1
kind: LimitRange
metadata: {name: limits}
spec:
  limits: [{type: Container, min: {cpu: 1}, max: {cpu: 4}, default: {cpu: 3}, defaultRequest: {cpu: 2}, maxLimitRequestRatio: {cpu: 2}}]
---
apiVersion: v1
kind: ResourceQuota
metadata: {name: quota}
spec:
  hard: {pods: "5"}
  scopes: [NotTerminating]
  scopeSelector: {matchExpressions: [{scopeName: PriorityClass, operator: In, values: [low]}]}
status: {used: {pods: "2"}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: annotated
  annotations:
    volume.beta.kubernetes.io/storage-class: old
    pv.kubernetes.io/bind-completed: "yes"
    volume.kubernetes.io/selected-node: worker
spec: {volumeName: disk, accessModes: [ReadWriteMany], volumeMode: Block, resources: {requests: {storage: 1Gi}},
       selector: &selector {matchLabels: {app: shop}}}
---
{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: lost}, spec: {storageClassName: fast}, status: {phase: Lost}}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: disk, labels: {app: shop}}
spec:
  storageClassName: fast
  accessModes: [ReadWriteMany]
  capacity: {storage: 2Gi}
  volumeMode: Block
  claimRef: {namespace: default, name: annotated}
  nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: zone, operator: Exists}]}]}}
  csi: {driver: disk.test, volumeHandle: one, volumeAttributes: {password: hunter2}}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: released, annotations: {volume.beta.kubernetes.io/storage-class: old}}
spec: {azureDisk: {diskURI: hunter2}}
status: {phase: Released}
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: fast, creationTimestamp: "2026-01-02T03:04:05Z", annotations: {storageclass.kubernetes.io/is-default-class: "true"}}
provisioner: disk.test
parameters: {password: hunter2}
volumeBindingMode: WaitForFirstConsumer
allowVolumeExpansion: true
allowedTopologies: [{matchLabelExpressions: [{key: zone, values: [a]}]}]
---
{apiVersion: storage.k8s.io/v1, kind: CSINode, metadata: {name: worker}, spec: {drivers: [{name: disk.test, allocatable: {count: 3}}]}}
---
{apiVersion: storage.k8s.io/v1, kind: CSIDriver, metadata: {name: disk.test}, spec: {storageCapacity: true, attachRequired: false}}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: shop, annotations: *applied}
spec: {selector: *selector, minAvailable: 50%, maxUnavailable: 1, unhealthyPodEvictionPolicy: AlwaysAllow}
status: {disruptionsAllowed: 1, desiredHealthy: 5, currentHealthy: 2, disruptedPods: {a: "2026-01-02T03:04:05Z"}}
---
apiVersion: v1
kind: Service
metadata: {name: shop}
spec: {type: LoadBalancer, selector: {app: shop}, clusterIP: 10.96.0.9, allocateLoadBalancerNodePorts: false,
       ports: [{port: 80, nodePort: 30080}, {port: 81}]}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: shop
  annotations:
    plimsoll/ignore: NoProbe
    kubectl.kubernetes.io/last-applied-configuration: >
      {"spec": {"selector": {"matchLabels": {"app": "shop"}},
      "template": {"spec": {"containers": [{"name": "first", "args": ["hunter2"]}]}}}}
spec: &replicated
  replicas: 3
  selector: *selector
  template: &template
    metadata: {labels: {app: shop}, annotations: {kubectl.kubernetes.io/restartedAt: "2026-01-02T03:04:05Z", a: hunter2}}
    spec: {hostNetwork: true, nodeSelector: {disk: ssd}, containers: [*container]}
status: {replicas: 4, updatedReplicas: 4}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: stuck
  generation: 3
  annotations: {kubectl.kubernetes.io/last-applied-configuration: '{"spec":{"paused":true}}'}
spec: {<<: *replicated, paused: true, strategy: {type: RollingUpdate, rollingUpdate: {maxSurge: 0, maxUnavailable: 50%}}}
status:
  observedGeneration: 2
  conditions:
    - {type: Progressing, status: "False", reason: ProgressDeadlineExceeded, lastTransitionTime: "2026-01-02T03:04:05Z"}
    - {type: ReplicaFailure, status: "True", reason: FailedCreate, message: 'Post "https://hook/pods?token=hunter2": EOF'}
---
apiVersion: argoproj.io/v1alpha1
kind: Rollout
metadata: {name: routed}
spec:
  <<: *replicated
  paused: true
  strategy: {canary: {trafficRouting: {nginx: {}}, steps: [{analysis: {args: [{name: token, value: hunter2}]}}]}}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: staged}
spec: {<<: *replicated, updateStrategy: {rollingUpdate: {partition: 2}}}
status: {updateRevision: staged-7d9}
---
apiVersion: apps/v1
kind: ReplicaSet
metadata: {name: shop-1, ownerReferences: [{kind: Deployment, name: shop, controller: true}]}
spec: *replicated
---
{apiVersion: apps/v1, kind: ReplicaSet, metadata: {name: alone}, spec: *replicated}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: db}
spec: {<<: *replicated, serviceName: db, ordinals: {start: 2}, volumeClaimTemplates: [{metadata: {name: data}}]}
status: {replicas: 3, updatedReplicas: 1}
---
{apiVersion: v1, kind: ReplicationController, metadata: {name: old}, spec: {selector: {app: shop}, template: *template}}
---
{apiVersion: argoproj.io/v1alpha1, kind: Rollout, metadata: {name: canary}, spec: *replicated}
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: agent, annotations: *applied}
spec: {selector: *selector, template: *template}
status: {desiredNumberScheduled: 3, currentNumberScheduled: 2, updatedNumberScheduled: 1}
---
apiVersion: batch/v1
kind: Job
metadata: {name: migrate}
spec: {completions: 2, template: *template}
status: {conditions: [{type: Failed, status: "True", message: hunter2}]}
---
apiVersion: batch/v1
kind: Job
metadata: {name: nightly-1, ownerReferences: [{kind: CronJob, name: nightly, controller: true}]}
spec:
  template: *template
  parallelism: 3
  suspend: true
  backoffLimit: 4
  backoffLimitPerIndex: 0
  podReplacementPolicy: Failed
  podFailurePolicy: {rules: [{action: Ignore, onPodConditions: [{type: DisruptionTarget}]}]}
status: {failed: 1, succeeded: 2, uncountedTerminatedPods: {failed: [0b1f], succeeded: [0c2a]}}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: shop}
spec: {scaleTargetRef: {kind: Deployment, name: shop}, minReplicas: 2, maxReplicas: 9}
---
apiVersion: readiness.node.x-k8s.io/v1alpha1
kind: NodeReadinessRule
metadata: {name: cni, uid: r1}
spec:
  nodeSelector: *selector
  conditions: [{type: CNIReady, requiredStatus: "True", defaultStatus: "False"}]
  conditionPolicy: anyOf
  enforcementMode: bootstrap-only
  taint: {key: readiness.k8s.io/cni, effect: NoSchedule}
  dryRun: true
---
apiVersion: karpenter.sh/v1
kind: NodePool
metadata: {name: batch, deletionTimestamp: "2026-01-02T04:04:05Z", annotations: {plimsoll/ignore: NodePoolNearLimit}}
spec:
  weight: 20
  replicas: 2
  limits: {cpu: "16"}
  disruption:
    consolidationPolicy: WhenEmpty
    consolidateAfter: Never
    budgets: [{nodes: "0", reasons: [Underutilized], schedule: "0 8 * * 1-5", duration: 9h}]
  template:
    metadata: {labels: {team: reports}, annotations: {token: hunter2}}
    spec:
      taints: [{key: batch, effect: NoSchedule}]
      requirements: [{key: karpenter.k8s.aws/instance-cpu, operator: Lte, values: ["16"], minValues: 2}]
status:
  resources: {cpu: "4", nodes: "1"}
  conditions: [{type: Ready, status: "False", reason: NodeClassNotReady, message: no subnets}]
---
apiVersion: topology.node.k8s.io/v1alpha2
kind: NodeResourceTopology
metadata: {name: worker}
topologyPolicies: [RestrictedPodLevel]
attributes: [{name: topologyManagerPolicy, value: single-numa-node}, {name: other, value: hunter2}]
zones:
  - name: node-0
    type: Node
    attributes: [{name: other, value: hunter2}]
    costs: [{name: node-0, value: 10}]
    resources: [{name: cpu, capacity: "4", allocatable: "3", available: "1"}]
---
apiVersion: karpenter.sh/v1
kind: NodeClaim
metadata: {name: batch-q7x2m, labels: {karpenter.sh/nodepool: batch}}
status:
  nodeName: worker
  providerID: hunter2
  capacity: {cpu: "4"}
  allocatable: {cpu: 3920m}
  conditions: [{type: Initialized, status: "True", message: hunter2}]
---
apiVersion: v1
kind: ConfigMap
metadata: {name: cluster-autoscaler-status, namespace: kube-system}
data:
  other: hunter2
  status: "{clusterWide: {health: {status: Healthy}}, nodeGroups: [{name: web, health: {maxSize: 6}}]}"
---
apiVersion: resource.k8s.io/v1
kind: DeviceClass
metadata: {name: gpu, creationTimestamp: "2026-01-02T03:04:05Z"}
spec:
  extendedResourceName: example.test/gpu
  selectors: [{cel: {expression: "device.driver == 'gpu.example.test'"}}]
  config: [{opaque: {driver: gpu.example.test, parameters: {key: hunter2}}}]
---
apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata: {name: rack-1}
spec:
  driver: gpu.example.test
  pool: {name: rack-1, generation: 3, resourceSliceCount: 2}
  nodeSelector: {nodeSelectorTerms: [{matchExpressions: [{key: rack, operator: In, values: ["1"]}]}]}
  devices:
    - name: gpu-0
      attributes: {index: {int: 0}, ecc: {bool: true}, bus.example.test/root: {string: a}, firmware: {version: 1.2.3-rc.1}}
      capacity: {memory: {value: 80Gi}}
      taints: [{key: hot, effect: NoSchedule}]
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaim
metadata: {name: train-gpu, ownerReferences: [{kind: Pod, name: train, controller: true}]}
spec:
  devices:
    requests:
      - {name: watch, exactly: {deviceClassName: gpu, allocationMode: All, adminAccess: true}}
      - name: gpus
        firstAvailable:
          - {name: two, deviceClassName: gpu, count: 2, selectors: [{cel: {expression: "true"}}]}
          - {name: part, deviceClassName: gpu, capacity: {requests: {memory: 1Gi}}}
    constraints: [{matchAttribute: bus.example.test/root, requests: [gpus/two]}]
    config: [{opaque: {driver: gpu.example.test, parameters: {key: hunter2}}}]
status:
  allocation:
    devices:
      results: [{request: watch, driver: gpu.example.test, pool: rack-1, device: gpu-0, adminAccess: true}]
      config: [{opaque: {driver: gpu.example.test, parameters: {key: hunter2}}}]
    nodeSelector: {nodeSelectorTerms: [{matchFields: [{key: metadata.name, operator: In, values: [a]}]}]}
  reservedFor: [{resource: pods, name: train, uid: p2}]
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: {name: gpu}
spec:
  metadata: {annotations: {key: hunter2}}
  spec: {devices: {requests: [{name: gpu, exactly: {deviceClassName: gpu}}]}}
---
{apiVersion: v1, kind: ServiceAccount, metadata: {name: shop}, secrets: [{name: hunter2}]}
---
apiVersion: v1
kind: Event
metadata: {name: e, namespace: default, annotations: {a: hunter2}}
involvedObject: {kind: Pod, namespace: default, name: secretive, uid: p1, fieldPath: "spec.initContainers{first}"}
type: Warning
reason: Unhealthy
message: 'Liveness probe failed: command "check hunter2" timed out'
source: {component: kubelet}
eventTime: "2026-01-02T03:04:05.123456Z"
series: {count: 4, lastObservedTime: "2026-01-02T03:09:05.123456Z"}
