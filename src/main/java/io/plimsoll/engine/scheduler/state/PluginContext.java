package io.plimsoll.engine.scheduler.state;

import io.plimsoll.model.Selector;
import io.plimsoll.model.cluster.Platform;
import io.plimsoll.model.pod.Constraints;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.policy.PluginArgs;
import java.util.List;

/**
 * What a plugin is created from.
 *
 * @param spread the pod's own topology spread constraints, or else the profile's defaults
 */
public record PluginContext(SchedulingState state, Pod pod, PluginArgs args, List<Constraints.Spread> spread) {
    /** {@code siblings} selects the pods of the same controller, and is empty if there is no such controller. */
    public static PluginContext of(SchedulingState state, Pod pod, Selector siblings, PluginArgs args) {
        return new PluginContext(state, pod, args, SpreadCounts.constraintsOf(state, pod, siblings, args));
    }

    /** For an existing pod that is not scored. The built-in spreading only scores, so its siblings need not be looked up. */
    public static PluginContext forFilters(SchedulingState state, Pod pod, PluginArgs args) {
        return args.defaultSpread() == null
                ? new PluginContext(state, pod, args, pod.constraints().spread())
                : of(state, pod, state.catalog().siblingsOf(pod), args);
    }

    public PluginContext withPod(Pod replica) {
        return new PluginContext(state, replica, args, spread);
    }

    public boolean has(Platform.Feature feature) {
        return state.clusterExceptPods().platform().has(feature);
    }
}
