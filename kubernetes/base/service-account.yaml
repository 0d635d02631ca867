# Plimsoll's own permissions. It can write nothing unless the Kustomize component "enforce" is added.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: plimsoll
  namespace: plimsoll
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: plimsoll
rules:
  - apiGroups: [""]
    resources: [nodes, pods, namespaces]
    verbs: [list, watch]
  # For placements: the defaults and quotas that admission applies, volumes, and the workloads that already run.
  - apiGroups: [""]
    resources: [limitranges, resourcequotas, persistentvolumeclaims, persistentvolumes, services]
    verbs: [list, watch]
  - apiGroups: [apps]
    resources: [deployments, replicasets, statefulsets]
    verbs: [list, watch]
  - apiGroups: [autoscaling]
    resources: [horizontalpodautoscalers]
    verbs: [list, watch]
  - apiGroups: [node.k8s.io]
    resources: [runtimeclasses]
    verbs: [list, watch]
  - apiGroups: [policy]
    resources: [poddisruptionbudgets]
    verbs: [list, watch]
  - apiGroups: [scheduling.k8s.io]
    resources: [priorityclasses]
    verbs: [list, watch]
  - apiGroups: [storage.k8s.io]
    resources: [storageclasses, csinodes, csidrivers]
    verbs: [list, watch]
  # For the devices that pods claim through Dynamic Resource Allocation.
  - apiGroups: [resource.k8s.io]
    resources: [deviceclasses, resourceslices, resourceclaims, resourceclaimtemplates]
    verbs: [list, watch]
  # For the gate: whether a pod's ServiceAccount exists, and whether a manifest changes a running workload.
  - apiGroups: [""]
    resources: [serviceaccounts, replicationcontrollers]
    verbs: [list, watch]
  - apiGroups: [argoproj.io]
    resources: [rollouts]
    verbs: [list, watch]
  # To tell which CronJob a pod belongs to, and whether a manifest changes an existing Job.
  - apiGroups: [batch]
    resources: [jobs]
    verbs: [list, watch]
  # For readiness rules.
  - apiGroups: [apps]
    resources: [daemonsets]
    verbs: [list, watch]
  - apiGroups: [readiness.node.x-k8s.io]
    resources: [nodereadinessrules]
    verbs: [list, watch]
  # For whether Karpenter would add or remove a node.
  - apiGroups: [karpenter.sh]
    resources: [nodepools, nodeclaims]
    verbs: [list, watch]
  # For whether a kubelet can align a pod on its NUMA nodes.
  - apiGroups: [topology.node.k8s.io]
    resources: [noderesourcetopologies]
    verbs: [list, watch]
  # For the usage of CPU and memory, where the kubelets cannot be asked.
  - apiGroups: [metrics.k8s.io]
    resources: [nodes, pods]
    verbs: [get]
  # For diagnoses. Events are listed on demand, and never watched.
  - apiGroups: [""]
    resources: [events]
    verbs: [list]
  # To check callers' tokens. Creating a review stores nothing in the cluster.
  - apiGroups: [authentication.k8s.io]
    resources: [tokenreviews]
    verbs: [create]
  - apiGroups: [authorization.k8s.io]
    resources: [subjectaccessreviews]
    verbs: [create]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: plimsoll
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: plimsoll
subjects:
  - kind: ServiceAccount
    name: plimsoll
    namespace: plimsoll
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: plimsoll
  namespace: kube-node-lease
rules:
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    verbs: [list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: plimsoll
  namespace: kube-node-lease
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: plimsoll
subjects:
  - kind: ServiceAccount
    name: plimsoll
    namespace: plimsoll
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: plimsoll-autoscaler-status
  namespace: kube-system
rules:
  # The sizes and limits of cluster-autoscaler's node groups. No other ConfigMap can be read.
  - apiGroups: [""]
    resources: [configmaps]
    resourceNames: [cluster-autoscaler-status]
    verbs: [list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: plimsoll-autoscaler-status
  namespace: kube-system
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: plimsoll-autoscaler-status
subjects:
  - kind: ServiceAccount
    name: plimsoll
    namespace: plimsoll
