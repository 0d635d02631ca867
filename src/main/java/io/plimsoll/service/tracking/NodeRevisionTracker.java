package io.plimsoll.service.tracking;

import io.plimsoll.model.cluster.Kind;
import io.plimsoll.model.node.Heartbeat;
import io.plimsoll.service.cache.Change;
import io.plimsoll.service.cache.ClusterStore;
import io.plimsoll.service.cache.Inputs;
import io.plimsoll.service.cache.Tracker;
import io.quarkus.runtime.Startup;
import jakarta.inject.Singleton;
import java.util.stream.Stream;
import org.pcollections.HashTreePMap;
import org.pcollections.PMap;

/**
 * Remembers the revision of the last change that affected each node. An answer about a node can be reused while its
 * revision stays the same.
 */
@Singleton
@Startup
public final class NodeRevisionTracker implements Tracker<PMap<String, Long>> {
    private final Inputs inputs;

    public NodeRevisionTracker(ClusterStore store, Inputs inputs) {
        this.inputs = inputs;
        store.track("node revision tracker", this);
    }

    @Override
    public PMap<String, Long> emptyMemory() {
        return HashTreePMap.empty();
    }

    @Override
    public PMap<String, Long> update(PMap<String, Long> revisions, Change change) {
        // No answer about a node is given before the first sync, so there is none to outdate.
        if (!inputs.freshness().synced() || isRoutineRenewal(change)) {
            return revisions;
        }
        PMap<String, Long> next = revisions;
        for (String node : change.nodeNames()) {
            next = change.after().nodes().containsKey(node) ? next.plus(node, change.revision()) : next.minus(node);
        }
        return next;
    }

    /** Every kubelet renews its Lease every 10 s. That changes a verdict only if the heartbeat was or becomes lost. */
    private static boolean isRoutineRenewal(Change change) {
        return change.kind() == Kind.Lease
                && Stream.of(change.before(), change.after())
                        .map(cluster -> cluster.heartbeats().get(change.key().name()))
                        .allMatch(heartbeat -> heartbeat != null && heartbeat.state() != Heartbeat.State.LOST);
    }
}
