package io.plimsoll.service.tracking;

import io.plimsoll.engine.nodelifecycle.EvictionTimer;
import io.plimsoll.model.ObjectKey;
import io.plimsoll.model.cluster.Cluster;
import io.plimsoll.model.cluster.Kind;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.node.Taint;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.service.cache.Change;
import io.plimsoll.service.cache.ClusterStore;
import io.plimsoll.service.cache.Freshness;
import io.plimsoll.service.cache.Inputs;
import io.plimsoll.service.cache.Tracker;
import io.quarkus.runtime.Startup;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Objects;
import org.pcollections.HashTreePMap;
import org.pcollections.PMap;

/**
 * Tracks the timers of the taint eviction controller. A timer starts when a pod and a NoExecute taint are first on the
 * same node.
 */
@Singleton
@Startup
public final class EvictionTimerTracker implements Tracker<PMap<ObjectKey, EvictionTimer>> {
    private final Inputs inputs;

    public EvictionTimerTracker(ClusterStore store, Inputs inputs) {
        this.inputs = inputs;
        store.track("eviction timer tracker", this);
    }

    @Override
    public PMap<ObjectKey, EvictionTimer> emptyMemory() {
        return HashTreePMap.empty();
    }

    @Override
    public PMap<ObjectKey, EvictionTimer> update(PMap<ObjectKey, EvictionTimer> timers, Change change) {
        PMap<ObjectKey, EvictionTimer> next = timers;
        if (change.kind() == Kind.Pod) {
            // Most pods have no timer, and their earlier version then does not matter.
            Pod before =
                    timers.containsKey(change.key()) ? change.before().pods().get(change.key()) : null;
            Pod after = change.after().pods().get(change.key());
            boolean isSamePod = before != null
                    && after != null
                    && Objects.equals(before.createdAt(), after.createdAt())
                    && Objects.equals(before.nodeName(), after.nodeName());
            next = isSamePod ? next : next.minus(change.key());
            return after == null ? next : updatePod(next, after, change);
        }
        if (change.kind() == Kind.Node && !taintsIn(change.before(), change).equals(taintsIn(change.after(), change))) {
            for (Pod pod :
                    change.after().occupancyOf(change.key().name()).pods().values()) {
                next = updatePod(next, pod, change);
            }
        }
        return next;
    }

    private static List<Taint> taintsIn(Cluster cluster, Change change) {
        Node node = cluster.nodes().get(change.key().name());
        return node == null ? List.of() : node.taints();
    }

    private PMap<ObjectKey, EvictionTimer> updatePod(PMap<ObjectKey, EvictionTimer> timers, Pod pod, Change change) {
        Node node = pod.nodeName() == null ? null : change.after().nodes().get(pod.nodeName());
        if (node == null || node.taints().isEmpty()) {
            return timers.minus(pod.key());
        }
        Freshness freshness = inputs.freshness();
        boolean watchesAreLive =
                freshness.of(Kind.Node).isLive() && freshness.of(Kind.Pod).isLive();
        return EvictionTimer.after(timers.get(pod.key()), pod, node, change.at(), watchesAreLive)
                .map(timer -> timers.plus(pod.key(), timer))
                .orElseGet(() -> timers.minus(pod.key()));
    }
}
