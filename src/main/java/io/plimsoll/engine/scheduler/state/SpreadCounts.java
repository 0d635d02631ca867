package io.plimsoll.engine.scheduler.state;

import io.plimsoll.model.Selector;
import io.plimsoll.model.pod.Constraints;
import io.plimsoll.model.pod.Constraints.Spread;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.policy.PluginArgs;
import io.plimsoll.model.workload.Service;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** One topology spread constraint of a pod, with the pods that it counts in each domain. */
public final class SpreadCounts {
    private static final List<Spread> BUILT_IN = List.of(
            new Spread(Topology.HOSTNAME, 3, 1, false, null, List.of(), true, false),
            new Spread(Topology.ZONE, 5, 1, false, null, List.of(), true, false));

    private final Spread spread;
    private final String namespace;
    private final @Nullable Selector selector;
    private final NodeSet included;
    private final TopologyCounts counts;

    private SpreadCounts(SchedulingState state, Pod pod, Spread spread, NodeSet included) {
        this.spread = spread;
        namespace = pod.key().namespace();
        selector = spread.pods() == null
                ? null
                : spread.pods().andKeys(spread.matchLabelKeys(), Selector.Operator.In, pod.labels());
        this.included = included;
        counts = new TopologyCounts(state.nodeLookup().topology(spread.topologyKey()));
        if (selector != null && !selector.isEmpty()) {
            state.podLookup().forEach(selector, namespace, (other, node) -> {
                if (other.deletedAt() == null && included.has(node)) {
                    counts.add(other, node, 1);
                }
            });
        }
    }

    /**
     * The pod's own constraints. If it has none, the profile's defaults, applied to the pods of its controller and its
     * Services.
     */
    static List<Spread> constraintsOf(SchedulingState state, Pod pod, Selector siblings, PluginArgs args) {
        if (!pod.constraints().spread().isEmpty()) {
            return pod.constraints().spread();
        }
        Selector peers = siblings;
        for (Service service : state.servicesOf(pod)) {
            peers = peers.requirements().containsAll(service.pods().requirements()) ? peers : peers.and(service.pods());
        }
        List<Spread> constraints = new ArrayList<>();
        if (!peers.isEmpty()) {
            for (Spread spread : Objects.requireNonNullElse(args.defaultSpread(), BUILT_IN)) {
                constraints.add(spread.over(peers));
            }
        }
        return constraints;
    }

    /**
     * Counts pods only on nodes that have all of {@code labels}, and that nodeAffinityPolicy and nodeTaintsPolicy
     * include.
     */
    public static SpreadCounts of(SchedulingState state, Pod pod, Spread spread, List<String> labels) {
        Constraints constraints = pod.constraints();
        boolean bySelection = spread.honoursNodeAffinity();
        boolean byTaints = spread.honoursTaints();
        NodeSet labelled = withLabels(state, labels);
        if (!byTaints
                && (!bySelection
                        || (constraints.nodeSelector().isEmpty()
                                && constraints.nodeAffinity().required() == null))) {
            return new SpreadCounts(state, pod, spread, labelled);
        }
        List<?> criteria = List.of(
                SpreadCounts.class,
                labels,
                bySelection ? constraints.nodeCriteria() : false,
                byTaints ? constraints.tolerations() : false);
        return new SpreadCounts(
                state,
                pod,
                spread,
                state.nodeLookup()
                        .select(
                                criteria,
                                node -> labelled.has(node)
                                        && (!bySelection || constraints.selects(node.node()))
                                        && (!byTaints || constraints.toleratesTaintsOf(node.node()))));
    }

    /** The required constraints, or the preferred ones. */
    public static List<Spread> only(boolean required, List<Spread> constraints) {
        List<Spread> wanted = new ArrayList<>(constraints);
        wanted.removeIf(spread -> spread.required() != required);
        return wanted;
    }

    public static List<String> labelsOf(List<Spread> constraints) {
        return constraints.isEmpty()
                ? List.of()
                : constraints.stream().map(Spread::topologyKey).toList();
    }

    public static NodeSet withLabels(SchedulingState state, List<String> labels) {
        Topology[] topologies = new Topology[labels.size()];
        Arrays.setAll(topologies, i -> state.nodeLookup().topology(labels.get(i)));
        return state.nodeLookup().select(labels, node -> {
            for (Topology topology : topologies) {
                if (!topology.covers(node)) {
                    return false;
                }
            }
            return true;
        });
    }

    /** How many of the included domains have each number of pods. */
    public SortedMap<Long, Integer> domainsByPods(SchedulingState state) {
        TreeMap<Long, Integer> domains = new TreeMap<>();
        counts.touched().forEach(pods -> domains.merge(pods, 1, Integer::sum));
        int untouched = state.nodeLookup().domainsOf(included, topology())
                - (int) counts.touched().count();
        if (untouched > 0) {
            domains.merge(0L, untouched, Integer::sum);
        }
        return domains;
    }

    public Spread spread() {
        return spread;
    }

    public Topology topology() {
        return counts.topology();
    }

    public boolean matches(Pod pod) {
        return selector != null && pod.key().namespace().equals(namespace) && selector.matches(pod.labels());
    }

    public long podsIn(int domain) {
        return counts.in(domain);
    }

    public long podsAt(IndexedNode node) {
        return counts.at(node);
    }

    /**
     * Returns whether the pod was counted. As in the scheduler, an empty selector counts no pod, and trying a
     * terminating pod as a victim subtracts it even though it was never added.
     */
    public boolean count(Pod pod, IndexedNode node, int change) {
        boolean counted = included.has(node) && selector != null && !selector.isEmpty() && matches(pod);
        if (counted) {
            counts.add(pod, node, change);
        }
        return counted;
    }
}
