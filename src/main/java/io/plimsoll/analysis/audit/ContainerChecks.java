package io.plimsoll.analysis.audit;

import static io.plimsoll.model.quantity.ResourceNames.CPU;
import static io.plimsoll.model.quantity.ResourceNames.MEMORY;

import io.plimsoll.engine.scheduler.state.SelectorIndex;
import io.plimsoll.model.cluster.Catalog;
import io.plimsoll.model.pod.Container;
import io.plimsoll.model.pod.Lifecycle;
import io.plimsoll.model.pod.PodResources;
import io.plimsoll.model.pod.Probe;
import io.plimsoll.model.pod.TinyMemory;
import io.plimsoll.model.quantity.ResourceList;
import io.plimsoll.model.workload.Service;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** The checks of a workload's probes, hooks and requests. */
record ContainerChecks(AuditedWorkload workload, Catalog catalog, SelectorIndex<Service> services) {

    /** The start-up time that a liveness probe with default settings allows. */
    private static final long USUAL_START_SECONDS = 30;

    /** A long garbage collection or a burst of load can last this long. Probes with default settings allow 31 s. */
    private static final long SHORT_STALL_SECONDS = 15;

    private static final Pattern ASKS_FOR_READINESS = Pattern.compile("(?i)/[^ ]*read(y|iness)");

    List<Violation> violations() {
        List<Violation> violations = new ArrayList<>();
        List<Container> containers = workload.pod().resources().containers();
        for (int index = 0; index < containers.size(); index++) {
            Lifecycle.Checks checks = workload.pod().lifecycle().containers().get(index);
            if (containers.get(index).role() == Container.Role.APP) {
                noReadiness(checks).ifPresent(violations::add);
            }
            sameProbes(checks).ifPresent(violations::add);
            slowStart(checks).ifPresent(violations::add);
            preStop(checks).ifPresent(violations::add);
            tinyMemory(containers.get(index)).ifPresent(violations::add);
        }
        noRequests().ifPresent(violations::add);
        return violations;
    }

    private Optional<Violation> noReadiness(Lifecycle.Checks checks) {
        if (checks.readiness() != null || !workload.isLongRunning()) {
            return Optional.empty();
        }
        // A Service also works without a declared port. Then it is clear which container serves only if there is just
        // one.
        boolean isOnlyContainer = workload.pod().resources().containers().stream()
                        .filter(container -> container.role() == Container.Role.APP)
                        .count()
                == 1;
        boolean serves = switch (checks.ports()) {
            case SERVING -> !workload.isDaemonSet() || hasService();
            case NONE -> isOnlyContainer && !workload.isDaemonSet() && hasService();
            case OTHER -> false;
        };
        return serves
                ? Optional.of(new Violation(
                        FindingCode.NoReadinessProbe,
                        "The container " + checks.name()
                                + " serves traffic but has no readiness probe, so it gets requests as soon as it starts, and also while it hangs.",
                        "Add a readinessProbe that checks the container's port."))
                : Optional.empty();
    }

    private boolean hasService() {
        return services.selecting(workload.key().namespace(), workload.pod().labels()).stream()
                .anyMatch(service -> !service.pods().isEmpty());
    }

    /**
     * Many charts use one check for both probes. That does harm if the container is killed before it is taken out of
     * service, after a short stall, or for a check that is meant to fail while a dependency is down.
     */
    private static Optional<Violation> sameProbes(Lifecycle.Checks checks) {
        Probe liveness = checks.liveness();
        Probe readiness = checks.readiness();
        if (liveness == null
                || readiness == null
                || !checks.probesAlike()
                || liveness.hangNoticedSeconds() > readiness.hangNoticedSeconds()) {
            return Optional.empty();
        }
        if (liveness.hangNoticedSeconds() == readiness.hangNoticedSeconds()
                && liveness.hangNoticedSeconds() >= SHORT_STALL_SECONDS
                && !ASKS_FOR_READINESS.matcher(liveness.action()).find()) {
            return Optional.empty();
        }
        return Optional.of(new Violation(
                FindingCode.LivenessSameAsReadiness,
                ("The liveness and readiness probes of the container %s both use %s. The kubelet kills the container"
                                + " after %d s of failures, no later than it marks it not ready (%d s), so overload causes restarts.")
                        .formatted(
                                checks.name(),
                                liveness.action(),
                                liveness.hangNoticedSeconds(),
                                readiness.hangNoticedSeconds()),
                "Give the liveness probe an endpoint that depends on nothing else, or a higher failureThreshold."));
    }

    private static Optional<Violation> slowStart(Lifecycle.Checks checks) {
        Probe liveness = checks.liveness();
        if (liveness == null || checks.startup() != null) {
            return Optional.empty();
        }
        long expected = checks.readiness() == null ? 0 : checks.readiness().initialDelaySeconds();
        if (liveness.startBudgetSeconds() >= Math.max(USUAL_START_SECONDS, expected)) {
            return Optional.empty();
        }
        return Optional.of(new Violation(
                FindingCode.LivenessKillsSlowStart,
                "The liveness probe kills the container %s if it has not started within %d s%s."
                        .formatted(
                                checks.name(),
                                liveness.startBudgetSeconds(),
                                expected > liveness.startBudgetSeconds()
                                        ? ", although its readiness probe expects it to take " + expected + " s"
                                        : ""),
                "Add a startupProbe whose failureThreshold times periodSeconds covers the slowest start."));
    }

    private Optional<Violation> preStop(Lifecycle.Checks checks) {
        long grace = workload.pod().lifecycle().graceSeconds();
        return Optional.ofNullable(checks.preStop())
                .map(Lifecycle.Hook::sleepSeconds)
                .filter(sleep -> sleep > 0 && sleep >= grace)
                .map(sleep -> new Violation(
                        FindingCode.PreStopOutlastsGrace,
                        "The preStop hook of the container %s takes %d s and the grace period is %d s, so the container is killed 2 s after SIGTERM."
                                .formatted(checks.name(), sleep, grace),
                        "Raise terminationGracePeriodSeconds to " + sleep
                                + " plus the time that the program needs to stop."));
    }

    private static Optional<Violation> tinyMemory(Container container) {
        if (TinyMemory.isIn(container.limits())) {
            return Optional.of(new Violation(
                    FindingCode.MemoryLimitTooSmall,
                    "The container %s cannot start, because its memory limit is %s."
                            .formatted(container.name(), TinyMemory.describe(container.limits())),
                    TinyMemory.FIX));
        }
        return Optional.of(container.requests())
                .filter(TinyMemory::isIn)
                .map(requests -> new Violation(
                        FindingCode.MemoryRequestTooSmall,
                        "The memory request of the container %s is %s, so the scheduler reserves next to nothing for it."
                                .formatted(container.name(), TinyMemory.describe(requests)),
                        TinyMemory.FIX));
    }

    private Optional<Violation> noRequests() {
        PodResources resources = workload.pod().resources();
        boolean getsDefaults = workload.isManifest()
                && catalog.limitRanges(workload.key().namespace())
                        .anyMatch(range -> hasCpuOrMemory(range.defaultRequests()));
        List<String> without = resources.containers().stream()
                .filter(container -> container.role() != Container.Role.INIT && !hasCpuOrMemory(container.requests()))
                .map(Container::name)
                .toList();
        if (without.isEmpty()
                || getsDefaults
                || hasCpuOrMemory(resources.podLevel().requests())) {
            return Optional.empty();
        }
        return Optional.of(new Violation(
                FindingCode.NoRequests,
                "No CPU or memory is requested for the " + (without.size() == 1 ? "container " : "containers ")
                        + String.join(", ", without)
                        + ". The scheduler reserves nothing in that case, and the kubelet evicts such pods first.",
                "Set resources.requests for CPU and memory to what each container usually uses."));
    }

    private static boolean hasCpuOrMemory(ResourceList requests) {
        return requests.get(CPU).signum() > 0 || requests.get(MEMORY).signum() > 0;
    }
}
