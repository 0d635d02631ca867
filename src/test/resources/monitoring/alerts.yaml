# For `promtool test rules`. The job p scrapes replicas a and b once a minute.
rule_files: [plimsoll.rules.yaml]
evaluation_interval: 30s
tests:
  - name: two current replicas raise each alert once, and near misses raise none
    interval: 1m
    input_series:
      - {series: 'plimsoll_cache_synced{job="p",instance="a",namespace="plimsoll",pod="a"}', values: 1x50}
      - {series: 'plimsoll_cache_synced{job="p",instance="b",namespace="plimsoll",pod="b"}', values: 1x50}
      - {series: 'plimsoll_cache_stale_seconds{job="p",instance="a",namespace="plimsoll",pod="a"}', values: 0x50}
      - {series: 'plimsoll_cache_stale_seconds{job="p",instance="b",namespace="plimsoll",pod="b"}', values: 0x50}
      # n1 fails first one signal and then another, n2 is plainly down, and n3 recovers in time.
      - {series: 'plimsoll_node_signal_failing{job="p",instance="a",node="n1",signal="StartupTaints"}', values: 1 1 1 stale}
      - {series: 'plimsoll_node_signal_failing{job="p",instance="b",node="n1",signal="StartupTaints"}', values: 1 1 1 stale}
      - {series: 'plimsoll_node_signal_failing{job="p",instance="a",node="n1",signal="Devices"}', values: _ _ 1x48}
      - {series: 'plimsoll_node_signal_failing{job="p",instance="b",node="n1",signal="Devices"}', values: _ _ 1x48}
      - {series: 'plimsoll_node_signal_failing{job="p",instance="a",node="n2",signal="Ready"}', values: 1x50}
      - {series: 'plimsoll_node_signal_failing{job="p",instance="b",node="n2",signal="Ready"}', values: 1x50}
      - {series: 'plimsoll_node_signal_failing{job="p",instance="a",node="n2",signal="Heartbeat"}', values: 1x50}
      - {series: 'plimsoll_node_signal_failing{job="p",instance="b",node="n2",signal="Heartbeat"}', values: 1x50}
      - {series: 'plimsoll_node_signal_failing{job="p",instance="a",node="n3",signal="Devices"}', values: 1x4 stale}
      - {series: 'plimsoll_node_signal_failing{job="p",instance="b",node="n3",signal="Devices"}', values: 1x4 stale}
      # z1 goes from partly to fully disrupted. z2 has unhealthy nodes, but is Normal.
      - {series: 'plimsoll_zone_state{job="p",instance="a",region="r",zone="z1",state="PartialDisruption"}', values: 1x2 0x47}
      - {series: 'plimsoll_zone_state{job="p",instance="b",region="r",zone="z1",state="PartialDisruption"}', values: 1x2 0x47}
      - {series: 'plimsoll_zone_state{job="p",instance="a",region="r",zone="z1",state="FullDisruption"}', values: 0x2 1x47}
      - {series: 'plimsoll_zone_state{job="p",instance="b",region="r",zone="z1",state="FullDisruption"}', values: 0x2 1x47}
      - {series: 'plimsoll_zone_unhealthy_nodes{job="p",instance="a",region="r",zone="z1"}', values: 4x50}
      - {series: 'plimsoll_zone_unhealthy_nodes{job="p",instance="b",region="r",zone="z1"}', values: 4x50}
      - {series: 'plimsoll_zone_state{job="p",instance="a",region="r",zone="z2",state="Normal"}', values: 1x50}
      - {series: 'plimsoll_zone_state{job="p",instance="b",region="r",zone="z2",state="Normal"}', values: 1x50}
      - {series: 'plimsoll_zone_state{job="p",instance="a",region="r",zone="z2",state="PartialDisruption"}', values: 0x50}
      - {series: 'plimsoll_zone_state{job="p",instance="b",region="r",zone="z2",state="PartialDisruption"}', values: 0x50}
      - {series: 'plimsoll_zone_unhealthy_nodes{job="p",instance="a",region="r",zone="z2"}', values: 2x50}
      - {series: 'plimsoll_zone_unhealthy_nodes{job="p",instance="b",region="r",zone="z2"}', values: 2x50}
      - {series: 'plimsoll_eviction_pods{job="p",instance="a",zone="z1",state="Halted"}', values: 7x50}
      - {series: 'plimsoll_eviction_pods{job="p",instance="b",zone="z1",state="Halted"}', values: 7x50}
      - {series: 'plimsoll_eviction_pods{job="p",instance="a",zone="z2",state="Halted"}', values: 0x50}
      - {series: 'plimsoll_eviction_pods{job="p",instance="b",zone="z2",state="Halted"}', values: 0x50}
      - {series: 'plimsoll_eviction_pods{job="p",instance="a",zone="z2",state="WaitingForTaint"}', values: 9x50}
      - {series: 'plimsoll_eviction_pods{job="p",instance="b",zone="z2",state="WaitingForTaint"}', values: 9x50}
      # z1's timer runs. z2 waits for its taint, so its time keeps moving away.
      - {series: 'plimsoll_eviction_next_timestamp_seconds{job="p",instance="a",zone="z1"}', values: 300x4 stale}
      - {series: 'plimsoll_eviction_next_timestamp_seconds{job="p",instance="b",zone="z1"}', values: 300x4 stale}
      - {series: 'plimsoll_eviction_next_timestamp_seconds{job="p",instance="a",zone="z2"}', values: 299+60x50}
      - {series: 'plimsoll_eviction_next_timestamp_seconds{job="p",instance="b",zone="z2"}', values: 299+60x50}
      # n1 offers more than its settings give. n2's new settings are read after half an hour.
      - {series: 'plimsoll_node_allocatable_unexplained{job="p",instance="a",node="n1",resource="memory"}', values: -1024x50}
      - {series: 'plimsoll_node_allocatable_unexplained{job="p",instance="b",node="n1",resource="memory"}', values: -1024x50}
      - {series: 'plimsoll_node_allocatable_unexplained{job="p",instance="a",node="n2",resource="cpu"}', values: 1x30 stale}
      - {series: 'plimsoll_node_allocatable_unexplained{job="p",instance="b",node="n2",resource="cpu"}', values: 1x30 stale}
    alert_rule_test:
      - {alertname: PlimsollNodeReadyButUnusable, eval_time: 4m30s, exp_alerts: []}
      - alertname: PlimsollNodeReadyButUnusable
        eval_time: 5m
        exp_alerts: &node
          - exp_labels: {severity: warning, job: p, node: n1}
            exp_annotations:
              summary: A node reports Ready, but is not fit to run pods.
              description: 'n1 fails a readiness signal. See /api/v1/nodes/n1/readiness.'
      - {alertname: PlimsollZoneDisrupted, eval_time: 1m30s, exp_alerts: []}
      - alertname: PlimsollZoneDisrupted
        eval_time: 2m
        exp_alerts: &zone
          - exp_labels: {severity: critical, job: p, region: r, zone: z1}
            exp_annotations:
              summary: Most or all of a zone's nodes are not Ready.
              description: 'Unhealthy nodes in zone "z1": 4. See /api/v1/zones.'
      - {alertname: PlimsollZoneDisrupted, eval_time: 3m, exp_alerts: *zone}
      - {alertname: PlimsollEvictionsHalted, eval_time: 4m30s, exp_alerts: []}
      - alertname: PlimsollEvictionsHalted
        eval_time: 5m
        exp_alerts: &halted
          - exp_labels: {severity: critical, job: p, zone: z1}
            exp_annotations:
              summary: Kubernetes has stopped evicting pods from unhealthy nodes.
              description: 'Pods stuck on unhealthy nodes in zone "z1": 7. See /api/v1/evictions.'
      - {alertname: PlimsollEvictionsImminent, eval_time: 1m30s, exp_alerts: []}
      - alertname: PlimsollEvictionsImminent
        eval_time: 2m
        exp_alerts: &imminent
          - exp_labels: {severity: warning, job: p, zone: z1}
            exp_annotations:
              summary: Pods are about to be evicted because of a NoExecute taint.
              description: 'The first pod in zone "z1" may be evicted in 3m 0s. See /api/v1/evictions.'
      - {alertname: PlimsollEvictionsImminent, eval_time: 6m, exp_alerts: []}
      - {alertname: PlimsollAllocatableDrift, eval_time: 44m, exp_alerts: []}
      - alertname: PlimsollAllocatableDrift
        eval_time: 45m
        exp_alerts: &drift
          - exp_labels: {severity: warning, job: p, node: n1, resource: memory}
            exp_annotations:
              summary: A node's allocatable does not match its kubelet's settings.
              description: 'The allocatable memory of n1 differs from the calculated value. See /api/v1/nodes/n1/allocatable.'
      - {alertname: PlimsollCacheStale, eval_time: 45m, exp_alerts: []}
      - {alertname: PlimsollNeverSynced, eval_time: 45m, exp_alerts: []}
      - {alertname: PlimsollBlind, eval_time: 45m, exp_alerts: []}
      - {alertname: PlimsollAbsent, eval_time: 45m, exp_alerts: []}

  - name: a stale replica neither raises an alert nor hides one
    interval: 1m
    input_series:
      - {series: 'plimsoll_cache_synced{job="p",instance="a"}', values: 1x50}
      - {series: 'plimsoll_cache_synced{job="p",instance="b"}', values: 1x50}
      - {series: 'plimsoll_cache_stale_seconds{job="p",instance="a"}', values: 0x50}
      - {series: 'plimsoll_cache_stale_seconds{job="p",instance="b"}', values: 0+60x50}
      - {series: 'plimsoll_node_signal_failing{job="p",instance="a",node="n1",signal="Devices"}', values: 1x50}
      - {series: 'plimsoll_zone_state{job="p",instance="a",region="r",zone="z1",state="PartialDisruption"}', values: 1x50}
      - {series: 'plimsoll_zone_unhealthy_nodes{job="p",instance="a",region="r",zone="z1"}', values: 4x50}
      - {series: 'plimsoll_eviction_pods{job="p",instance="a",zone="z1",state="Halted"}', values: 7x50}
      - {series: 'plimsoll_eviction_next_timestamp_seconds{job="p",instance="a",zone="z1"}', values: 180+60x50}
      - {series: 'plimsoll_node_allocatable_unexplained{job="p",instance="a",node="n1",resource="memory"}', values: 1024x50}
      # What b last saw: n1 plainly down, and trouble that has since passed.
      - {series: 'plimsoll_node_signal_failing{job="p",instance="b",node="n1",signal="Ready"}', values: 1x50}
      - {series: 'plimsoll_node_signal_failing{job="p",instance="b",node="n2",signal="Devices"}', values: 1x50}
      - {series: 'plimsoll_zone_state{job="p",instance="b",region="r",zone="z2",state="PartialDisruption"}', values: 1x50}
      - {series: 'plimsoll_zone_unhealthy_nodes{job="p",instance="b",region="r",zone="z2"}', values: 4x50}
      - {series: 'plimsoll_eviction_pods{job="p",instance="b",zone="z2",state="Halted"}', values: 7x50}
      - {series: 'plimsoll_eviction_next_timestamp_seconds{job="p",instance="b",zone="z2"}', values: 180+60x50}
      - {series: 'plimsoll_node_allocatable_unexplained{job="p",instance="b",node="n2",resource="memory"}', values: 1024x50}
    alert_rule_test:
      - {alertname: PlimsollNodeReadyButUnusable, eval_time: 45m, exp_alerts: *node}
      - {alertname: PlimsollZoneDisrupted, eval_time: 45m, exp_alerts: *zone}
      - {alertname: PlimsollEvictionsHalted, eval_time: 45m, exp_alerts: *halted}
      - {alertname: PlimsollEvictionsImminent, eval_time: 45m, exp_alerts: *imminent}
      - {alertname: PlimsollAllocatableDrift, eval_time: 45m, exp_alerts: *drift}
      - {alertname: PlimsollCacheStale, eval_time: 5m, exp_alerts: []}
      - alertname: PlimsollCacheStale
        eval_time: 6m
        exp_alerts:
          - exp_labels: {severity: warning, job: p, instance: b}
            exp_annotations:
              summary: A replica of Plimsoll is serving stale data.
              description: 'An API server watch in b has been broken for 6m 0s. See /api/v1/cluster on that replica.'
      - {alertname: PlimsollBlind, eval_time: 45m, exp_alerts: []}

  - name: a replica that is only seconds behind yields to a current one
    interval: 1m
    input_series:
      - {series: 'plimsoll_cache_synced{job="p",instance="a"}', values: 1x10}
      - {series: 'plimsoll_cache_synced{job="p",instance="b"}', values: 1x10}
      - {series: 'plimsoll_cache_stale_seconds{job="p",instance="a"}', values: 0x10}
      - {series: 'plimsoll_cache_stale_seconds{job="p",instance="b"}', values: 20x10}
      - {series: 'plimsoll_eviction_pods{job="p",instance="a",zone="z1",state="Halted"}', values: 0x10}
      - {series: 'plimsoll_eviction_pods{job="p",instance="b",zone="z1",state="Halted"}', values: 7x10}
    alert_rule_test:
      - {alertname: PlimsollEvictionsHalted, eval_time: 10m, exp_alerts: []}

  - name: an alert outlasts a reconnect of both replicas, and the loss of one
    interval: 1m
    input_series:
      - {series: 'plimsoll_cache_synced{job="p",instance="a"}', values: 1x6 stale}
      - {series: 'plimsoll_cache_synced{job="p",instance="b"}', values: 1x10}
      - {series: 'plimsoll_cache_stale_seconds{job="p",instance="a"}', values: 0x5 59 stale}
      - {series: 'plimsoll_cache_stale_seconds{job="p",instance="b"}', values: 0x5 59 0x3}
      - {series: 'plimsoll_eviction_pods{job="p",instance="a",zone="z1",state="Halted"}', values: 7x6 stale}
      - {series: 'plimsoll_eviction_pods{job="p",instance="b",zone="z1",state="Halted"}', values: 7x10}
    alert_rule_test:
      - {alertname: PlimsollEvictionsHalted, eval_time: 6m, exp_alerts: *halted}
      - {alertname: PlimsollEvictionsHalted, eval_time: 10m, exp_alerts: *halted}
      - {alertname: PlimsollAbsent, eval_time: 10m, exp_alerts: []}

  - name: with every replica stale, one alert says so and the old picture raises nothing
    interval: 1m
    input_series:
      - {series: 'plimsoll_cache_synced{job="p",instance="a"}', values: 1x50}
      - {series: 'plimsoll_cache_synced{job="p",instance="b"}', values: 1x50}
      - {series: 'plimsoll_cache_stale_seconds{job="p",instance="a"}', values: 0+60x50}
      - {series: 'plimsoll_cache_stale_seconds{job="p",instance="b"}', values: 0+60x50}
      - {series: 'plimsoll_node_signal_failing{job="p",instance="a",node="n1",signal="Devices"}', values: 1x50}
      - {series: 'plimsoll_zone_state{job="p",instance="a",region="r",zone="z1",state="PartialDisruption"}', values: 1x50}
      - {series: 'plimsoll_zone_unhealthy_nodes{job="p",instance="a",region="r",zone="z1"}', values: 4x50}
      - {series: 'plimsoll_eviction_pods{job="p",instance="a",zone="z1",state="Halted"}', values: 7x50}
      - {series: 'plimsoll_eviction_next_timestamp_seconds{job="p",instance="a",zone="z1"}', values: 180+60x50}
      - {series: 'plimsoll_node_allocatable_unexplained{job="p",instance="a",node="n1",resource="memory"}', values: 1024x50}
    alert_rule_test:
      - {alertname: PlimsollBlind, eval_time: 3m30s, exp_alerts: []}
      - alertname: PlimsollBlind
        eval_time: 4m
        exp_alerts: &blind
          - exp_labels: {severity: critical, job: p}
            exp_annotations:
              summary: No replica of Plimsoll has a current view of the cluster.
              description: 'Alerts on nodes, zones and evictions cannot fire. Check the API server.'
      - {alertname: PlimsollNodeReadyButUnusable, eval_time: 45m, exp_alerts: []}
      - {alertname: PlimsollZoneDisrupted, eval_time: 45m, exp_alerts: []}
      - {alertname: PlimsollEvictionsHalted, eval_time: 45m, exp_alerts: []}
      - {alertname: PlimsollEvictionsImminent, eval_time: 45m, exp_alerts: []}
      - {alertname: PlimsollAllocatableDrift, eval_time: 45m, exp_alerts: []}

  - name: a replica that never synced does not pass for the freshest
    interval: 1m
    input_series:
      - {series: 'plimsoll_cache_synced{job="p",instance="a"}', values: 1x10}
      - {series: 'plimsoll_cache_synced{job="p",instance="b"}', values: 0x10}
      - {series: 'plimsoll_cache_stale_seconds{job="p",instance="a"}', values: 20x10}
      - {series: 'plimsoll_cache_stale_seconds{job="p",instance="b"}', values: 0x10}
      - {series: 'plimsoll_eviction_pods{job="p",instance="a",zone="z1",state="Halted"}', values: 7x10}
    alert_rule_test:
      - {alertname: PlimsollEvictionsHalted, eval_time: 10m, exp_alerts: *halted}
      - {alertname: PlimsollNeverSynced, eval_time: 9m30s, exp_alerts: []}
      - alertname: PlimsollNeverSynced
        eval_time: 10m
        exp_alerts:
          - exp_labels: {severity: warning, job: p, instance: b}
            exp_annotations:
              summary: A replica of Plimsoll has not finished its first sync with the cluster.
              description: 'b is not ready. See /api/v1/cluster on that replica.'
      - {alertname: PlimsollBlind, eval_time: 10m, exp_alerts: []}

  - name: no replica has synced, and another cluster's cannot stand in
    interval: 1m
    input_series:
      - {series: 'plimsoll_cache_synced{job="p",instance="a"}', values: 0x10}
      - {series: 'plimsoll_cache_synced{job="p",instance="b"}', values: 0x10}
      - {series: 'plimsoll_cache_stale_seconds{job="p",instance="a"}', values: 0+60x10}
      - {series: 'plimsoll_cache_stale_seconds{job="p",instance="b"}', values: 0+60x10}
      - {series: 'plimsoll_cache_synced{job="p",instance="a",cluster="other"}', values: 1x10}
      - {series: 'plimsoll_cache_stale_seconds{job="p",instance="a",cluster="other"}', values: 0x10}
    alert_rule_test:
      - {alertname: PlimsollBlind, eval_time: 3m, exp_alerts: *blind}
      - {alertname: PlimsollCacheStale, eval_time: 10m, exp_alerts: []}
      - {alertname: PlimsollAbsent, eval_time: 10m, exp_alerts: []}

  - name: both replicas go
    interval: 1m
    input_series:
      - {series: 'plimsoll_cache_synced{job="p",instance="a"}', values: 1 1 stale}
      - {series: 'plimsoll_cache_synced{job="p",instance="b"}', values: 1 1 stale}
    alert_rule_test:
      - {alertname: PlimsollAbsent, eval_time: 4m30s, exp_alerts: []}
      - alertname: PlimsollAbsent
        eval_time: 5m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations:
              summary: No replica of Plimsoll can be scraped.
              description: 'Alerts on nodes, zones and evictions cannot fire. Check the Plimsoll pods and the API server.'
      - {alertname: PlimsollBlind, eval_time: 5m, exp_alerts: []}

  - name: the disk of the history is full for a while
    interval: 1m
    input_series:
      - {series: 'plimsoll_history_storage_failing{job="p",instance="a"}', values: 0x2 1x10 0x10}
    alert_rule_test:
      - {alertname: PlimsollHistoryNotSaved, eval_time: 6m, exp_alerts: []}
      - alertname: PlimsollHistoryNotSaved
        eval_time: 10m
        exp_alerts:
          - exp_labels: {severity: warning, job: p, instance: a}
            exp_annotations:
              summary: Plimsoll cannot write its history to disk.
              description: 'The log of a and /api/v1/history give the cause.'
      - {alertname: PlimsollHistoryNotSaved, eval_time: 16m, exp_alerts: []}

  - name: a tracker fails once
    interval: 1m
    input_series:
      - {series: 'plimsoll_cache_subscriber_failures_total{job="p",instance="a"}', values: 0x5 1x30}
    alert_rule_test:
      - {alertname: PlimsollMissedChanges, eval_time: 4m, exp_alerts: []}
      - alertname: PlimsollMissedChanges
        eval_time: 8m
        exp_alerts:
          - exp_labels: {severity: warning, job: p, instance: a}
            exp_annotations:
              summary: A part of Plimsoll failed on a change of the cluster, and missed it.
              description: 'This is a bug in Plimsoll. The log of a has the details.'
      - {alertname: PlimsollMissedChanges, eval_time: 30m, exp_alerts: []}

  - name: a workload fails for one reason and then another, and a second one recovers in time
    interval: 1m
    input_series:
      - {series: 'plimsoll_cache_synced{job="p",instance="a"}', values: 1x30}
      - {series: 'plimsoll_cache_synced{job="p",instance="b"}', values: 1x30}
      - {series: 'plimsoll_cache_stale_seconds{job="p",instance="a"}', values: 0x30}
      - {series: 'plimsoll_cache_stale_seconds{job="p",instance="b"}', values: 0x30}
      - {series: 'plimsoll_workload_failing{job="p",instance="a",workload_namespace="shop",kind="Deployment",workload="web",reason="NoReadyPod"}', values: 1x9 stale}
      - {series: 'plimsoll_workload_failing{job="p",instance="b",workload_namespace="shop",kind="Deployment",workload="web",reason="NoReadyPod"}', values: 1x9 stale}
      - {series: 'plimsoll_workload_failing{job="p",instance="a",workload_namespace="shop",kind="Deployment",workload="web",reason="ProgressDeadlineExceeded"}', values: _x10 1x20}
      - {series: 'plimsoll_workload_failing{job="p",instance="b",workload_namespace="shop",kind="Deployment",workload="web",reason="ProgressDeadlineExceeded"}', values: _x10 1x20}
      - {series: 'plimsoll_workload_failing{job="p",instance="a",workload_namespace="shop",kind="Deployment",workload="new",reason="NoReadyPod"}', values: 1x9 stale}
      - {series: 'plimsoll_workload_failing{job="p",instance="b",workload_namespace="shop",kind="Deployment",workload="new",reason="NoReadyPod"}', values: 1x9 stale}
    alert_rule_test:
      - {alertname: PlimsollWorkloadFailing, eval_time: 14m, exp_alerts: []}
      - alertname: PlimsollWorkloadFailing
        eval_time: 15m
        exp_alerts:
          - exp_labels: {severity: warning, job: p, workload_namespace: shop, kind: Deployment, workload: web}
            exp_annotations:
              summary: A workload has too few ready pods, or its rollout is stuck.
              description: 'See /api/v1/namespaces/shop/workloads/Deployment/web for the cause.'

  - name: a pool is at its limit, and pods wait from the tenth minute on
    interval: 1m
    input_series:
      - {series: 'plimsoll_cache_synced{job="p",instance="a"}', values: 1x30}
      - {series: 'plimsoll_cache_synced{job="p",instance="b"}', values: 1x30}
      - {series: 'plimsoll_cache_stale_seconds{job="p",instance="a"}', values: 0x30}
      - {series: 'plimsoll_cache_stale_seconds{job="p",instance="b"}', values: 0x30}
      - {series: 'plimsoll_autoscaler_pool_blocked{job="p",instance="a",autoscaler="karpenter",pool="full",reason="AtLimit"}', values: 1x30}
      - {series: 'plimsoll_autoscaler_pool_blocked{job="p",instance="b",autoscaler="karpenter",pool="full",reason="AtLimit"}', values: 1x30}
      - {series: 'plimsoll_autoscaler_pool_blocked{job="p",instance="a",autoscaler="karpenter",pool="other",reason="AtLimit"}', values: 0x30}
      - {series: 'plimsoll_autoscaler_pool_blocked{job="p",instance="b",autoscaler="karpenter",pool="other",reason="AtLimit"}', values: 0x30}
      - {series: 'plimsoll_pending_pods{job="p",instance="a",reason="Unschedulable"}', values: 0x9 3x20}
      - {series: 'plimsoll_pending_pods{job="p",instance="b",reason="Unschedulable"}', values: 0x9 3x20}
    alert_rule_test:
      - {alertname: PlimsollPoolCannotGrow, eval_time: 24m, exp_alerts: []}
      - alertname: PlimsollPoolCannotGrow
        eval_time: 25m
        exp_alerts:
          - exp_labels: {severity: warning, job: p, autoscaler: karpenter, pool: full}
            exp_annotations:
              summary: Pods are unschedulable, and an autoscaler cannot grow a pool.
              description: 'karpenter cannot add a node to full. See /api/v1/queue and /api/v1/findings.'

  - name: the cache grows until it does not fit
    interval: 1m
    input_series:
      - {series: 'plimsoll_heap_state{job="p",instance="a",state="Low"}', values: 0x4 1x19 0x10}
      - {series: 'plimsoll_heap_state{job="p",instance="a",state="Full"}', values: 0x24 1 0x9}
      - {series: 'plimsoll_heap_state{job="p",instance="a",state="Exceeded"}', values: 0x25 1x9}
      - {series: 'plimsoll_heap_recommended_limit_bytes{job="p",instance="a"}', values: 0x4 805306368x20 1073741824x9}
    alert_rule_test:
      - {alertname: PlimsollMemoryLow, eval_time: 19m, exp_alerts: []}
      - alertname: PlimsollMemoryLow
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: warning, job: p, instance: a}
            exp_annotations:
              summary: Plimsoll's cache leaves little memory, so large simulations may be refused.
              description: 'Set the memory limit of a to 768Mi.'
      - {alertname: PlimsollMemoryFull, eval_time: 26m, exp_alerts: []}
      - alertname: PlimsollMemoryFull
        eval_time: 27m
        exp_alerts:
          - exp_labels: {severity: critical, job: p, instance: a}
            exp_annotations:
              summary: Plimsoll has too little memory for this cluster, and refuses placements, audits and simulations.
              description: 'Set the memory limit of a to 1Gi.'
