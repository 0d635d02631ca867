config:
  kubeReserved: {cpu: 200m, memory: 1Gi, pid: "1000"}
  evictionHard: {memory.available: 500Mi, nodefs.available: 10%}
  shutdownGracePeriod: 1m30s
  failSwapOn: false
  memorySwap: {swapBehavior: LimitedSwap}
flags: >-
  --system-reserved=cpu=1,memory=1Gi --eviction-soft 'memory.available<7.5%'
  --eviction-soft-grace-period="memory.available=1.5m" --reserved-cpus=0-1,4 --max-pods 50 -v=2
