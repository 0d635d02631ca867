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
        # The replicas with the freshest data. Up to 60 s is allowed, so that a reconnect does not resolve every alert.
        - record: plimsoll_replica:cache_stale_seconds:freshest
          expr: |
            plimsoll_cache_stale_seconds < 60
            and plimsoll_cache_synced == 1
            and plimsoll_cache_stale_seconds == on (cluster, job) group_left ()
              min by (cluster, job) (plimsoll_cache_stale_seconds and plimsoll_cache_synced == 1)

        # Drops the signal label, so that the wait does not restart when one failing signal replaces another.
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
            summary: A node reports Ready, but is not fit to run pods.
            description: '{{ $labels.node }} fails a readiness signal. See /api/v1/nodes/{{ $labels.node }}/readiness.'

        # Drops the state label, so that a zone that gets worse does not resolve its alert.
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
            summary: Kubernetes has stopped evicting pods from unhealthy nodes.
            description: >-
              Pods stuck on unhealthy nodes in zone "{{ $labels.zone }}": {{ $value }}. See /api/v1/evictions.

        # Less than the default toleration of 300 s, so that a node that recovers within a minute raises no alert.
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
            summary: Pods are about to be evicted because of a NoExecute taint.
            description: >-
              The first pod in zone "{{ $labels.zone }}" may be evicted in {{ $value | humanizeDuration }}.
              See /api/v1/evictions.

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
            summary: A node's allocatable does not match its kubelet's settings.
            description: >-
              The allocatable {{ $labels.resource }} of {{ $labels.node }} differs from the calculated value.
              See /api/v1/nodes/{{ $labels.node }}/allocatable.

        # Drops the reason label, so that the wait does not restart when one reason replaces another.
        - alert: PlimsollWorkloadFailing
          expr: |
            max by (cluster, job, workload_namespace, kind, workload) (
              plimsoll_workload_failing
              and on (cluster, job, instance) plimsoll_replica:cache_stale_seconds:freshest
            )
          for: 15m
          labels:
            severity: warning
          annotations:
            summary: A workload has too few ready pods, or its rollout is stuck.
            description: >-
              See /api/v1/namespaces/{{ $labels.workload_namespace }}/workloads/{{ $labels.kind }}/{{ $labels.workload }}
              for the cause.

        # A full pool is no problem until a pod waits for a node.
        - alert: PlimsollPoolCannotGrow
          expr: |
            max by (cluster, job, autoscaler, pool) (
              plimsoll_autoscaler_pool_blocked > 0
              and on (cluster, job, instance) plimsoll_pending_pods{reason="Unschedulable"} > 0
              and on (cluster, job, instance) plimsoll_replica:cache_stale_seconds:freshest
            )
          for: 15m
          labels:
            severity: warning
          annotations:
            summary: Pods are unschedulable, and an autoscaler cannot grow a pool.
            description: >-
              {{ $labels.autoscaler }} cannot add a node to {{ $labels.pool }}. See /api/v1/queue and /api/v1/findings.

        # Longer than the 5 min after which a replica measures its heap again.
        - alert: PlimsollMemoryLow
          expr: plimsoll_heap_recommended_limit_bytes > 0 and ignoring (state) plimsoll_heap_state{state="Low"} == 1
          for: 15m
          labels:
            severity: warning
          annotations:
            summary: Plimsoll's cache leaves little memory, so large simulations may be refused.
            description: >-
              Set the memory limit of {{ or $labels.pod $labels.instance }} to {{ $value | humanize1024 }}.

        - alert: PlimsollMemoryFull
          expr: |
            plimsoll_heap_recommended_limit_bytes > 0
            and ignoring (state) plimsoll_heap_state{state=~"Full|Exceeded"} == 1
          for: 2m
          labels:
            severity: critical
          annotations:
            summary: Plimsoll has too little memory for this cluster, and refuses placements, audits and simulations.
            description: >-
              Set the memory limit of {{ or $labels.pod $labels.instance }} to {{ $value | humanize1024 }}.

        - alert: PlimsollCacheStale
          expr: plimsoll_cache_stale_seconds > 300 and plimsoll_cache_synced == 1
          labels:
            severity: warning
          annotations:
            summary: A replica of Plimsoll is serving stale data.
            description: >-
              An API server watch in {{ or $labels.pod $labels.instance }} has been broken for
              {{ $value | humanizeDuration }}. See /api/v1/cluster on that replica.

        - alert: PlimsollNeverSynced
          expr: plimsoll_cache_synced == 0
          for: 10m
          labels:
            severity: warning
          annotations:
            summary: A replica of Plimsoll has not finished its first sync with the cluster.
            description: '{{ or $labels.pod $labels.instance }} is not ready. See /api/v1/cluster on that replica.'

        - alert: PlimsollMissedChanges
          expr: increase(plimsoll_cache_subscriber_failures_total[15m]) > 0
          labels:
            severity: warning
          annotations:
            summary: A part of Plimsoll failed on a change of the cluster, and missed it.
            description: 'This is a bug in Plimsoll. The log of {{ or $labels.pod $labels.instance }} has the details.'

        - alert: PlimsollHistoryNotSaved
          expr: plimsoll_history_storage_failing == 1
          for: 5m
          labels:
            severity: warning
          annotations:
            summary: Plimsoll cannot write its history to disk.
            description: 'The log of {{ or $labels.pod $labels.instance }} and /api/v1/history give the cause.'

        - alert: PlimsollBlind
          expr: |
            count by (cluster, job) (plimsoll_cache_synced)
            unless on (cluster, job) plimsoll_replica:cache_stale_seconds:freshest
          for: 3m
          labels:
            severity: critical
          annotations:
            summary: No replica of Plimsoll has a current view of the cluster.
            description: Alerts on nodes, zones and evictions cannot fire. Check the API server.

        - alert: PlimsollAbsent
          expr: absent(plimsoll_cache_synced)
          for: 3m
          labels:
            severity: critical
          annotations:
            summary: No replica of Plimsoll can be scraped.
            description: Alerts on nodes, zones and evictions cannot fire. Check the Plimsoll pods and the API server.
