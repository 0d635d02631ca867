package io.plimsoll.engine.scheduler;

import static io.plimsoll.engine.scheduler.FilterSpec.ofNode;
import static io.plimsoll.engine.scheduler.FilterSpec.perReplicaWithClaims;
import static io.plimsoll.engine.scheduler.FilterSpec.perWorkload;
import static io.plimsoll.engine.scheduler.FilterSpec.perWorkloadWithDevices;

import io.plimsoll.engine.scheduler.filter.DynamicResources;
import io.plimsoll.engine.scheduler.filter.InterPodAffinity;
import io.plimsoll.engine.scheduler.filter.NodeAffinity;
import io.plimsoll.engine.scheduler.filter.NodeDeclaredFeatures;
import io.plimsoll.engine.scheduler.filter.NodeName;
import io.plimsoll.engine.scheduler.filter.NodePorts;
import io.plimsoll.engine.scheduler.filter.NodeResourcesFit;
import io.plimsoll.engine.scheduler.filter.NodeUnschedulable;
import io.plimsoll.engine.scheduler.filter.NodeVolumeLimits;
import io.plimsoll.engine.scheduler.filter.PodTopologySpread;
import io.plimsoll.engine.scheduler.filter.SchedulingGates;
import io.plimsoll.engine.scheduler.filter.TaintToleration;
import io.plimsoll.engine.scheduler.filter.VolumeBinding;
import io.plimsoll.engine.scheduler.filter.VolumeRestrictions;
import io.plimsoll.engine.scheduler.filter.VolumeZone;
import io.plimsoll.engine.scheduler.score.BalancedAllocationScorer;
import io.plimsoll.engine.scheduler.score.ImageLocalityScorer;
import io.plimsoll.engine.scheduler.score.InterPodAffinityScorer;
import io.plimsoll.engine.scheduler.score.NodeAffinityScorer;
import io.plimsoll.engine.scheduler.score.NodeResourcesFitScorer;
import io.plimsoll.engine.scheduler.score.PodTopologySpreadScorer;
import io.plimsoll.engine.scheduler.score.Scorer;
import io.plimsoll.engine.scheduler.score.TaintTolerationScorer;
import io.plimsoll.engine.scheduler.state.PluginContext;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The scheduler's default plugins, in the order in which it runs them. This is the only list of them: the filters, the
 * scores, the default weights and the names that a configuration may use all come from here.
 */
@SuppressWarnings("ImmutableEnumChecker") // The factories are references to constructors, and hold no state.
public enum Plugin {
    SchedulingGates(ofNode(SchedulingGates::new)),
    /** Modelled by {@link PrioritySort}. */
    PrioritySort,
    NodeUnschedulable(ofNode(NodeUnschedulable::new)),
    NodeName(ofNode(NodeName::new).alsoWithNodeName()),
    TaintToleration(ofNode(TaintToleration::new).alsoWithNodeName(), 3, TaintTolerationScorer::new),
    NodeAffinity(ofNode(NodeAffinity::new).alsoWithNodeName(), 2, NodeAffinityScorer::new),
    NodePorts(perWorkload(NodePorts::new).alsoWithNodeName()),
    NodeResourcesFit(perWorkload(NodeResourcesFit::new).alsoWithNodeName(), 1, NodeResourcesFitScorer::new),
    VolumeRestrictions(perReplicaWithClaims(VolumeRestrictions::new).alsoWithNodeName()),
    NodeVolumeLimits(perReplicaWithClaims(NodeVolumeLimits::new).alsoWithNodeName()),
    VolumeBinding(perReplicaWithClaims(VolumeBinding::new).alsoWithNodeName()),
    VolumeZone(perReplicaWithClaims(VolumeZone::new).alsoWithNodeName()),
    PodTopologySpread(perWorkload(PodTopologySpread::new), 2, PodTopologySpreadScorer::new),
    InterPodAffinity(perWorkload(InterPodAffinity::new), 2, InterPodAffinityScorer::new),
    DynamicResources(perWorkloadWithDevices(DynamicResources::new).alsoWithNodeName()),
    NodeDeclaredFeatures(ofNode(NodeDeclaredFeatures::new).alsoWithNodeName()),
    /** Modelled by {@link DefaultPreemption}. */
    DefaultPreemption,
    NodeResourcesBalancedAllocation(null, 1, BalancedAllocationScorer::new),
    ImageLocality(null, 1, ImageLocalityScorer::new),
    DefaultBinder;

    record ScorerSpec(int defaultWeight, Function<PluginContext, Scorer> factory) {}

    private final @Nullable FilterSpec filter;
    private final @Nullable ScorerSpec scorer;

    Plugin() {
        this(null);
    }

    Plugin(@Nullable FilterSpec filter) {
        this.filter = filter;
        scorer = null;
    }

    Plugin(@Nullable FilterSpec filter, int defaultWeight, Function<PluginContext, Scorer> scorer) {
        this.filter = filter;
        this.scorer = new ScorerSpec(defaultWeight, scorer);
    }

    @Nullable
    FilterSpec filter() {
        return filter;
    }

    @Nullable
    ScorerSpec scorer() {
        return scorer;
    }
}
