package io.plimsoll.web.monitoring;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import io.plimsoll.analysis.readiness.Verdict;
import io.plimsoll.model.ObjectKey;
import io.plimsoll.model.cluster.Cluster;
import io.plimsoll.model.cluster.Kind;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.service.cache.Change;
import io.plimsoll.service.cache.ClusterStore;
import io.plimsoll.service.cache.Inputs;
import io.plimsoll.service.view.ClusterViews;
import io.quarkus.runtime.Startup;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.LongStream;

/** Measures the real scheduler from the changes that it makes to pods. Plimsoll's model of it is not used here. */
@Singleton
@Startup
final class SchedulingMetrics {
    private static final List<String> REASONS =
            List.of("SchedulingGated", "Unschedulable", "SchedulerError", "Nominated", "NotTried");
    private static final Duration[] BUCKETS = LongStream.of(
                    100, 500, 1000, 5000, 15_000, 60_000, 300_000, 900_000, 3_600_000)
            .mapToObj(Duration::ofMillis)
            .toArray(Duration[]::new);

    private final ClusterViews views;
    private final Inputs inputs;
    private final Timer timeToBind;
    private final Counter boundToUnready;
    /**
     * Measured with Plimsoll's clock, because a pod's creationTimestamp has only whole seconds. Only the thread that
     * writes to the cache uses this map.
     */
    private final Map<ObjectKey, Instant> waitingSince = new HashMap<>();

    SchedulingMetrics(ClusterStore store, Inputs inputs, ClusterViews views, MeterRegistry registry) {
        this.views = views;
        this.inputs = inputs;
        timeToBind = Timer.builder("plimsoll.pod.time.to.bind")
                .description("Time from a pod's creation, or the removal of its scheduling gates, to its binding.")
                .serviceLevelObjectives(BUCKETS)
                .register(registry);
        boundToUnready = Counter.builder("plimsoll_pods_bound_to_unready_node")
                .description("Pods bound to a node whose verdict was NotReady.")
                .register(registry);
        store.subscribe("scheduling metrics", change -> {
            if (change.kind() == Kind.Pod) {
                observe(change);
            }
        });
    }

    private void observe(Change change) {
        Pod after = change.after().pods().get(change.key());
        // A change that is found by a list, and not by a watch, happened at an unknown time.
        boolean watchIsLive = inputs.freshness().of(Kind.Pod).isLive();
        if (after != null && after.nodeName() == null) {
            if (after.constraints().gates().isEmpty()) {
                waitingSince.putIfAbsent(
                        change.key(), watchIsLive || after.createdAt() == null ? change.at() : after.createdAt());
            }
            return;
        }
        Instant since = waitingSince.remove(change.key());
        if (since == null || !change.before().pods().containsKey(change.key()) || after == null || !watchIsLive) {
            return;
        }
        timeToBind.record(Duration.between(since, change.at()));
        // A DaemonSet's pod belongs on its node even if the node is not ready, and may be what makes it ready.
        if (after.owner() == null || !after.owner().kind().equals("DaemonSet")) {
            change.before()
                    .node(Objects.requireNonNull(after.nodeName()))
                    .filter(node -> views.current().evaluator().evaluate(node).verdict() == Verdict.NotReady)
                    .ifPresent(node -> boundToUnready.increment());
        }
    }

    void addTo(GaugeValues gauges, Cluster cluster) {
        GaugeValues.Metric pending = gauges.metric("pending_pods", "Pods that wait for a node.", "reason");
        REASONS.forEach(reason -> pending.add(0, reason));
        cluster.podIndex().unbound().values().stream()
                .filter(pod -> pod.deletedAt() == null)
                .forEach(pod -> pending.add(1, reasonOf(pod)));
    }

    /** Another scheduler may write any reason, so only known reasons become label values. */
    private static String reasonOf(Pod pod) {
        Pod.Unscheduled reported = pod.status().unscheduled();
        if (!pod.constraints().gates().isEmpty()) {
            return "SchedulingGated";
        }
        if (pod.status().nominatedNodeName() != null) {
            return "Nominated";
        }
        if (reported == null || reported.reason().equals("SchedulingGated")) {
            return "NotTried";
        }
        return reported.reason().equals("SchedulerError") ? "SchedulerError" : "Unschedulable";
    }
}
