package io.plimsoll.service.query.zone;

import static io.plimsoll.service.query.ListFilters.allows;
import static io.plimsoll.service.query.ParameterValues.oneOf;
import static io.plimsoll.service.query.ParameterValues.text;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import com.fasterxml.jackson.databind.annotation.JsonSerialize;
import io.plimsoll.decode.document.Field;
import io.plimsoll.engine.nodelifecycle.Eviction;
import io.plimsoll.engine.nodelifecycle.EvictionPolicy;
import io.plimsoll.engine.nodelifecycle.EvictionState;
import io.plimsoll.engine.nodelifecycle.ForceDeletion;
import io.plimsoll.engine.nodelifecycle.PodDeletion;
import io.plimsoll.engine.nodelifecycle.PodGarbageCollector;
import io.plimsoll.engine.nodelifecycle.TolerationWindow;
import io.plimsoll.engine.nodelifecycle.WorkloadEvictions;
import io.plimsoll.model.ObjectKey;
import io.plimsoll.model.cluster.Cluster;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.service.query.ConcurrencyLimiter;
import io.plimsoll.service.query.NamespaceQuery;
import io.plimsoll.service.query.Paging;
import io.plimsoll.service.query.Require;
import io.plimsoll.service.view.ClusterView;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Which pods will the controller manager evict, and when? */
@Singleton
public final class EvictionListQuery {
    public record Filter(
            @Nullable String zone,
            @Nullable String node,
            @Nullable String namespace,
            @Nullable EvictionState state) {

        public static Filter of(
                @Nullable Field zone, @Nullable Field node, @Nullable Field namespace, @Nullable Field state) {
            return new Filter(text(zone), text(node), text(namespace), oneOf(state, EvictionState.values()));
        }
    }

    public enum Order {
        name,
        /** By {@code notBefore}. Then come the halted evictions, and last the pods that are never evicted. */
        soonest;

        public static Order of(@Nullable Field order) {
            return Objects.requireNonNullElse(oneOf(order, values()), name);
        }

        private Comparator<PodDeletion> comparator() {
            Comparator<PodDeletion> byName =
                    Comparator.comparing(eviction -> eviction.pod().key());
            return this == name
                    ? byName
                    : Comparator.comparingLong(Order::urgency).thenComparing(byName);
        }

        /** A key that sorts as {@link #comparator} does. */
        private String position(PodDeletion eviction) {
            ObjectKey key = eviction.pod().key();
            String pod = key.namespace() + " " + key.name();
            return this == name ? pod : HexFormat.of().toHexDigits(urgency(eviction)) + " " + pod;
        }

        private static long urgency(PodDeletion eviction) {
            if (eviction.notBefore() != null) {
                return Math.max(0, eviction.notBefore().getEpochSecond());
            }
            return eviction.state() == EvictionState.Tolerated ? Long.MAX_VALUE : Long.MAX_VALUE - 1;
        }
    }

    /** The totals cover all that the filters select, on every page. Each row is made as it is written. */
    @JsonPropertyOrder("items")
    public record EvictionList(
            @JsonSerialize(as = Iterable.class) Iterable<EvictionRow> items,
            List<WorkloadEvictions> workloads,
            List<String> warnings,
            @JsonProperty("continue") @Nullable String next) {}

    public record EvictionRow(
            String namespace,
            String pod,
            @Nullable String owner,
            String node,
            String zone,
            EvictionState state,
            @Nullable Instant notBefore,
            @Nullable Instant expectedBy,
            @Nullable String taint,
            @Nullable String toleration,
            String reason) {

        static EvictionRow of(PodDeletion deletion, Cluster cluster) {
            Pod pod = deletion.pod();
            TolerationWindow window = deletion instanceof Eviction eviction ? eviction.window() : null;
            return new EvictionRow(
                    pod.key().namespace(),
                    pod.key().name(),
                    cluster.catalog().workloadNameOf(pod),
                    nodeOf(deletion),
                    zoneOf(deletion, cluster),
                    deletion.state(),
                    deletion.notBefore(),
                    deletion.expectedBy(),
                    window == null ? null : window.taint().toString(),
                    window == null ? null : Objects.toString(window.toleration(), null),
                    deletion.reason());
        }
    }

    /** The totals need all evictions in memory. When a zone fails, that is a third of all pods, and everyone asks. */
    private final ConcurrencyLimiter limiter =
            new ConcurrencyLimiter(2, "Too many lists of evictions are being made at once.");

    private final EvictionPolicy policy;

    public EvictionListQuery(EvictionPolicy policy) {
        this.policy = policy;
    }

    public EvictionList answer(ClusterView view, Filter filter, Order order, Paging paging) {
        return limiter.run(() -> list(view, filter, order, paging));
    }

    private EvictionList list(ClusterView view, Filter filter, Order order, Paging paging) {
        Cluster cluster = Require.syncedCluster(view);
        Stream<Eviction> byTaints = view.evictionForecast(policy)
                .on(node -> allows(filter.zone(), node.zone().name()) && allows(filter.node(), node.name()));
        Stream<ForceDeletion> forced = new PodGarbageCollector(cluster, view.now())
                .deletions()
                .filter(deletion ->
                        allows(filter.zone(), zoneOf(deletion, cluster)) && allows(filter.node(), nodeOf(deletion)));
        List<PodDeletion> evictions = Stream.<PodDeletion>concat(byTaints, forced)
                .filter(eviction -> allows(filter.state(), eviction.state())
                        && allows(filter.namespace(), eviction.pod().key().namespace()))
                .sorted(order.comparator())
                .toList();
        Paging.Page<PodDeletion> page = paging.page(
                order == Order.name ? "evictions" : "evictions-soonest",
                evictions.stream(),
                order::position,
                eviction -> true);
        return new EvictionList(
                () -> page.items().stream()
                        .map(eviction -> EvictionRow.of(eviction, cluster))
                        .iterator(),
                WorkloadEvictions.of(evictions, cluster.catalog()),
                NamespaceQuery.listWarnings(view, filter.namespace()),
                page.next());
    }

    private static String nodeOf(PodDeletion deletion) {
        return Objects.requireNonNull(deletion.pod().nodeName());
    }

    /** Empty if the Node no longer exists. */
    private static String zoneOf(PodDeletion deletion, Cluster cluster) {
        Node node = cluster.nodes().get(nodeOf(deletion));
        return node == null ? "" : node.zone().name();
    }
}
