package io.plimsoll.engine.scheduler;

import io.plimsoll.model.cluster.Platform;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.policy.PluginArgs;
import io.plimsoll.model.policy.SchedulerConfig;
import java.util.HashMap;
import java.util.Map;

/** The profiles that kube-scheduler runs, by the name with which a pod asks for one. */
public record SchedulerProfiles(Map<String, SchedulerProfile> byName) {
    public static final SchedulerProfiles DEFAULT = from(SchedulerConfig.DEFAULT);

    private static final SchedulerProfile PACKING = SchedulerProfile.of(
            new SchedulerConfig.Profile(Map.of(), PluginArgs.DEFAULT.withStrategy(PluginArgs.Strategy.MostAllocated)),
            false);

    public static SchedulerProfiles from(SchedulerConfig config) {
        Map<String, SchedulerProfile> byName = new HashMap<>();
        config.profiles()
                .forEach((name, written) -> byName.put(name, SchedulerProfile.of(written, config.hasExtenders())));
        return new SchedulerProfiles(Map.copyOf(byName));
    }

    /** Adds the profiles that the provider's scheduler has, unless the user's configuration has one of that name. */
    public SchedulerProfiles on(Platform platform) {
        if (platform.provider() != Platform.Provider.GKE) {
            return this;
        }
        Map<String, SchedulerProfile> all = new HashMap<>(byName);
        all.putIfAbsent("gke.io/optimize-utilization-scheduler", PACKING);
        return new SchedulerProfiles(Map.copyOf(all));
    }

    public boolean serves(Pod pod) {
        return byName.containsKey(pod.constraints().schedulerName());
    }

    /** Whether the pod's scheduler may avoid the nodes whose kubelet cannot align it. The default one does not. */
    public boolean mayKnowNuma(Pod pod) {
        return !serves(pod) || of(pod).unmodelled().stream().anyMatch(part -> part.contains("NodeResourceTopology"));
    }

    /** A pod with an unknown scheduler name gets the default profile. */
    public SchedulerProfile of(Pod pod) {
        return byName.getOrDefault(pod.constraints().schedulerName(), SchedulerProfile.DEFAULT);
    }
}
