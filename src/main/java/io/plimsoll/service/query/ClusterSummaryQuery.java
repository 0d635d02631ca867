package io.plimsoll.service.query;

import io.plimsoll.model.cluster.Cluster;
import io.plimsoll.service.cache.Freshness;
import io.plimsoll.service.cache.Input;
import io.plimsoll.service.cache.InputStatus;
import io.plimsoll.service.memory.HeapMonitor;
import io.plimsoll.service.view.ClusterView;
import jakarta.inject.Singleton;
import java.util.List;

/** How complete and current is the data, and what does the cluster add up to? It also answers before the first sync. */
@Singleton
public final class ClusterSummaryQuery {

    private final HeapMonitor heap;

    ClusterSummaryQuery(HeapMonitor heap) {
        this.heap = heap;
    }

    public ClusterSummary answer(ClusterView view) {
        Freshness freshness = view.freshness();
        Cluster cluster = freshness.synced() ? view.cluster() : null;
        return new ClusterSummary(
                view.source(),
                freshness.synced(),
                view.staleSeconds().orElse(0L),
                view.now(),
                cluster == null ? null : PlatformSummary.of(cluster.platform()),
                cluster == null ? null : cluster.nodes().size(),
                cluster == null ? null : cluster.pods().size(),
                cluster == null ? null : ClusterSummary.Totals.of(cluster, view::readinessOf),
                inputsThatAre(InputStatus.State.UNAVAILABLE, view),
                inputsThatAre(InputStatus.State.BROKEN, view),
                view.unreadable().count(),
                view.unreadable().firstFew(),
                heap.status());
    }

    private static List<ClusterSummary.MissingInput> inputsThatAre(InputStatus.State state, ClusterView view) {
        Freshness freshness = view.freshness();
        return Input.all().stream()
                .filter(input -> freshness.of(input).state() == state)
                .filter(input -> state == InputStatus.State.BROKEN
                        || input.kind() == null
                        || input.kind().mattersIn(view.cluster()))
                .map(input -> new ClusterSummary.MissingInput(
                        input.name(),
                        freshness.of(input).reason(),
                        state == InputStatus.State.UNAVAILABLE ? input.effectIfUnavailable() : null))
                .toList();
    }
}
