package io.plimsoll.service.query.pod;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.plimsoll.analysis.diagnosis.Diagnosis;
import io.plimsoll.analysis.diagnosis.PodProblem;
import io.plimsoll.analysis.diagnosis.Request;
import io.plimsoll.analysis.diagnosis.Serving;
import io.plimsoll.analysis.diagnosis.Termination;
import io.plimsoll.analysis.diagnosis.Timings;
import io.plimsoll.model.cluster.Event;
import io.plimsoll.model.pod.Container;
import io.plimsoll.model.pod.Lifecycle;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.pod.PodReport;
import io.plimsoll.model.pod.Probe;
import io.plimsoll.model.pod.QosClass;
import io.plimsoll.model.quantity.Resources;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One pod, with what is wrong with it.
 *
 * @param deletedAt the end of its grace period
 * @param eventsUnavailable why the Events could not be listed, if they could not
 */
public record PodDetail(
        @JsonUnwrapped PodRow row,
        List<PodProblem> problems,
        @Nullable Serving serving,
        QosClass qosClass,
        Lifecycle.RestartPolicy restartPolicy,
        int priority,
        @Nullable Instant startedAt,
        @Nullable Instant deletedAt,
        Map<String, Request> requests,
        List<ContainerDetail> containers,
        Termination termination,
        List<Event> events,
        @Nullable String eventsUnavailable) {

    /** The status is left out until a kubelet has reported. */
    public record ContainerDetail(
            String name,
            String role,
            String image,
            Lifecycle.RestartPolicy restartPolicy,
            @JsonUnwrapped @JsonIgnoreProperties("name") PodReport.@Nullable ContainerStatus status,
            Map<String, BigDecimal> requests,
            Map<String, BigDecimal> limits,
            @Nullable Probe startupProbe,
            @Nullable Probe livenessProbe,
            @Nullable Probe readinessProbe,
            Timings timings) {

        static ContainerDetail of(Pod pod, int index) {
            Container container = pod.resources().containers().get(index);
            Lifecycle.Checks checks = pod.lifecycle().containers().get(index);
            return new ContainerDetail(
                    container.name(),
                    container.role().name().toLowerCase(Locale.ROOT),
                    container.image(),
                    checks.restartPolicy(),
                    pod.status().report().container(container.name()).orElse(null),
                    Resources.of(container.requests()).inBaseUnits(),
                    Resources.of(container.limits()).inBaseUnits(),
                    checks.startup(),
                    checks.liveness(),
                    checks.readiness(),
                    Timings.of(checks, pod.lifecycle().graceSeconds()));
        }
    }

    static PodDetail of(Diagnosis diagnosis) {
        Pod pod = diagnosis.pod();
        List<PodProblem> problems = diagnosis.problems();
        return new PodDetail(
                PodRow.of(
                        pod,
                        diagnosis.cluster().catalog(),
                        PodRow.codesOf(problems),
                        !problems.isEmpty() && problems.get(0).uncertain()),
                problems,
                diagnosis.serving(),
                pod.resources().qosClass(),
                pod.lifecycle().restartPolicy(),
                pod.priority(),
                pod.startedAt(),
                pod.deletedAt(),
                Request.of(pod.resources()),
                IntStream.range(0, pod.resources().containers().size())
                        .mapToObj(index -> ContainerDetail.of(pod, index))
                        .toList(),
                Termination.of(pod),
                diagnosis.events().items(),
                diagnosis.events().unavailable());
    }
}
