package io.plimsoll.analysis.diagnosis;

import io.plimsoll.model.Elapsed;
import io.plimsoll.model.cluster.Event;
import io.plimsoll.model.cluster.Events;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.pod.PodReport;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Explains a pod that has no running container, and no container with a problem. Only Events show what it waits for.
 */
record SetupProblems(Diagnosis diagnosis) {

    private static final Duration SLOW_AFTER = Duration.ofSeconds(60);
    private static final Set<String> VOLUME_REASONS = Set.of("FailedMount", "FailedAttachVolume", "FailedMapVolume");
    private static final Set<String> SANDBOX_REASONS = Set.of(
            "FailedCreatePodSandBox", "NetworkNotReady", "FailedCreatePodContainer", "FailedPrepareDynamicResources");
    private static final Set<String> PROGRESS_REASONS = Set.of("Pulling", "Pulled", "Created", "Started");

    /** An Event with this text follows the Event of the actual mount failure, and has less detail. */
    private static final String TIMEOUT = "Unable to attach or mount volumes";

    private static final Pattern NETWORK_AGENT =
            Pattern.compile("aws-node|cni|calico|cilium|flannel|canal|weave|antrea|ovn|multus|azure-cns|netd|anetd");

    Optional<PodProblem> problem() {
        Pod pod = diagnosis.pod();
        List<PodReport.ContainerStatus> statuses = pod.status().report().containers();
        if (pod.nodeName() == null
                || pod.isFinished()
                || statuses.stream().anyMatch(status -> status.state() == PodReport.State.Running)) {
            return Optional.empty();
        }
        Events events = diagnosis.events();
        Optional<Event> latest = events.latest(
                        event -> isAboutSetup(event) && !event.message().startsWith(TIMEOUT))
                .or(() -> events.latest(SetupProblems::isAboutSetup));
        if (latest.isPresent()) {
            return PROGRESS_REASONS.contains(latest.get().reason())
                    ? stalledAfter(latest.get())
                    : latest.map(this::problemFrom);
        }
        if (pod.status().phase() != Pod.Phase.Pending
                || statuses.stream().anyMatch(status -> status.state() != PodReport.State.Waiting)) {
            return Optional.empty();
        }
        Instant since = pod.startedAt();
        return since == null || diagnosis.now().isBefore(since.plus(SLOW_AFTER))
                ? Optional.empty()
                : Optional.of(guess(since));
    }

    private static boolean isAboutSetup(Event event) {
        return Stream.of(VOLUME_REASONS, SANDBOX_REASONS, PROGRESS_REASONS)
                .anyMatch(reasons -> reasons.contains(event.reason()));
    }

    /** A container's state stays Waiting until its postStart hook has finished. */
    private Optional<PodProblem> stalledAfter(Event last) {
        Pod pod = diagnosis.pod();
        if (last.lastAt() == null || pod.status().phase() != Pod.Phase.Pending) {
            return Optional.empty();
        }
        Duration sinceLastEvent = Duration.between(last.lastAt(), diagnosis.now());
        List<String> evidence = List.of(last.quoted());
        boolean inHook = last.reason().equals("Started")
                && pod.lifecycle().containers().stream()
                        .anyMatch(checks -> checks.name().equals(last.container()) && checks.postStart() != null);
        if (inHook && sinceLastEvent.compareTo(SLOW_AFTER) > 0) {
            return Optional.of(PodProblem.of(
                    ProblemCode.HookFailed,
                    last.container(),
                    "The postStart hook of " + last.container() + " has not finished after "
                            + Elapsed.inWords(sinceLastEvent) + ".",
                    evidence,
                    "Make sure that the hook finishes. It has no timeout, and the pod waits for it."));
        }
        return sinceLastEvent.compareTo(ContainerProblems.STUCK_AFTER) <= 0
                ? Optional.empty()
                : Optional.of(PodProblem.of(
                        ProblemCode.StuckStarting,
                        last.container(),
                        "The pod has made no progress for " + Elapsed.inWords(sinceLastEvent) + ". Its last step was: "
                                + last.message(),
                        evidence,
                        "Read the logs of the kubelet and the container runtime on " + pod.nodeName()
                                + ". An image pull for another pod can delay this pod's pull."));
    }

    private PodProblem problemFrom(Event event) {
        List<String> evidence = List.of(event.quoted());
        if (SANDBOX_REASONS.contains(event.reason())) {
            Cause ofNetwork = Cause.fixedBy(
                    "Check the network plugin (CNI) and the container runtime on the pod's node. See /nodes/"
                            + diagnosis.pod().nodeName() + "/readiness.");
            return PodProblem.of(
                    ProblemCode.StartFailed,
                    null,
                    "The pod's sandbox cannot be set up: " + event.message(),
                    evidence,
                    diagnosis.blamingAgents(
                            SuggestedFixes.forSandbox(event.message())
                                    .map(Cause::fixedBy)
                                    .orElse(ofNetwork),
                            NETWORK_AGENT));
        }
        if (SuggestedFixes.isMissingConfig(event.message())) {
            return PodProblem.of(
                    ProblemCode.ConfigMissing,
                    null,
                    "A ConfigMap, Secret or key that a volume needs is missing: " + event.message(),
                    evidence,
                    SuggestedFixes.forConfig(diagnosis.pod(), event.message()));
        }
        return PodProblem.of(
                ProblemCode.VolumeMountFailed,
                null,
                "A volume cannot be mounted: " + event.message(),
                evidence,
                new MountCauses(diagnosis).of(event.message()));
    }

    private PodProblem guess(Instant since) {
        Pod pod = diagnosis.pod();
        boolean volumesFirst =
                pod.lifecycle().mountsVolumes() && pod.status().report().awaitsSandbox();
        PodProblem guess = PodProblem.of(
                        volumesFirst ? ProblemCode.VolumeMountFailed : ProblemCode.StartFailed,
                        null,
                        "No container has started in " + Elapsed.inWords(Duration.between(since, diagnosis.now()))
                                + ".",
                        List.of("startTime: " + since),
                        "Check that the pod's ConfigMaps, Secrets and"
                                + " PersistentVolumeClaims exist, and read the kubelet's log on " + pod.nodeName()
                                + ".")
                .markedUncertain(diagnosis.events(), "The pod may be waiting for a volume, its network or an image.");
        return new MountCauses(diagnosis).heldElsewhere().map(guess::causedBy).orElse(guess);
    }
}
