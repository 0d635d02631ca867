# The defaults install what the Kustomize base installs. docs/deployment.md#helm describes each value.

image:
  # No image is published, so name your own.
  repository: plimsoll
  # The default is the chart's appVersion.
  tag: ""
  # Such as sha256:…. It is used in place of the tag.
  digest: ""
  # Unless it is set, Kubernetes chooses by the tag.
  pullPolicy: ""
imagePullSecrets: []

replicas: 2

# The heap is 75% of the memory limit. For a cluster with more than 150,000 pods, see docs/performance.md#sizing.
resources:
  requests:
    cpu: 100m
    memory: 512Mi
  limits:
    cpu: "2"
    memory: 512Mi

kubelet:
  # "off", direct or proxy.
  # WARNING: with proxy, anyone who obtains Plimsoll's token can run commands in any pod.
  access: "off"

# "off", dry-run, condition or taint. With the last two, Plimsoll may patch any node. Read docs/enforcement.md first.
enforce: "off"

# Saves the history on a volume. Only one process can write to it, so there is then one replica, whatever replicas says.
history:
  enabled: false
  size: 1Gi
  # Unless it is set, the cluster's default class is used.
  storageClassName: ""
  # A claim of your own, in place of the chart's. Unlike the chart's, it outlives helm uninstall.
  existingClaim: ""

# A PrometheusRule. Add the labels that your Prometheus selects rules by.
alerts:
  enabled: false
  labels: {}

# A ServiceMonitor, and a ServiceAccount that may only read the metrics.
serviceMonitor:
  enabled: false
  labels: {}

# A ConfigMap with the label that Grafana's sidecar looks for.
grafanaDashboard:
  enabled: false

# Allows ingress only from namespaces labelled plimsoll.io/client=true, and egress only to the ports that Plimsoll needs.
networkPolicy:
  enabled: false

# Serves HTTPS only. You provide the Secret, with tls.crt, tls.key and ca.crt for the name <service>.<namespace>.svc.
tls:
  enabled: false
  secretName: plimsoll-tls

# Any other setting of docs/settings.md, as a container's env, and the files that it names.
extraEnv: []
extraVolumes: []
extraVolumeMounts: []

# Set the user and the group to null where the platform assigns them, as OpenShift does.
runAsUser: 65532
runAsGroup: 65532

nodeSelector:
  kubernetes.io/os: linux
tolerations: []
priorityClassName: ""
podLabels: {}
podAnnotations: {}
