package io.plimsoll.analysis.diagnosis;

import io.plimsoll.model.ObjectReference;
import io.plimsoll.model.cluster.Cluster;
import io.plimsoll.model.cluster.Events;
import io.plimsoll.model.cluster.NodeState;
import io.plimsoll.model.pod.Container;
import io.plimsoll.model.pod.Lifecycle;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.pod.PodReport;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds one pod's problems.
 *
 * @param serving null if it is not needed, or if the pod has no controller
 * @param fit null for a bound pod, or if it is not known
 */
public record Diagnosis(
        Pod pod,
        Cluster cluster,
        Events events,
        @Nullable Serving serving,
        @Nullable PendingFit fit,
        Lookups lookups,
        Instant now) {

    /** Whether the pod's Events could change the diagnosis. */
    public static boolean needsEvents(Pod pod, Instant now) {
        if (pod.nodeName() == null || pod.status().phase() == Pod.Phase.Succeeded) {
            return false;
        }
        for (PodReport.ContainerStatus status : pod.status().report().containers()) {
            if (status.restarts() > 0 && ContainerProblems.isFresh(status, now)) {
                return true;
            }
        }
        return !pod.isReady();
    }

    /** Root cause first. */
    public List<PodProblem> problems() {
        List<PodProblem> found = found();
        if (found.isEmpty()) {
            return found;
        }
        return Stream.concat(new RevisionProblems(this).problem().stream(), found.stream())
                .map(this::withOwnReferences)
                .toList();
    }

    /** A problem of the whole pod explains what then happened to its containers. */
    private List<PodProblem> found() {
        PodLevelProblems podLevel = new PodLevelProblems(this);
        if (pod.deletedAt() != null) {
            return Stream.concat(podLevel.stuckTerminating().stream(), podLevel.nodeNotReady().stream())
                    .toList();
        }
        Optional<PodProblem> podProblem = new KubeletFailures(this).problem().or(new SchedulingProblems(this)::problem);
        if (podProblem.isPresent()) {
            return List.of(podProblem.get());
        }
        List<PodProblem> problems = new ArrayList<>();
        podLevel.nodeNotReady().ifPresent(problems::add);
        boolean hasKubelet = problems.isEmpty();
        problems.addAll(containers());
        if (hasKubelet) {
            SilentProblems silent = new SilentProblems(this);
            silent.keptRunning().ifPresent(problems::add);
            if (problems.isEmpty()) {
                new SetupProblems(this)
                        .problem()
                        .or(podLevel::unmetReadinessGate)
                        .or(silent::problem)
                        .ifPresent(problems::add);
            }
        }
        return problems;
    }

    private PodProblem withOwnReferences(PodProblem problem) {
        Optional<ObjectReference> node =
                Optional.ofNullable(pod.nodeName()).filter(problem::mentions).map(ObjectReference::toNode);
        Optional<ObjectReference> workload = cluster.catalog()
                .workloadOf(pod)
                .filter(owner -> problem.mentions(owner.toString()))
                .map(owner -> new ObjectReference(owner.kind(), pod.key().namespace(), owner.name()));
        return problem.naming(Stream.concat(node.stream(), workload.stream()));
    }

    /** Readiness failures come last, because an unready container is often only waiting for a broken one. */
    private List<PodProblem> containers() {
        PodReport report = pod.status().report();
        // Most pods end here, so a list of the whole cluster does not unpack their specs.
        if (events.items().isEmpty() && report.containers().stream().allMatch(ContainerProblems::hasAlwaysRunWell)) {
            return List.of();
        }
        List<PodProblem> problems = new ArrayList<>();
        List<Container> containers = pod.resources().containers();
        for (int index = 0; index < containers.size(); index++) {
            Container container = containers.get(index);
            Lifecycle.Checks checks = pod.lifecycle().containers().get(index);
            report.container(container.name())
                    .ifPresent(status -> problems.addAll(
                            new ContainerProblems(this, container, checks, status, events.about(container.name()))
                                    .problems()));
        }
        problems.sort(Comparator.comparing(problem -> problem.code() == ProblemCode.ReadinessProbeFailed));
        return problems;
    }

    Stream<PodReport.ContainerStatus> appContainers() {
        return pod.resources().containers().stream()
                .filter(container -> container.role() == Container.Role.APP)
                .flatMap(container -> pod.status().report().container(container.name()).stream());
    }

    /** The ready pods of the same controller. Empty without {@code serving}, since finding them visits the namespace. */
    Stream<Pod> readySiblings() {
        return serving == null
                ? Stream.empty()
                : cluster.pods()
                        .in(pod.key().namespace())
                        .filter(other -> other.isReady()
                                && other.nodeName() != null
                                && Objects.equals(other.owner(), pod.owner()));
    }

    Optional<NodeState> node() {
        return Optional.ofNullable(pod.nodeName()).flatMap(cluster::node);
    }

    Cause blamingAgents(Cause cause, Pattern name) {
        return node().map(state -> cause.blamingAgents(state, name)).orElse(cause);
    }

    boolean hasLasted(@Nullable Instant since, Duration duration) {
        return since != null && now.isAfter(since.plus(duration));
    }

    String kubectl(String verb) {
        return "kubectl -n %s %s %s"
                .formatted(pod.key().namespace(), verb, pod.key().name());
    }

    String readyReplicasSentence() {
        return serving == null ? "" : " " + serving.sentence();
    }
}
