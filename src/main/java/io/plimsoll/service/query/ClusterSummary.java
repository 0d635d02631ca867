package io.plimsoll.service.query;

import io.plimsoll.analysis.readiness.Readiness;
import io.plimsoll.analysis.readiness.Verdict;
import io.plimsoll.model.cluster.Cluster;
import io.plimsoll.model.cluster.NodeState;
import io.plimsoll.model.quantity.Resources;
import io.plimsoll.service.cache.UnreadableObjects.UnreadableObject;
import io.plimsoll.service.memory.HeapStatus;
import io.plimsoll.service.settings.Settings.Source;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The state of the cache. The platform, the counts and the totals are left out until the first sync.
 *
 * @param unavailable the optional inputs that Plimsoll runs without
 * @param broken the inputs whose list or watch is failing now
 * @param unreadable the first few of the {@code unreadableObjects}, which no answer counts
 */
public record ClusterSummary(
        Source source,
        boolean synced,
        long staleSeconds,
        Instant now,
        @Nullable PlatformSummary platform,
        @Nullable Integer nodes,
        @Nullable Integer pods,
        @Nullable Totals totals,
        List<MissingInput> unavailable,
        List<MissingInput> broken,
        int unreadableObjects,
        List<UnreadableObject> unreadable,
        HeapStatus memory) {
    public record MissingInput(
            String input, String reason, @Nullable String effect) {}

    /** Totals over all nodes, whatever their verdict. */
    public record Totals(
            Map<Verdict, Integer> verdicts,
            int unschedulable,
            Map<String, BigDecimal> capacity,
            Map<String, BigDecimal> allocatable,
            Map<String, BigDecimal> requested,
            Map<String, BigDecimal> free) {
        static Totals of(Cluster cluster, Function<NodeState, Readiness> readinessOf) {
            Map<Verdict, Integer> verdicts = new EnumMap<>(Verdict.class);
            List.of(Verdict.values()).forEach(verdict -> verdicts.put(verdict, 0));
            int unschedulable = 0;
            Resources capacity = Resources.NONE;
            Resources allocatable = Resources.NONE;
            Resources requested = Resources.NONE;
            for (NodeState state : cluster.nodeStates().toList()) {
                Readiness readiness = readinessOf.apply(state);
                verdicts.merge(readiness.verdict(), 1, Integer::sum);
                unschedulable += readiness.schedulable() ? 0 : 1;
                capacity = capacity.plus(state.node().capacity());
                allocatable = allocatable.plus(state.node().allocatable());
                requested = requested.plus(state.occupancy().requested());
            }
            return new Totals(
                    verdicts,
                    unschedulable,
                    capacity.inBaseUnits(),
                    allocatable.inBaseUnits(),
                    requested.paddedTo(allocatable).inBaseUnits(),
                    allocatable.paddedTo(requested).minus(requested).inBaseUnits());
        }
    }
}
