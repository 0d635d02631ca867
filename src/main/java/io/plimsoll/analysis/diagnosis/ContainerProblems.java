package io.plimsoll.analysis.diagnosis;

import io.plimsoll.model.Elapsed;
import io.plimsoll.model.cluster.Event;
import io.plimsoll.model.cluster.Events;
import io.plimsoll.model.pod.Container;
import io.plimsoll.model.pod.Lifecycle;
import io.plimsoll.model.pod.PodReport;
import io.plimsoll.model.pod.Probe;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** Finds one container's problems. {@code events} holds only the Events about this container. */
record ContainerProblems(
        Diagnosis diagnosis,
        Container container,
        Lifecycle.Checks checks,
        PodReport.ContainerStatus status,
        Events events) {

    /** After a container has run this long, the kubelet resets its back-off, and Plimsoll ignores the restart. */
    private static final Duration BACK_OFF_RESET_AFTER = Duration.ofMinutes(10);

    /** Pulling a large image or running a database migration can take several minutes. */
    static final Duration STUCK_AFTER = Duration.ofMinutes(10);

    private static final Set<String> PULL_FAILURES = Set.of(
            "ErrImagePull",
            "ImagePullBackOff",
            "InvalidImageName",
            "ErrImageNeverPull",
            "ImageInspectError",
            "RegistryUnavailable",
            "SignatureValidationFailed");
    private static final Set<String> START_FAILURES = Set.of(
            "CreateContainerConfigError",
            "CreateContainerError",
            "RunContainerError",
            "PreCreateHookError",
            "PreStartHookError");

    /** Whether the container's last exit is still relevant. */
    static boolean isFresh(PodReport.ContainerStatus status, Instant now) {
        Instant since = status.runningSince();
        return status.state() != PodReport.State.Running
                || !status.started()
                || (since != null && now.isBefore(since.plus(BACK_OFF_RESET_AFTER)));
    }

    /** Its status shows no problem, although an Event still may. */
    static boolean hasAlwaysRunWell(PodReport.ContainerStatus status) {
        return status.state() == PodReport.State.Running
                && status.ready()
                && status.restarts() == 0
                && status.reason() == null
                && status.lastExit() == null;
    }

    List<PodProblem> problems() {
        if ((container.role() == Container.Role.SIDECAR && diagnosis.pod().isFinished()) || isFinishedInitContainer()) {
            return List.of();
        }
        Optional<PodProblem> cause = cannotStart().or(() -> new ExitProblems(this).problem());
        List<PodProblem> problems = new ArrayList<>();
        cause.ifPresent(problems::add);
        if (cause.isPresent()
                && container.role() == Container.Role.INIT
                && cause.get().code() != ProblemCode.InitContainerFailed) {
            problems.add(problem(
                    ProblemCode.InitContainerFailed,
                    "The init container " + name() + " has not finished, so the containers after it cannot start.",
                    List.of("The cause is " + cause.get().code() + "."),
                    cause.get().fix()));
        }
        unready().or(this::stuckInitContainer).ifPresent(problems::add);
        return problems;
    }

    /** The reason can be OOMKilled with the exit code 0, if the kernel killed only a child process. */
    private boolean isFinishedInitContainer() {
        PodReport.Exit exit = status.lastExit();
        return container.role() == Container.Role.INIT
                && ((status.state() == PodReport.State.Terminated && exit != null && exit.exitCode() == 0)
                        || diagnosis.appContainers().anyMatch(app -> app.state() == PodReport.State.Running));
    }

    private Optional<PodProblem> cannotStart() {
        String reason = status.reason();
        if (reason == null) {
            return Optional.empty();
        }
        String message = Objects.requireNonNullElse(status.message(), "");
        List<String> evidence =
                new ArrayList<>(List.of(("The container is waiting, with reason " + reason + ". " + message).strip()));
        if (PULL_FAILURES.contains(reason)) {
            Optional<Event> failure = events.latest(event -> event.message().startsWith("Failed to pull image"));
            failure.map(Event::quoted).ifPresent(evidence::add);
            return Optional.of(PodProblem.of(
                    ProblemCode.ImagePullFailed,
                    name(),
                    "The image " + container.image() + " cannot be pulled.",
                    evidence,
                    causeOfPull(
                            reason, failure.map(Event::message).orElse(message).replace(container.image(), ""))));
        }
        if (reason.equals("PostStartHookError")) {
            return Optional.of(problem(
                    ProblemCode.HookFailed,
                    "The postStart hook of " + name() + " fails.",
                    evidence,
                    KillCause.POST_START.fix(checks)));
        }
        if (!START_FAILURES.contains(reason)) {
            return Optional.empty();
        }
        return Optional.of(
                SuggestedFixes.isMissingConfig(message)
                        ? PodProblem.of(
                                ProblemCode.ConfigMissing,
                                name(),
                                "The container " + name() + " cannot start, because its configuration is missing: "
                                        + message,
                                evidence,
                                SuggestedFixes.forConfig(diagnosis.pod(), message))
                        : failedStart(message, evidence));
    }

    private Cause causeOfPull(String reason, String message) {
        Optional<Cause> deeper = Optional.empty();
        if (SuggestedFixes.isForAnotherPlatform(message)) {
            deeper = new PlatformCauses(diagnosis).ofUnpullableImage();
        } else if (SuggestedFixes.isDenied(message)) {
            deeper = diagnosis
                    .events()
                    .latest(event -> event.reason().equals("FailedToRetrieveImagePullSecret"))
                    .map(event -> Cause.of(
                                    "A Secret in its imagePullSecrets does not exist.",
                                    "Create that Secret in the namespace "
                                            + diagnosis.pod().key().namespace() + ", or correct its name.")
                            .shownBy(List.of(event.quoted())));
        }
        return deeper.orElseGet(() -> Cause.fixedBy(SuggestedFixes.forImage(reason, message)));
    }

    PodProblem failedStart(String message, List<String> evidence) {
        return problem(
                ProblemCode.StartFailed,
                "The container " + name() + " cannot be started, so it has no log.",
                evidence,
                SuggestedFixes.forStart(message));
    }

    private Optional<PodProblem> stuckInitContainer() {
        return Optional.ofNullable(status.runningSince())
                .filter(since -> container.role() == Container.Role.INIT
                        && diagnosis.now().isAfter(since.plus(STUCK_AFTER)))
                .map(since -> problem(
                        ProblemCode.StuckStarting,
                        ("The init container %s has run for %s, and the containers"
                                        + " after it cannot start until it finishes.")
                                .formatted(name(), Elapsed.inWords(Duration.between(since, diagnosis.now()))),
                        List.of("Running since " + since + "."),
                        "Check its log to see what it is doing or waiting for: " + logs()));
    }

    /**
     * Every container starts out not ready, so this waits as long as the probe would need to reach its
     * failureThreshold.
     */
    private Optional<PodProblem> unready() {
        Probe probe = checks.readiness();
        if (probe == null || status.state() != PodReport.State.Running || status.ready() || !status.started()) {
            return Optional.empty();
        }
        Instant since = status.runningSince();
        Optional<Event> failure = events.latest(
                event -> event.reason().equals("Unhealthy") && event.message().startsWith("Readiness probe"));
        boolean hasFailedEnough = failure.filter(event -> event.count() > probe.failureThreshold())
                .isPresent();
        if (!hasFailedEnough
                && since != null
                && diagnosis.now().isBefore(since.plusSeconds(probe.startBudgetSeconds()))) {
            return Optional.empty();
        }
        List<String> evidence =
                new ArrayList<>(List.of("Running" + (since == null ? "" : " since " + since) + ", but not ready."));
        failure.map(Event::quoted).ifPresent(evidence::add);
        PodProblem problem = problem(
                ProblemCode.ReadinessProbeFailed,
                "The container " + name()
                        + " is running but fails its readiness probe, so the pod gets no traffic from its"
                        + " Services. A failing readiness probe does not restart the container."
                        + diagnosis.readyReplicasSentence(),
                evidence,
                "Check that the probe (" + probe.action()
                        + ") is correct, and read the log to see what the program is waiting for: " + logs());
        return Optional.of(
                failure.isPresent() ? problem : problem.markedUncertain(events, "The probe's result is unknown."));
    }

    PodProblem problem(ProblemCode code, String message, List<String> evidence, String fix) {
        return PodProblem.of(code, name(), message, evidence, fix);
    }

    String logs() {
        return diagnosis.kubectl("logs") + " -c " + name();
    }

    String name() {
        return container.name();
    }
}
