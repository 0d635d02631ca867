# The kubelet settings of the sample's pools, declared as an operator would. The control plane's are left unknown.
general:
  selector: karpenter.sh/nodepool=general
  config:
    kubeReserved: {cpu: 200m, memory: 1Gi, ephemeral-storage: 5Gi, pid: "1000"}
    systemReserved: {cpu: 500m, memory: 512Mi}
    evictionHard: {memory.available: 500Mi, nodefs.available: 10%}
    shutdownGracePeriod: 45s
    shutdownGracePeriodCriticalPods: 15s
batch:
  selector: karpenter.sh/nodepool=batch
  config:
    failSwapOn: false
    memorySwap: {swapBehavior: LimitedSwap}
  flags: --kube-reserved=cpu=500m,memory=2Gi --max-pods=60
db:
  selector: karpenter.sh/nodepool=db
  config:
    reservedSystemCPUs: 0-1
    systemReserved: {memory: 4Gi}
    cpuManagerPolicy: static
    topologyManagerPolicy: single-numa-node
gpu:
  selector: karpenter.sh/nodepool=gpu
  flags: --kube-reserved=cpu=1,memory=8Gi
edge:
  selector: karpenter.sh/nodepool=edge
  flags: --kube-reserved=cpu=200m,memory=1Gi
