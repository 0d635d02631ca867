package io.plimsoll.engine.scheduler;

import io.plimsoll.engine.scheduler.filter.Blocker;
import io.plimsoll.engine.scheduler.filter.Filter;
import io.plimsoll.engine.scheduler.filter.FilterStatus;
import io.plimsoll.engine.scheduler.filter.NodeAffinity;
import io.plimsoll.engine.scheduler.filter.NodeFilter;
import io.plimsoll.engine.scheduler.filter.NodeRejection;
import io.plimsoll.engine.scheduler.state.IndexedNode;
import io.plimsoll.engine.scheduler.state.NodeSet;
import io.plimsoll.engine.scheduler.state.PluginContext;
import io.plimsoll.engine.scheduler.state.PodObserver;
import io.plimsoll.engine.scheduler.state.SchedulingState;
import io.plimsoll.model.cluster.Platform;
import io.plimsoll.model.pod.Pod;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The filter plugins, in the scheduler's order, for the replicas of one workload. Replicas can differ in their
 * PersistentVolumeClaims and in the node that their affinity names, so only those parts are set up for each replica.
 */
final class Filters implements PodObserver {
    private static final List<Plugin> PLUGINS =
            Stream.of(Plugin.values()).filter(plugin -> plugin.filter() != null).toList();

    private final PluginContext template;
    private final SchedulingState state;
    private final Map<Plugin, Filter> sharedByReplicas = new EnumMap<>(Plugin.class);
    private final NodeSet passesNodeFilters;
    private Replica replica;
    /** Set once a filter has failed on a node that the replica was tried on. */
    private @Nullable FilterStatus error;

    /**
     * The filters for one replica.
     *
     * @param stateful the filters that other pods affect: all except the {@link NodeFilter}s
     * @param named null unless the pod's node affinity lists nodes by name
     */
    private record Replica(
            Pod pod,
            List<Filter> filters,
            List<Filter> stateful,
            @Nullable NamedNodes named) {}

    private record NamedNodes(List<IndexedNode> nodes, FilterStatus statusOfOtherNodes) {
        boolean has(IndexedNode node) {
            return nodes.stream().anyMatch(named -> named.index() == node.index());
        }
    }

    Filters(PluginContext template) {
        this.template = template;
        state = template.state();
        List<Filter> nodeFilters = new ArrayList<>();
        for (Plugin plugin : PLUGINS) {
            FilterSpec spec = plugin.filter();
            if (spec != null
                    && spec.appliesTo(template.pod())
                    && spec.scope() != FilterSpec.Scope.REPLICA_WITH_CLAIMS) {
                Filter filter = spec.factory().apply(template);
                sharedByReplicas.put(plugin, filter);
                if (spec.scope() == FilterSpec.Scope.NODE) {
                    nodeFilters.add(filter);
                }
            }
        }
        passesNodeFilters = passing(nodeFilters);
        replica = prepare(template.pod());
    }

    void setPod(Pod pod) {
        boolean needsSameFilters =
                pod.claims().isEmpty() && pod.constraints().equals(replica.pod().constraints());
        replica = needsSameFilters
                ? new Replica(pod, replica.filters(), replica.stateful(), replica.named())
                : prepare(pod);
        replica.stateful().forEach(filter -> filter.setPod(pod));
        error = null;
    }

    private Replica prepare(Pod pod) {
        PluginContext context = template.withPod(pod);
        boolean hasClaims = pod.constraints().volumes().claimCount() > 0;
        List<Filter> filters = new ArrayList<>();
        for (Plugin plugin : PLUGINS) {
            FilterSpec spec = plugin.filter();
            Filter shared = sharedByReplicas.get(plugin);
            if (shared != null) {
                filters.add(shared);
            } else if (spec != null && spec.appliesTo(pod) && hasClaims) {
                filters.add(spec.factory().apply(context));
            }
        }
        List<Filter> stateful = new ArrayList<>(filters);
        stateful.removeIf(NodeFilter.class::isInstance);
        return new Replica(pod, filters, stateful, namedNodes(new NodeAffinity(context)));
    }

    private @Nullable NamedNodes namedNodes(NodeAffinity affinity) {
        return affinity.namedNodes()
                .filter(names -> !names.isEmpty())
                .map(names -> new NamedNodes(
                        names.stream()
                                .flatMap(name -> state.node(name).stream())
                                .toList(),
                        affinity.notNamed(names)))
                .orElse(null);
    }

    boolean areAffectedAcrossNodesBy(Pod other) {
        for (Filter filter : replica.stateful()) {
            if (filter.isAffectedAcrossNodesBy(other)) {
                return true;
            }
        }
        return false;
    }

    /** In name order. */
    List<IndexedNode> feasible() {
        List<IndexedNode> candidates =
                replica.named() == null ? state.nodes() : replica.named().nodes();
        List<IndexedNode> feasible = new ArrayList<>(candidates.size());
        Predicate<IndexedNode> admitted = admitting();
        for (IndexedNode node : candidates) {
            if (admitted.test(node)) {
                feasible.add(node);
            }
        }
        return error == null ? feasible : List.of();
    }

    /** As {@link #admits}, for many nodes in a row. Most filters have nothing to check for most pods. */
    private Predicate<IndexedNode> admitting() {
        Filter[] filters = withSomethingToCheck(replica.stateful()).toArray(Filter[]::new);
        boolean hasNominations = state.hasNominations();
        return node -> {
            if (!passesNodeFilters.has(node)) {
                return false;
            }
            for (Filter filter : filters) {
                if (!admits(filter, node)) {
                    return false;
                }
            }
            return !hasNominations || admitsWithNominated(node);
        };
    }

    /** Up to {@code wanted} feasible nodes, in the order of {@link NodeLookup#search}. */
    List<IndexedNode> someFeasible(int wanted) {
        if (isHopeless()) {
            return List.of();
        }
        List<IndexedNode> found = replica.named() == null ? state.nodeLookup().search(wanted, admitting()) : feasible();
        return error == null ? found : List.of();
    }

    /** True if no node could take the pod even if it were empty, as when the zone of its volume is lost. */
    boolean isHopeless() {
        for (Filter filter : replica.stateful()) {
            NodeSet possible = filter.onlyWithin();
            if (possible != null && !possible.intersects(passesNodeFilters)) {
                return true;
            }
        }
        return passesNodeFilters.isEmpty();
    }

    /**
     * Equal for pods that get the same message from the scheduler in this state, such as those of one size whose volumes are in
     * one lost zone. Null if that cannot be told without visiting the nodes.
     */
    @Nullable
    Object messageKey() {
        Pod pod = replica.pod();
        if (preFilterFailure().isPresent()
                || pod.nodeName() != null
                || pod.status().nominatedNodeName() != null) {
            return null;
        }
        // The priority decides which nominated pods count.
        List<Object> key = new ArrayList<>(List.of(state.hasNominations() ? pod.priority() : 0));
        List<Filter> nodeFilters = new ArrayList<>();
        for (Filter filter : replica.filters()) {
            Object criteria = filter.filterCriteria();
            if (criteria == null) {
                return null;
            }

            if (filter instanceof NodeFilter) {
                nodeFilters.add(filter);
            }
            NodeSet possible = filter.onlyWithin();
            if (possible != null && !possible.intersects(passing(List.copyOf(nodeFilters)))) {
                // It rejects all nodes that get this far, whichever it would admit, and none gets to the later filters.
                key.add(filter.getClass());
                return key;
            }
            key.add(Map.entry(filter.getClass(), criteria));
        }
        return pod.claims().isEmpty() ? key : null;
    }

    private NodeSet passing(List<Filter> nodeFilters) {
        List<Filter> needed = withSomethingToCheck(nodeFilters);
        return state.nodeLookup().select(needed, node -> allAdmit(needed, node));
    }

    private static List<Filter> withSomethingToCheck(List<Filter> filters) {
        List<Filter> needed = new ArrayList<>(filters);
        needed.removeIf(Filter::admitsAll);
        return needed;
    }

    boolean isFeasible(IndexedNode node) {
        return (replica.named() == null || replica.named().has(node)) && admits(node);
    }

    /**
     * The pod must fit both with and without the node's nominated pods, because they may or may not be bound there.
     */
    boolean admits(IndexedNode node) {
        return passesNodeFilters.has(node) && allAdmit(replica.stateful(), node) && admitsWithNominated(node);
    }

    private boolean admitsWithNominated(IndexedNode node) {
        return state.nominatedTo(node).isEmpty() || withNominated(node, () -> allAdmit(replica.stateful(), node));
    }

    private boolean allAdmit(List<Filter> filters, IndexedNode node) {
        for (int i = 0; i < filters.size(); i++) {
            if (!admits(filters.get(i), node)) {
                return false;
            }
        }
        return true;
    }

    private boolean admits(Filter filter, IndexedNode node) {
        if (filter.admits(node)) {
            return true;
        }
        error = error == null ? filter.errorOn(node) : error;
        return false;
    }

    private <T> T withNominated(IndexedNode node, Supplier<T> question) {
        Pod pod = replica.pod();
        List<Pod> ahead = state.nominatedTo(node).stream()
                .filter(other -> pod.nodeName() == null
                        && other.priority() >= pod.priority()
                        && !other.key().equals(pod.key()))
                .toList();
        ahead.forEach(other -> assume(other, node, 1));
        T answer = question.get();
        ahead.forEach(other -> assume(other, node, -1));
        return answer;
    }

    /** Empty for a feasible node. */
    Optional<NodeRejection> rejection(IndexedNode node) {
        FilterStatus failed = error;
        if (failed != null) {
            return rejectionWithoutNominated(node)
                    .or(() -> Optional.of(new NodeRejection(
                            node, List.of(failed), List.of(failed.blocker().reason()))));
        }
        return withNominated(node, () -> rejectionWithoutNominated(node)).or(() -> rejectionWithoutNominated(node));
    }

    /** The first filter that rejects the node. Null if none does, or if the node's reasons depend on more than that. */
    @Nullable
    Filter decidingOn(IndexedNode node) {
        if (replica.named() != null || !state.nominatedTo(node).isEmpty()) {
            return null;
        }
        List<Filter> filters = passesNodeFilters.has(node) ? replica.stateful() : replica.filters();
        for (int i = 0; i < filters.size(); i++) {
            if (!filters.get(i).admits(node)) {
                return filters.get(i);
            }
        }
        return null;
    }

    private Optional<NodeRejection> rejectionWithoutNominated(IndexedNode node) {
        List<FilterStatus> failures = new ArrayList<>();
        List<String> reasons = new ArrayList<>();
        NamedNodes named = replica.named();
        if (named != null && !named.has(node)) {
            failures.add(named.statusOfOtherNodes());
            if (template.has(Platform.Feature.UnnamedNodesInSchedulerMessage)) {
                reasons.add(named.statusOfOtherNodes().blocker().reason());
            }
        }
        replica.filters().stream().filter(filter -> !filter.admits(node)).forEach(filter -> {
            List<FilterStatus> ofFilter = filter.failures(node);
            if (failures.isEmpty()) {
                ofFilter.stream()
                        .limit(filter.reportsEveryReason() ? ofFilter.size() : 1)
                        .map(failure -> failure.blocker().reason())
                        .distinct()
                        .forEach(reasons::add);
            }
            failures.addAll(ofFilter);
        });
        return failures.isEmpty() ? Optional.empty() : Optional.of(new NodeRejection(node, failures, reasons));
    }

    /** A reason for which the scheduler rejects the pod on all nodes at once. */
    Optional<Blocker> preFilterFailure() {
        return replica.filters().stream()
                .flatMap(filter -> filter.preFilterFailure().stream())
                .findFirst()
                .or(() -> Optional.ofNullable(error))
                .map(FilterStatus::blocker);
    }

    /** For a pod that fits on no node. True if another attempt may succeed. */
    boolean postFilter() {
        return error == null && replica.stateful().stream().anyMatch(Filter::postFilter);
    }

    void reserve(IndexedNode node) {
        replica.stateful().forEach(filter -> filter.reserve(node));
    }

    @Override
    public void count(Pod pod, IndexedNode node, int change) {
        for (Filter filter : replica.stateful()) {
            filter.count(pod, node, change);
        }
    }

    /** For a trial on one node. The caller must undo it before it asks about any other node. */
    void assume(Pod pod, IndexedNode node, int change) {
        for (Filter filter : replica.stateful()) {
            filter.assume(pod, node, change);
        }
    }
}
