package io.plimsoll.engine.scheduler;

import io.plimsoll.engine.scheduler.filter.Blocker;
import io.plimsoll.engine.scheduler.filter.NodeRejection;
import io.plimsoll.engine.scheduler.state.IndexedNode;
import io.plimsoll.engine.scheduler.state.PluginContext;
import io.plimsoll.engine.scheduler.state.SchedulingState;
import io.plimsoll.model.Selector;
import io.plimsoll.model.pod.Pod;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Schedules a series of similar pods. The plugins are set up once, and are updated for each pod that this cycle places.
 * The caller must report any other change to the {@link SchedulingState}.
 */
public final class SchedulingCycle {
    /**
     * In a large cluster the scheduler stops once it has found enough feasible nodes. This is its minimum for "enough".
     */
    public static final int SAMPLE = 100;

    private final SchedulingState state;
    private final SchedulerProfile profile;
    private final RequestLimits limits;
    private final Filters filters;
    private final PluginContext context;
    private @Nullable Scorers scorers;
    private Pod pod;

    /**
     * {@code siblings} selects the pods of the same controller, for default spreading. It is empty if there is no such
     * controller.
     */
    public SchedulingCycle(
            SchedulingState state, Pod template, Selector siblings, SchedulerProfile profile, RequestLimits limits) {
        limits.check();
        RequestLimits.checkSize(template);
        this.state = state;
        this.profile = profile;
        this.limits = limits;
        pod = template;
        context = PluginContext.of(state, template, siblings, profile.args());
        filters = new Filters(context);
    }

    /** A pod that fits nowhere needs none. They count the state's pods, so they must exist before this cycle changes it. */
    private Scorers scorers() {
        if (scorers == null) {
            scorers = new Scorers(context, profile.weights());
        }
        return scorers;
    }

    /** Selects the replica that the other methods apply to. */
    public void setPod(Pod replica) {
        limits.check();
        pod = replica;
        filters.setPod(replica);
    }

    /** In name order. */
    public List<IndexedNode> feasible() {
        return filters.feasible();
    }

    /** True if the pod fits on none of these nodes, whichever pods come and go. */
    public boolean isHopeless() {
        return filters.isHopeless();
    }

    /** A pod goes to its nominated node if it fits there, whatever that node's score. */
    public Optional<IndexedNode> choose() {
        return chooseAmong(filters::feasible);
    }

    /**
     * Like {@link #choose()}, but scores only {@link #SAMPLE} feasible nodes, so it stays quick in a large cluster with
     * free capacity.
     */
    public Optional<IndexedNode> chooseFromSample() {
        return chooseAmong(() -> filters.someFeasible(SAMPLE));
    }

    private Optional<IndexedNode> chooseAmong(Supplier<List<IndexedNode>> feasible) {
        Optional<IndexedNode> chosen;
        do {
            chosen = nominatedIfFeasible().or(() -> best(feasible.get()));
        } while (chosen.isEmpty() && filters.postFilter());
        return chosen;
    }

    private Optional<IndexedNode> best(List<IndexedNode> feasible) {
        return feasible.isEmpty() ? Optional.empty() : scorers().best(feasible);
    }

    private Optional<IndexedNode> nominatedIfFeasible() {
        return state.node(pod.status().nominatedNodeName()).filter(filters::isFeasible);
    }

    public void place(IndexedNode node) {
        scorers();
        filters.reserve(node);
        state.place(pod, node);
        count(pod, node, 1);
    }

    /** Tells the plugins that a pod is being removed from the {@link SchedulingState}. */
    public void podRemoved(Pod running) {
        state.node(running.nodeName()).ifPresent(node -> count(running, node, -1));
    }

    private void count(Pod other, IndexedNode node, int change) {
        filters.count(other, node, change);
        scorers().count(other, node, change);
    }

    /** Every node's verdict, in name order. */
    public List<NodeVerdict> verdicts() {
        Iterator<Map<Plugin, Long>> scores =
                scorers().byPlugin(filters.feasible()).iterator();
        return state.nodes().stream()
                .map(node -> rejection(node).map(NodeVerdict::of).orElseGet(() -> NodeVerdict.of(node, scores.next())))
                .map(limits::retain)
                .toList();
    }

    /** Empty if the pod fits on the node. */
    public List<Blocker> blockersOn(IndexedNode node) {
        return rejection(node).map(NodeRejection::blockers).orElse(List.of());
    }

    /** For a pod that has no feasible node. */
    public FitError fitError() {
        FitError fitError = new FitError(filters.preFilterFailure().orElse(null));
        state.nodes().forEach(node -> rejection(node).ifPresent(fitError::add));
        return fitError;
    }

    /** The scheduler's message for a pod that has no feasible node. It is much quicker than {@link #fitError()}. */
    public String fitErrorMessage() {
        limits.check();
        Object key = filters.messageKey();
        return key == null ? findMessage() : state.untilChanged(key, String.class, this::findMessage);
    }

    private String findMessage() {
        RejectionGroups groups = new RejectionGroups(filters);
        state.nodes().forEach(groups::add);
        FitError fitError = new FitError(filters.preFilterFailure().orElse(null));
        groups.forEach(fitError::count);
        return fitError.message();
    }

    private Optional<NodeRejection> rejection(IndexedNode node) {
        limits.check();
        return filters.rejection(node);
    }

    public Optional<Preemption> preemption(FitError fitError) {
        return mayPreempt()
                ? new DefaultPreemption(state, filters, pod, limits)
                        .among(fitError.preemptible().stream(), Integer.MAX_VALUE)
                : Optional.empty();
    }

    /** As {@link #preemption}, among a {@link #SAMPLE} of the nodes on which it would help. */
    public Optional<Preemption> preemptionFromSample() {
        if (!mayPreempt() || filters.isHopeless() || filters.preFilterFailure().isPresent()) {
            return Optional.empty();
        }
        RejectionGroups groups = new RejectionGroups(filters);
        Stream<IndexedNode> preemptible = state.nodes().stream().filter(node -> {
            NodeRejection rejection = groups.add(node);
            return rejection != null && rejection.isPreemptible();
        });
        return new DefaultPreemption(state, filters, pod, limits).among(preemptible, SAMPLE);
    }

    private boolean mayPreempt() {
        return profile.preempts()
                && pod.constraints().priority().preempts()
                && pod.nodeName() == null
                && !waitsForVictims();
    }

    /** A pod does not preempt again while a pod of lower priority is terminating on its nominated node. */
    private boolean waitsForVictims() {
        return state.node(pod.status().nominatedNodeName()).stream()
                .flatMap(node -> state.loads().occupancy(node).unfinished())
                .anyMatch(other -> other.deletedAt() != null && other.priority() < pod.priority());
    }
}
