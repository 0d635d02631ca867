package io.plimsoll.decode.kubelet;

import static io.plimsoll.model.quantity.ResourceNames.CPU;
import static io.plimsoll.model.quantity.ResourceNames.EPHEMERAL_STORAGE;
import static io.plimsoll.model.quantity.ResourceNames.MEMORY;
import static io.plimsoll.model.quantity.ResourceNames.PID;

import io.plimsoll.decode.document.Field;
import io.plimsoll.decode.kubelet.ConfigFile.Origin;
import io.plimsoll.model.RefusedException;
import io.plimsoll.model.node.KubeletFeature;
import io.plimsoll.model.node.KubeletHost;
import io.plimsoll.model.node.KubeletSettings;
import io.plimsoll.model.node.KubeletSettings.Shutdown;
import io.plimsoll.model.node.KubeletSettings.SwapBehavior;
import io.plimsoll.model.node.KubeletSettings.Topology;
import io.plimsoll.model.node.Threshold;
import io.plimsoll.model.quantity.Quantity;
import io.plimsoll.model.quantity.ResourceList;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Merges kubelet settings: flags override the config file, which overrides the defaults. */
final class SettingsMerge {
    private static final int DEFAULT_MAX_PODS = 110;
    private static final List<String> RESERVABLE = List.of(CPU, MEMORY, EPHEMERAL_STORAGE, PID);

    private final ConfigFile file;
    private final Flags flags;
    private final KubeletHost host;

    SettingsMerge(ConfigFile file, Flags flags, KubeletHost host) {
        this.host = host;
        this.file = file;
        this.flags = flags;
    }

    /** Reads each value, without the checks that compare one setting with another. */
    KubeletSettings values() {
        file.checkTypes();
        return new KubeletSettings(
                reservation(Setting.KUBE_RESERVED),
                reservation(Setting.SYSTEM_RESERVED),
                KubeletValues.cpuSet(get(Setting.RESERVED_CPUS)),
                evictionHard(),
                EvictionSettings.thresholds(get(Setting.EVICTION_SOFT)),
                get(Setting.IGNORE_EVICTION).flagOr(false),
                maxPods(),
                count(Setting.PODS_PER_CORE),
                get(Setting.STORAGE_ISOLATION).flagOr(true),
                swapBehavior(),
                get(Setting.FAIL_SWAP_ON).flagOr(true),
                topology(),
                shutdown());
    }

    KubeletSettings settings() {
        KubeletSettings settings = values();
        EvictionSettings.checkGracePeriods(get(Setting.EVICTION_SOFT), get(Setting.SOFT_GRACE_PERIOD));
        EvictionSettings.checkMinimumReclaims(get(Setting.MINIMUM_RECLAIM));
        checkCpuReservation(settings);
        List<String> removed = OtherFlags.cadvisorFlagsIn(flags);
        if (!removed.isEmpty() && host.lacks(KubeletFeature.CadvisorFlags)) {
            throw new RefusedException("The kubelet would not start. From 1.37 it refuses these cAdvisor flags: "
                    + String.join(", ", removed));
        }
        return settings;
    }

    /** A flag replaces the file's whole value, even if that is a map. */
    private Field get(Setting setting) {
        return flags.get(setting).orElseGet(() -> file.get(setting));
    }

    private ResourceList reservation(Setting setting) {
        boolean cpuReplaced = !KubeletValues.text(get(Setting.RESERVED_CPUS)).isEmpty();
        Map<String, Quantity> reserved = new HashMap<>();
        get(setting).entries().forEach((resource, amount) -> {
            if (!RESERVABLE.contains(resource)) {
                throw amount.refused("cannot be reserved: only " + String.join(", ", RESERVABLE) + " can");
            }
            // The kubelet replaces this amount before it would parse it.
            if (!(resource.equals(CPU) && cpuReplaced)) {
                reserved.put(resource, KubeletValues.quantity(amount));
            }
        });
        return new ResourceList(reserved);
    }

    private Map<String, Threshold> evictionHard() {
        Field stated = get(Setting.EVICTION_HARD);
        boolean merges = file.get(Setting.MERGE_DEFAULTS).flagOr(false)
                && !host.lacks(KubeletFeature.MergeDefaultEvictionSettings);
        boolean takesDefaults = file.origin() == Origin.FILE
                && flags.get(Setting.EVICTION_HARD).isEmpty()
                && (merges || !stated.isPresent());
        return takesDefaults ? EvictionSettings.overDefaults(stated, host) : EvictionSettings.thresholds(stated);
    }

    private int maxPods() {
        int stated = count(Setting.MAX_PODS);
        boolean zeroMeansUnset = flags.get(Setting.MAX_PODS).isEmpty() && file.origin() != Origin.EFFECTIVE;
        return stated == 0 && zeroMeansUnset ? DEFAULT_MAX_PODS : stated;
    }

    private int count(Setting setting) {
        int count = get(setting).integerOr(0);
        if (count < 0) {
            throw get(setting).refused("must not be negative, but is " + count);
        }
        return count;
    }

    private SwapBehavior swapBehavior() {
        Field behavior = get(Setting.MEMORY_SWAP).get("swapBehavior");
        return behavior.textOrNull() == null ? SwapBehavior.NoSwap : behavior.oneOf(SwapBehavior.values());
    }

    private Topology topology() {
        return new Topology(
                choice(Setting.TOPOLOGY_POLICY, "none", "best-effort", "restricted", "single-numa-node"),
                choice(Setting.TOPOLOGY_SCOPE, "container", "pod"),
                choice(Setting.CPU_POLICY, "none", "static"),
                choice(Setting.MEMORY_POLICY, "None", "Static"),
                options(Setting.TOPOLOGY_OPTIONS),
                options(Setting.CPU_OPTIONS));
    }

    private Map<String, String> options(Setting setting) {
        Map<String, String> options = new TreeMap<>();
        get(setting).entries().forEach((name, value) -> options.put(name, KubeletValues.text(value)));
        return Collections.unmodifiableMap(options);
    }

    /** The first choice is the default. A running kubelet may be of a version that has more. */
    private String choice(Setting setting, String... choices) {
        String chosen = get(setting).textOr(choices[0]);
        if (file.origin() != Origin.EFFECTIVE && !List.of(choices).contains(chosen)) {
            throw get(setting).refused("must be one of " + List.of(choices) + ", not " + Field.quote(chosen));
        }
        return chosen;
    }

    private Shutdown shutdown() {
        Map<Integer, Long> byPriority = new HashMap<>();
        for (Field step : get(Setting.SHUTDOWN_BY_PRIORITY).elements()) {
            long seconds = step.get("shutdownGracePeriodSeconds").integerOr(0);
            byPriority.put(step.get("priority").integerOr(0), seconds);
        }
        Duration total = KubeletValues.duration(get(Setting.SHUTDOWN_GRACE));
        Duration critical = KubeletValues.duration(get(Setting.SHUTDOWN_CRITICAL));
        if (critical.compareTo(total) > 0 && file.origin() != Origin.EFFECTIVE) {
            throw get(Setting.SHUTDOWN_CRITICAL).refused("must not be longer than shutdownGracePeriod");
        }
        return new Shutdown(total, critical, Map.copyOf(byPriority));
    }

    private void checkCpuReservation(KubeletSettings settings) {
        boolean pinsCpus = !settings.reservedCpus().isEmpty();
        for (Setting cgroup : List.of(Setting.KUBE_RESERVED_CGROUP, Setting.SYSTEM_RESERVED_CGROUP)) {
            if (pinsCpus && get(cgroup).textOrNull() != null) {
                throw get(cgroup).refused("cannot be used together with reservedSystemCPUs (--reserved-cpus)");
            }
        }
        boolean reservesNothing = !pinsCpus
                && settings.kubeReserved()
                                .plus(settings.systemReserved())
                                .get(CPU)
                                .signum()
                        == 0;
        if (reservesNothing && settings.topology().cpuManagerPolicy().equals("static")) {
            throw get(Setting.CPU_POLICY).refused("is static, which needs some CPU to be reserved");
        }
    }
}
