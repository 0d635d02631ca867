package io.plimsoll.engine.scheduler;

import io.plimsoll.engine.scheduler.state.PluginContext;
import io.plimsoll.engine.scheduler.state.SchedulingState;
import io.plimsoll.model.pod.Pod;
import java.util.List;

/**
 * Proves that some new pods will all find a node, without placing them. If no pod affects another beyond its own node,
 * each can use up only one node for the others. So if each fits on as many nodes as there are pods, the last one has a
 * node left, whatever the scheduler chose before.
 */
public record FitShortcut(SchedulingState state, SchedulerProfiles profiles, RequestLimits limits) {
    /** False proves nothing: the pods may still all fit. */
    public boolean provesRoomFor(List<Pod> pods) {
        return pods.stream().allMatch(pod -> provesRoomFor(pod, pods));
    }

    private boolean provesRoomFor(Pod pod, List<Pod> all) {
        limits.check();
        RequestLimits.checkSize(pod);
        Filters filters = new Filters(
                PluginContext.forFilters(state, pod, profiles.of(pod).args()));
        return all.stream()
                        .noneMatch(other -> !other.key().equals(pod.key()) && filters.areAffectedAcrossNodesBy(other))
                && filters.someFeasible(all.size()).size() >= all.size();
    }
}
