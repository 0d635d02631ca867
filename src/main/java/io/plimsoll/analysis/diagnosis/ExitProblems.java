package io.plimsoll.analysis.diagnosis;

import static io.plimsoll.model.quantity.ResourceNames.MEMORY;

import io.plimsoll.model.Elapsed;
import io.plimsoll.model.Plural;
import io.plimsoll.model.cluster.Event;
import io.plimsoll.model.pod.Container;
import io.plimsoll.model.pod.Lifecycle;
import io.plimsoll.model.pod.PodReport;
import io.plimsoll.model.quantity.ResourceList;
import io.plimsoll.model.quantity.ResourceNames;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds out why a container exited. */
record ExitProblems(ContainerProblems subject) {

    /** The exit codes after SIGKILL, SIGTERM and a clean shutdown. */
    private static final Set<Integer> KILL_EXIT_CODES = Set.of(137, 143, 0);

    private static final Set<String> START_FAILURE_REASONS = Set.of("StartError", "ContainerCannotRun");

    /** The reasons given when the runtime has lost track of a container, for example after a reboot. */
    private static final Set<String> STATUS_UNKNOWN_REASONS = Set.of("Unknown", "ContainerStatusUnknown");

    Optional<PodProblem> problem() {
        PodReport.ContainerStatus status = subject.status();
        PodReport.Exit exit = status.lastExit();
        boolean runs = status.state() == PodReport.State.Running;
        Optional<PodProblem> beingKilled = runs ? killedSince(status.runningSince(), List.of()) : Optional.empty();
        if (beingKilled.isPresent()
                || exit == null
                || !ContainerProblems.isFresh(status, subject.diagnosis().now())
                || hasExternalCause(exit)) {
            return beingKilled;
        }
        // A finished pod restarts nothing, whatever its policy. A node's shutdown leaves such pods behind.
        boolean isDone = exit.exitCode() == 0
                && (subject.diagnosis().pod().isFinished()
                        || subject.checks().restartPolicy() != Lifecycle.RestartPolicy.Always);
        // A cluster may keep thousands of completed pods, so they must not cost any text.
        if (isDone
                && exit.reason().equals("Completed")
                && subject.events().items().isEmpty()) {
            return Optional.empty();
        }
        List<String> evidence = List.of(describe(exit));
        if (exit.reason().equals("OOMKilled")) {
            return Optional.of(outOfMemory(exit, evidence));
        }
        if (START_FAILURE_REASONS.contains(exit.reason())) {
            return runs
                    ? Optional.empty()
                    : Optional.of(subject.failedStart(Objects.requireNonNullElse(exit.message(), ""), evidence));
        }
        Optional<PodProblem> killed = killedSince(exit.startedAt(), evidence);
        if (killed.isPresent() || isDone) {
            return killed;
        }
        return likelyKilled(exit, evidence)
                .or(() -> hasRecoveredFrom(exit) ? Optional.empty() : Optional.of(crash(exit, evidence)));
    }

    /** The container exited because its node restarted, its image was changed, or a rule restarted the whole pod. */
    private boolean hasExternalCause(PodReport.Exit exit) {
        return (STATUS_UNKNOWN_REASONS.contains(exit.reason())
                        && !subject.diagnosis().pod().isFinished())
                || exit.reason().equals("RestartingAllContainers")
                || subject.events()
                        .latest(event ->
                                event.message().contains("definition changed") && isSince(exit.startedAt(), event))
                        .isPresent();
    }

    private Optional<PodProblem> killedSince(@Nullable Instant start, List<String> evidence) {
        return killShownByEvents((cause, event) -> cause.killedIn(event) && isSince(start, event), evidence);
    }

    /** The kubelet rate-limits a pod's Events, so in a long crash loop the latest run often has none. */
    private Optional<PodProblem> likelyKilled(PodReport.Exit exit, List<String> evidence) {
        boolean looksKilled = KILL_EXIT_CODES.contains(exit.exitCode());
        boolean startRecorded = hasStartedEvent(exit);
        return killShownByEvents(
                        (cause, event) -> cause.couldHaveKilled(subject.checks(), lengthOf(exit))
                                && ((cause.killedIn(event) && (looksKilled || !startRecorded))
                                        || (cause.failedIn(event)
                                                && isSince(exit.startedAt(), event)
                                                && looksKilled
                                                && !startRecorded)),
                        evidence)
                .map(problem -> problem.markedUncertain(
                        subject.events(), "No Event confirms that this caused the latest exit."));
    }

    /** The problem for the latest Event that points to a {@link KillCause}. Empty if no Event does. */
    private Optional<PodProblem> killShownByEvents(BiPredicate<KillCause, Event> pointsTo, List<String> known) {
        return subject.events()
                .latest(event -> Stream.of(KillCause.values()).anyMatch(cause -> pointsTo.test(cause, event)))
                .map(event -> {
                    KillCause cause = Stream.of(KillCause.values())
                            .filter(candidate -> pointsTo.test(candidate, event))
                            .findFirst()
                            .orElseThrow();
                    Stream<String> quotedEvents = Stream.concat(
                                    subject.events().latest(cause::failedIn).stream(), Stream.of(event))
                            .distinct()
                            .map(Event::quoted);
                    return subject.problem(
                            cause.code(),
                            "The kubelet kills the container %s because its %s fails.%s"
                                    .formatted(subject.name(), cause.noun(), restarts()),
                            Stream.concat(known.stream(), quotedEvents).toList(),
                            cause.fix(subject.checks()));
                });
    }

    private PodProblem outOfMemory(PodReport.Exit exit, List<String> evidence) {
        ResourceList own = subject.container().limits();
        ResourceList limits = own.has(MEMORY)
                ? own
                : subject.diagnosis().pod().resources().podLevel().limits();
        String killed = "The kernel killed " + (exit.exitCode() == 0 ? "a process in " : "") + "the container "
                + subject.name();
        if (!limits.has(MEMORY)) {
            return subject.problem(
                    ProblemCode.OOMKilled,
                    killed + ". It has no memory limit, so the node itself ran out of memory." + restarts(),
                    evidence,
                    "Request as much memory as the container uses, and see /nodes/"
                            + subject.diagnosis().pod().nodeName() + "/pressure.");
        }
        String limit = ResourceNames.describe(MEMORY, limits.get(MEMORY));
        return subject.problem(
                ProblemCode.OOMKilled,
                killed + " because it ran out of memory. Its memory limit is " + limit + "." + restarts(),
                evidence,
                "Raise the memory limit above " + limit
                        + ", or make the program use less memory, for example with a smaller heap.");
    }

    private PodProblem crash(PodReport.Exit exit, List<String> evidence) {
        boolean isInit = subject.container().role() == Container.Role.INIT;
        String message = "The %scontainer %s exits with code %d%s.%s%s"
                .formatted(
                        isInit ? "init " : "",
                        subject.name(),
                        exit.exitCode(),
                        isInit ? ", so the containers after it cannot start" : "",
                        SuggestedFixes.meaningOf(exit.exitCode()),
                        restarts());
        String fix = exit.exitCode() == 0
                ? "Keep the container's program running in the foreground, or run it as a Job."
                : "Look for the cause in the container's log: " + subject.logs()
                        + (subject.status().state() == PodReport.State.Terminated ? "" : " --previous");
        PodProblem problem = subject.problem(
                isInit ? ProblemCode.InitContainerFailed : ProblemCode.CrashLoop, message, evidence, fix);
        Optional<Cause> wrongPlatform = lengthOf(exit)
                .filter(run -> run.toSeconds() <= 1 && exit.exitCode() != 0)
                .flatMap(run -> new PlatformCauses(subject.diagnosis()).ofInstantExit(exit.exitCode()));
        if (wrongPlatform.isPresent()) {
            return problem.causedBy(wrongPlatform.get());
        }
        List<String> possibleCauses = Stream.of(KillCause.values())
                .filter(cause -> cause.couldHaveKilled(subject.checks(), lengthOf(exit)))
                .map(KillCause::noun)
                .toList();

        return possibleCauses.isEmpty() || hasStartedEvent(exit)
                ? problem
                : problem.markedUncertain(
                        subject.events(),
                        "The exit would look the same if the kubelet had killed the container for a failed "
                                + String.join(" or ", possibleCauses) + ".");
    }

    /** If this run's Started Event was recorded, a Killing Event would have been recorded too. */
    private boolean hasStartedEvent(PodReport.Exit exit) {
        return subject.events()
                .latest(event -> event.reason().equals("Started") && isSince(exit.startedAt(), event))
                .isPresent();
    }

    /** A container that has now run much longer than its previous run crashed once, and is not in a crash loop. */
    private boolean hasRecoveredFrom(PodReport.Exit exit) {
        Instant since = subject.status().runningSince();
        return since != null
                && subject.status().started()
                && lengthOf(exit)
                        .filter(run -> subject.diagnosis()
                                .now()
                                .isAfter(since.plus(run.multipliedBy(2)).plusSeconds(60)))
                        .isPresent();
    }

    private String restarts() {
        if (subject.checks().restartPolicy() == Lifecycle.RestartPolicy.Never) {
            return " The container's restart policy is Never.";
        }
        return subject.status().restarts() == 0
                ? ""
                : " The container has been restarted "
                        + Plural.times(subject.status().restarts()) + ".";
    }

    private static boolean isSince(@Nullable Instant start, Event event) {
        return start != null && event.lastAt() != null && !event.lastAt().isBefore(start);
    }

    private static Optional<Duration> lengthOf(PodReport.Exit exit) {
        return exit.startedAt() == null || exit.finishedAt() == null
                ? Optional.empty()
                : Optional.of(Duration.between(exit.startedAt(), exit.finishedAt()));
    }

    private static String describe(PodReport.Exit exit) {
        return "Exited with code %d (%s)%s%s.%s"
                .formatted(
                        exit.exitCode(),
                        exit.reason(),
                        exit.finishedAt() == null ? "" : " at " + exit.finishedAt(),
                        lengthOf(exit)
                                .map(run -> ", after " + Elapsed.inWords(run))
                                .orElse(""),
                        exit.message() == null ? "" : " " + exit.message());
    }
}
