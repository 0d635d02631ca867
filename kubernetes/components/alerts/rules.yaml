# Keep spec last: what follows that line is a plain Prometheus rule file.
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: plimsoll
  namespace: plimsoll
  labels:
    app.kubernetes.io/name: plimsoll
spec:
  groups:
    # One group, so that the alerts see the recorded series of the same evaluation.
    - name: plimsoll
      rules:
        # The replicas to believe. The minute of grace keeps a reconnect from resolving every alert.
        - record: plimsoll_replica:cache_stale_seconds:freshest
          expr: |
            plimsoll_cache_stale_seconds < 60
            and plimsoll_cache_synced == 1
            and plimsoll_cache_stale_seconds == on (cluster, job) group_left ()
              min by (cluster, job) (plimsoll_cache_stale_seconds and plimsoll_cache_synced == 1)

        # Without the label signal, so that the wait goes on when one failure gives way to another.
        - alert: PlimsollNodeReadyButUnusable
          expr: |
            max by (cluster, job, node) (
              plimsoll_node_signal_failing
              unless ignoring (signal) plimsoll_node_signal_failing{signal="Ready"}
              and on (cluster, job, instance) plimsoll_replica:cache_stale_seconds:freshest
            )
          for: 5m
          labels:
            severity: warning
          annotations:
            summary: A node says Ready, but cannot be trusted with pods.
            description: '{{ $labels.node }} fails a signal. See /api/v1/nodes/{{ $labels.node }}/readiness.'

        # Without the label state, so that a zone that gets worse does not resolve its alert.
        - alert: PlimsollZoneDisrupted
          expr: |
            max by (cluster, job, region, zone) (
              plimsoll_zone_unhealthy_nodes
              and ignoring (state) plimsoll_zone_state{state!="Normal"} == 1
              and on (cluster, job, instance) plimsoll_replica:cache_stale_seconds:freshest
            )
          for: 2m
          labels:
            severity: critical
          annotations:
            summary: Most or all of a zone's nodes are not Ready.
            description: 'Unhealthy nodes in zone "{{ $labels.zone }}": {{ $value }}. See /api/v1/zones.'

        - alert: PlimsollEvictionsHalted
          expr: |
            max by (cluster, job, zone) (
              plimsoll_eviction_pods{state="Halted"} > 0
              and on (cluster, job, instance) plimsoll_replica:cache_stale_seconds:freshest
            )
          for: 5m
          labels:
            severity: critical
          annotations:
            summary: Kubernetes has stopped moving pods off unhealthy nodes.
            description: 'Pods stranded in zone "{{ $labels.zone }}": {{ $value }}. See /api/v1/evictions.'

        # Under the usual toleration of 300 s, so that a node that is back within a minute raises nothing.
        - alert: PlimsollEvictionsImminent
          expr: |
            min by (cluster, job, zone) (
              clamp_min(plimsoll_eviction_next_timestamp_seconds - time(), 0) < 240
              and on (cluster, job, instance) plimsoll_replica:cache_stale_seconds:freshest
            )
          for: 30s
          labels:
            severity: warning
          annotations:
            summary: Pods are about to be evicted for a NoExecute taint.
            description: >-
              The first in zone "{{ $labels.zone }}" may go in {{ $value | humanizeDuration }}. See /api/v1/evictions.

        # Longer than plimsoll.kubelet.refresh, so that changed settings have been read by then.
        - alert: PlimsollAllocatableDrift
          expr: |
            max by (cluster, job, node, resource) (
              plimsoll_node_allocatable_unexplained != 0
              and on (cluster, job, instance) plimsoll_replica:cache_stale_seconds:freshest
            )
          for: 45m
          labels:
            severity: warning
          annotations:
            summary: A node's allocatable is not what its kubelet's settings give.
            description: >-
              The {{ $labels.resource }} of {{ $labels.node }} differs. See /api/v1/nodes/{{ $labels.node }}/allocatable.

        - alert: PlimsollCacheStale
          expr: plimsoll_cache_stale_seconds > 300 and plimsoll_cache_synced == 1
          labels:
            severity: warning
          annotations:
            summary: A replica of Plimsoll answers from old data.
            description: >-
              A watch of {{ or $labels.pod $labels.instance }} has been broken for {{ $value | humanizeDuration }}.
              See its /api/v1/cluster.

        - alert: PlimsollNeverSynced
          expr: plimsoll_cache_synced == 0
          for: 10m
          labels:
            severity: warning
          annotations:
            summary: A replica of Plimsoll has never read the whole cluster.
            description: '{{ or $labels.pod $labels.instance }} is not ready. See its /api/v1/cluster.'

        - alert: PlimsollBlind
          expr: |
            count by (cluster, job) (plimsoll_cache_synced)
            unless on (cluster, job) plimsoll_replica:cache_stale_seconds:freshest
          for: 3m
          labels:
            severity: critical
          annotations:
            summary: No replica of Plimsoll has a current view of the cluster.
            description: Its alerts on nodes, zones and evictions cannot fire. Check the API server.

        - alert: PlimsollAbsent
          expr: absent(plimsoll_cache_synced)
          for: 3m
          labels:
            severity: critical
          annotations:
            summary: No replica of Plimsoll can be scraped.
            description: Its alerts on nodes, zones and evictions cannot fire. Check its pods and the API server.
