# Pods that between them give every field that Plimsoll reads a value that shows. They need not be valid.
kind: Pod
metadata:
  name: everything
  uid: 0b1f
  creationTimestamp: "2026-01-02T03:04:05Z"
  deletionTimestamp: "2026-01-02T04:04:05Z"
  labels: {app: shop, empty: ""}
  annotations: {plimsoll/ignore: "NoProbe, NoRequests", kubernetes.io/config.source: file, other: text,
                karpenter.sh/do-not-disrupt: 1h30m, cluster-autoscaler.kubernetes.io/safe-to-evict: "false",
                cluster-autoscaler.kubernetes.io/safe-to-evict-local-volumes: cache}
  finalizers: [example.test/hold]
  ownerReferences:
    - {apiVersion: v1, kind: ConfigMap, name: bystander, uid: a}
    - {apiVersion: apps/v1, kind: ReplicaSet, name: shop-1, uid: b, controller: true}
spec:
  nodeName: worker
  hostNetwork: true
  restartPolicy: OnFailure
  terminationGracePeriodSeconds: 0
  activeDeadlineSeconds: 600
  schedulerName: other
  priorityClassName: low
  priority: -7
  preemptionPolicy: Never
  nodeSelector: {disk: ssd}
  overhead: {cpu: 10m}
  resources: {requests: {memory: 3Gi}, limits: {cpu: 4, memory: 4Gi}}
  schedulingGates: [{name: example.test/gate}]
  resourceClaims: [{name: gpu, resourceClaimName: gpu}, {name: nic, resourceClaimTemplateName: nic}]
  tolerations:
    - {key: a, operator: Equal, value: b, effect: NoExecute, tolerationSeconds: 0}
    - {operator: Exists}
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms:
          - &nodes
            matchExpressions: [{key: zone, operator: In, values: [a, ""]}]
            matchFields: [{key: metadata.name, operator: NotIn, values: [other]}]
      preferredDuringSchedulingIgnoredDuringExecution: [{weight: 3, preference: *nodes}]
    podAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        - &pods
          labelSelector: &selector {matchLabels: {app: db}, matchExpressions: [{key: tier, operator: Exists}]}
          namespaces: [data]
          namespaceSelector: {}
          topologyKey: zone
          matchLabelKeys: [version]
          mismatchLabelKeys: [tenant]
    podAntiAffinity:
      preferredDuringSchedulingIgnoredDuringExecution: [{weight: 9, podAffinityTerm: *pods}]
  topologySpreadConstraints:
    - {maxSkew: 2, topologyKey: zone, whenUnsatisfiable: DoNotSchedule, labelSelector: *selector, minDomains: 3,
       nodeAffinityPolicy: Ignore, nodeTaintsPolicy: Honor, matchLabelKeys: [version]}
  volumes:
    - {name: data, persistentVolumeClaim: {claimName: data}}
    - {name: cache, emptyDir: {}}
    - {name: spool, emptyDir: {}}
    - {name: shared-memory, emptyDir: {medium: Memory}}
    - name: scratch
      ephemeral:
        volumeClaimTemplate:
          spec: {accessModes: [ReadWriteOncePod], resources: {requests: {storage: 5Gi}}, selector: *selector,
                 storageClassName: "", volumeMode: Block}
    - name: old
      ephemeral:
        volumeClaimTemplate: {metadata: {annotations: {volume.beta.kubernetes.io/storage-class: slow}}, spec: {}}
  initContainers:
    - {name: prepare, image: prepare, resources: {requests: {cpu: 3}}}
    - name: proxy
      image: proxy
      restartPolicy: Always
      ports: [{name: metrics, containerPort: 9090}]
      startupProbe: {grpc: {port: 9000}, initialDelaySeconds: 1, timeoutSeconds: 2, periodSeconds: 3,
                     failureThreshold: 4, terminationGracePeriodSeconds: 5}
      livenessProbe: {grpc: {port: 9000, service: live}}
      readinessProbe: {grpc: {port: 9000, service: ready}}
      lifecycle: {postStart: {httpGet: {path: /warm, port: 80}}, preStop: {sleep: {seconds: 7}}}
  containers:
    - name: named-port
      image: shop:1
      resources: {requests: {cpu: 1500m, example.test/gpu: 1}, limits: {memory: 1Gi}}
      ports: [{name: web, containerPort: 80, hostPort: 8080, hostIP: 10.0.0.1, protocol: UDP}]
      livenessProbe: {httpGet: {path: /up, port: web}}
      readinessProbe: {httpGet: {path: /up, port: 80}}
      lifecycle: {preStop: {exec: {command: [sh, -c, sleep 12]}}}
    - name: other-header
      livenessProbe: {httpGet: {port: 80, httpHeaders: [{name: a, value: b}]}}
      readinessProbe: {httpGet: {port: 80, httpHeaders: [{name: a, value: c}]}}
    - name: other-header-name
      livenessProbe: {httpGet: {port: 80, httpHeaders: [{name: a, value: b}]}}
      readinessProbe: {httpGet: {port: 80, httpHeaders: [{name: c, value: b}]}}
    - name: other-host
      livenessProbe: {httpGet: {port: 80, host: a}}
      readinessProbe: {httpGet: {port: 80, host: b}}
    - name: other-socket
      livenessProbe: {tcpSocket: {port: 80, host: a}}
      readinessProbe: {tcpSocket: {port: 80, host: b}}
status:
  resourceClaimStatuses: [{name: nic, resourceClaimName: nic-x7k2p}]
  phase: Running
  reason: Evicted
  message: "ディスク full 💥"
  qosClass: Guaranteed
  nominatedNodeName: next
  startTime: "1970-01-01T00:00:00Z"
  conditions:
    - {type: Ready, status: "False", reason: ReadinessGatesNotReady, message: gate, lastTransitionTime: "2026-01-02T03:05:00Z"}
    - {type: PodScheduled, status: "False", reason: Unschedulable, message: full}
  initContainerStatuses:
    - name: prepare
      state: {terminated: {exitCode: -1, reason: StartError, message: failed, startedAt: "2026-01-02T03:04:06Z",
                           finishedAt: "2026-01-02T03:04:07Z"}}
    - {name: proxy, ready: true, started: false, restartCount: 2, state: {running: {startedAt: "2026-01-02T03:04:08Z"}}}
  containerStatuses:
    - name: named-port
      state: {waiting: {reason: CrashLoopBackOff, message: back-off}}
      lastState: {terminated: {exitCode: 137, reason: OOMKilled}}
      allocatedResources: {cpu: 2}
      resources: {requests: {memory: 2Gi}}
    - {name: other-host, state: {waiting: {}}}
---
kind: Pod
metadata: {name: mirror, annotations: {kubernetes.io/config.mirror: ""}}
spec: {containers: [{name: app}]}
---
kind: Pod
metadata:
  name: security
  annotations: {container.apparmor.security.beta.kubernetes.io/a: unconfined, seccomp.security.alpha.kubernetes.io/pod: unconfined}
spec:
  serviceAccountName: runner
  runtimeClassName: sandbox
  hostPID: true
  hostIPC: true
  hostUsers: false
  os: {name: windows}
  securityContext:
    runAsUser: 0
    runAsNonRoot: false
    seLinuxOptions: {user: u, role: r, type: spc_t}
    windowsOptions: {hostProcess: true}
    seccompProfile: {type: Unconfined}
    appArmorProfile: {type: RuntimeDefault}
    sysctls: [{name: kernel.msgmax, value: "1"}]
  containers:
    - name: a
      livenessProbe: {httpGet: {host: other.example.test, port: 80}}
      lifecycle: {preStop: {httpGet: {host: other.example.test, port: 80}}}
      securityContext:
        runAsUser: 0
        runAsNonRoot: true
        privileged: true
        allowPrivilegeEscalation: false
        procMount: Unmasked
        capabilities: {add: [NET_ADMIN], drop: [ALL]}
        seLinuxOptions: {user: u, role: r, type: container_t}
        windowsOptions: {hostProcess: true}
        seccompProfile: {type: Localhost}
        appArmorProfile: {type: Unconfined}
  volumes:
    - {name: v5, gitRepo: {}}
    - {name: v9, glusterfs: {}}
    - {name: v12, flexVolume: {}}
    - {name: v14, cephfs: {}}
    - {name: v15, flocker: {}}
    - {name: v17, fc: {}}
    - {name: v18, azureFile: {}}
    - {name: v21, quobyte: {}}
    - {name: v23, photonPersistentDisk: {}}
    - {name: v25, scaleIO: {}}
    - {name: v27, storageos: {}}
