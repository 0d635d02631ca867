package io.plimsoll.service.query.pod;

import static io.plimsoll.service.query.ListFilters.allows;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.plimsoll.engine.workloads.QueuedPod;
import io.plimsoll.service.query.NamespaceQuery;
import io.plimsoll.service.query.Paging;
import io.plimsoll.service.query.PlacementRunner;
import io.plimsoll.service.view.ClusterView;
import jakarta.inject.Singleton;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Which pods are Pending, in the scheduler's order, and what does each wait for? */
@Singleton
public final class PendingQueueQuery {
    /** {@code warnings} is null unless the namespace does not exist. */
    public record PodQueue(
            List<QueuedPod> items,
            @Nullable List<String> warnings,
            @JsonProperty("continue") @Nullable String next) {}

    private final PlacementRunner runner;

    public PendingQueueQuery(PlacementRunner runner) {
        this.runner = runner;
    }

    public PodQueue answer(
            ClusterView view, @Nullable String namespace, QueuedPod.@Nullable State state, Paging paging) {
        Paging.Page<QueuedPod> page = runner.run(
                view,
                placer -> paging.page(
                        "queue",
                        placer.queue(),
                        QueuedPod::position,
                        pod -> allows(namespace, pod.namespace()) && allows(state, pod.state())));
        return new PodQueue(
                page.items(),
                NamespaceQuery.filterWarning(view, namespace).map(List::of).orElse(null),
                page.next());
    }
}
