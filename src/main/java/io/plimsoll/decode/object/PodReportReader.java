package io.plimsoll.decode.object;

import io.plimsoll.decode.document.Field;
import io.plimsoll.model.pod.PodReport;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads the container statuses that the kubelet reports. */
final class PodReportReader {

    /** With any other reason, the message is the container's own output. */
    static final Set<String> TOLD_BY_RUNTIME = Set.of("StartError", "ContainerCannotRun", "ContainerStatusUnknown");

    static final String DISRUPTION_TARGET = "DisruptionTarget";

    private PodReportReader() {}

    /** {@code ready} is the condition of that type. */
    static PodReport read(Field metadata, Field status, Field ready) {
        List<PodReport.ContainerStatus> containers = new ArrayList<>();
        status.get("initContainerStatuses").elements().forEach(container -> containers.add(container(container, true)));
        status.get("containerStatuses").elements().forEach(container -> containers.add(container(container, false)));
        return new PodReport(
                status.get("reason").textOr(""),
                Redaction.of(status.get("message").textOr("")),
                PodReader.condition(status, "PodReadyToStartContainers")
                        .get("status")
                        .textOr("")
                        .equals("False"),
                ready.get("reason").textOr("").equals("ReadinessGatesNotReady")
                        ? ready.get("message").textOr("A readiness gate is not True.")
                        : "",
                metadata.get("finalizers").each(SharedValues::word),
                List.copyOf(containers),
                disruption(PodReader.condition(status, DISRUPTION_TARGET)),
                DeviceReader.generatedClaims(status));
    }

    private static PodReport.@Nullable Disruption disruption(Field condition) {
        return condition.get("status").textOr("").equals("True")
                ? new PodReport.Disruption(
                        condition.get("reason").textOr(""),
                        Redaction.of(condition.get("message").textOr("")),
                        condition.get("lastTransitionTime").timeOrNull())
                : null;
    }

    private static PodReport.ContainerStatus container(Field status, boolean isInit) {
        Field waiting = status.get("state").get("waiting");
        Field running = status.get("state").get("running");
        Field terminated = status.get("state").get("terminated");
        boolean ready = status.get("ready").flagOr(false);
        int restarts = status.get("restartCount").integerOr(0);
        boolean readyWithoutRestarts = ready && restarts == 0;
        PodReport.State state = running.isPresent() ? PodReport.State.Running : PodReport.State.Waiting;
        Field exit =
                terminated.isPresent() ? terminated : status.get("lastState").get("terminated");
        return new PodReport.ContainerStatus(
                status.get("name").textOr(""),
                terminated.isPresent() ? PodReport.State.Terminated : state,
                ready,
                status.get("started").flagOr(running.isPresent()),
                restarts,
                waiting.get("reason").ifPresent(Field::text),
                waiting.get("message").ifPresent(message -> Redaction.of(message.text())),
                readyWithoutRestarts ? null : running.get("startedAt").timeOrNull(),
                exit.ifPresent(ended -> exit(ended, !(isInit && readyWithoutRestarts))));
    }

    private static PodReport.Exit exit(Field exit, boolean withTimes) {
        String reason = exit.get("reason").textOr("");
        Instant startedAt = withTimes ? exit.get("startedAt").timeOrNull() : null;
        return new PodReport.Exit(
                exit.get("exitCode").integerOr(0),
                reason,
                TOLD_BY_RUNTIME.contains(reason)
                        ? Redaction.of(exit.get("message").textOr(""))
                        : null,
                // The container runtime reports the epoch for a container that never ran.
                Instant.EPOCH.equals(startedAt) ? null : startedAt,
                withTimes ? exit.get("finishedAt").timeOrNull() : null);
    }
}
