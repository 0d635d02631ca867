package io.plimsoll.analysis.diagnosis;

import io.plimsoll.model.Plural;
import io.plimsoll.model.cluster.Event;
import io.plimsoll.model.cluster.Kind;
import io.plimsoll.model.node.Condition;
import io.plimsoll.model.pod.Container;
import io.plimsoll.model.pod.Lifecycle;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.pod.PodReport;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Explains a pod that is not doing its job, although none of its containers has failed. */
record SilentProblems(Diagnosis diagnosis) {
    private static final Duration SETTLED_AFTER = Duration.ofMinutes(2);
    /** The usual names of containers that serve another, and never end by themselves. */
    private static final Pattern HELPER =
            Pattern.compile("proxy|envoy|sidecar|dataplane|daprd|vault-agent|fluent|collector|exporter");

    /** This one stands beside the problems of the containers, since the one that has ended may have failed. */
    Optional<PodProblem> keptRunning() {
        if (pod().isFinished()
                || report().containers().stream().noneMatch(status -> status.state() == PodReport.State.Terminated)
                || !runsToCompletion()) {
            return Optional.empty();
        }
        List<PodReport.ContainerStatus> running = appContainers(PodReport.State.Running);
        List<PodReport.ContainerStatus> ended = appContainers(PodReport.State.Terminated);
        if (running.isEmpty() || ended.isEmpty()) {
            return Optional.empty();
        }
        Instant endedAt = latest(ended.stream()
                .map(PodReport.ContainerStatus::lastExit)
                .filter(Objects::nonNull)
                .map(PodReport.Exit::finishedAt));
        boolean onlyHelpers = running.stream()
                .allMatch(status -> HELPER.matcher(status.name()).find());
        boolean ofJob = pod().owner() != null && pod().owner().kind().equals(Kind.Job.name());
        if (!(onlyHelpers || ofJob)
                || !diagnosis.hasLasted(endedAt, onlyHelpers ? SETTLED_AFTER : ContainerProblems.STUCK_AFTER)) {
            return Optional.empty();
        }
        PodProblem problem = PodProblem.of(
                ProblemCode.SidecarKeepsPodRunning,
                running.get(0).name(),
                "The pod cannot finish while %s runs, although %s ended at %s."
                        .formatted(names(running), names(ended), endedAt),
                states(),
                "Make " + names(running) + " a native sidecar, which is an init container with restartPolicy: Always."
                        + " If it is injected, turn on the injector's native sidecars, or turn injection off for this workload.");
        return Optional.of(
                onlyHelpers
                        ? problem
                        : problem.markedUncertain("That container may still have work of its own to do."));
    }

    Optional<PodProblem> problem() {

        if (pod().nodeName() == null
                || pod().isReady()
                || pod().status().phase() == Pod.Phase.Succeeded
                || isFinishing()) {
            return Optional.empty();
        }
        return neverPickedUp().or(this::staleReadyCondition).or(this::unexplained);
    }

    private boolean isFinishing() {
        return runsToCompletion()
                && !appContainers(PodReport.State.Terminated).isEmpty()
                && !appContainers(PodReport.State.Running).isEmpty();
    }

    private Optional<PodProblem> neverPickedUp() {
        if (pod().status().phase() != Pod.Phase.Pending
                || pod().startedAt() != null
                || !report().containers().isEmpty()
                || !diagnosis.hasLasted(pod().createdAt(), SETTLED_AFTER)) {
            return Optional.empty();
        }
        return Optional.of(PodProblem.of(
                ProblemCode.StuckStarting,
                null,
                "The pod is bound to " + pod().nodeName() + ", whose kubelet has not reported on it.",
                List.of("Created at " + pod().createdAt() + ", and has no startTime."),
                "If the pod was not bound just now, read the kubelet's log there, and see /nodes/" + pod().nodeName()
                        + "/readiness."));
    }

    /** The node controller marks the pods of a silent node as unready, and a kubelet that was only cut off may not undo that. */
    private Optional<PodProblem> staleReadyCondition() {
        Instant nodeReadyAt = diagnosis
                .node()
                .flatMap(state -> state.node().readyCondition())
                .map(Condition::lastTransitionTime)
                .orElse(null);
        if (pod().status().phase() != Pod.Phase.Running
                || !areContainersReady()
                || pod().readyChangedAt() == null
                || !diagnosis.hasLasted(latest(Stream.of(pod().readyChangedAt(), nodeReadyAt)), SETTLED_AFTER)) {
            return Optional.empty();
        }
        return Optional.of(PodProblem.of(
                ProblemCode.ReadyConditionStale,
                null,
                "Every container is ready, but the pod's Ready condition is not True, so it gets no traffic from its Services."
                        + " That happens when its node was briefly not ready, and the kubelet has not posted the pod's status again."
                        + diagnosis.readyReplicasSentence(),
                withLatestWarning(List.of("Not ready since " + pod().readyChangedAt() + ".")),
                "Restart the kubelet on " + pod().nodeName() + ", which fixes all its pods. Or replace this one: "
                        + diagnosis.kubectl("delete pod")));
    }

    private boolean areContainersReady() {
        return pod().resources().containers().stream()
                .filter(container -> container.role() != Container.Role.INIT)
                .allMatch(container -> report().container(container.name())
                        .filter(PodReport.ContainerStatus::ready)
                        .isPresent());
    }

    private Optional<PodProblem> unexplained() {
        Instant since = latest(Stream.concat(
                Stream.of(pod().createdAt(), pod().startedAt(), pod().readyChangedAt()),
                report().containers().stream().map(PodReport.ContainerStatus::runningSince)));
        boolean failed = pod().status().phase() == Pod.Phase.Failed;
        if (!failed && !diagnosis.hasLasted(since, ContainerProblems.STUCK_AFTER)) {
            return Optional.empty();
        }
        return Optional.of(PodProblem.of(
                        ProblemCode.Unexplained,
                        null,
                        failed
                                ? "The pod has failed."
                                : "The pod is " + pod().status().phase() + ", and has not been ready since " + since
                                        + ".",
                        withLatestWarning(states()),
                        "Read its Events and its logs: " + diagnosis.kubectl("describe pod"))
                .markedUncertain("Its status shows no cause that Plimsoll knows."
                        + latestWarning()
                                .map(event -> " Its latest warning is: " + event.message())
                                .orElse("")));
    }

    private List<String> states() {
        return Stream.concat(
                        Stream.of("phase: " + pod().status().phase()),
                        report().containers().stream()
                                .map(status -> "The container %s is %s%s, and %s."
                                        .formatted(
                                                status.name(),
                                                status.state(),
                                                status.reason() == null ? "" : " (" + status.reason() + ")",
                                                status.ready() ? "ready" : "not ready")))
                .toList();
    }

    private List<String> withLatestWarning(List<String> evidence) {
        return Stream.concat(evidence.stream(), latestWarning().map(Event::quoted).stream())
                .toList();
    }

    private Optional<Event> latestWarning() {
        return diagnosis.events().latest(event -> event.type().equals("Warning"));
    }

    private boolean runsToCompletion() {
        return pod().lifecycle().restartPolicy() != Lifecycle.RestartPolicy.Always;
    }

    private List<PodReport.ContainerStatus> appContainers(PodReport.State state) {
        return diagnosis
                .appContainers()
                .filter(status -> status.state() == state)
                .toList();
    }

    private static String names(List<PodReport.ContainerStatus> containers) {
        return Plural.listed(
                containers.stream().map(PodReport.ContainerStatus::name).toList());
    }

    private static @Nullable Instant latest(Stream<@Nullable Instant> times) {
        return times.filter(Objects::nonNull).max(Comparator.naturalOrder()).orElse(null);
    }

    private PodReport report() {
        return pod().status().report();
    }

    private Pod pod() {
        return diagnosis.pod();
    }
}
