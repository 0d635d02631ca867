package io.plimsoll.analysis.audit;

import io.plimsoll.analysis.workload.ObservedWorkload;
import io.plimsoll.engine.kubelet.topology.KubeletRefusal;
import io.plimsoll.model.ObjectReference;
import io.plimsoll.model.Plural;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.workload.WorkloadKind;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Finds a workload whose pods the kubelets keep refusing, because they cannot align them. */
final class KubeletRefusalCheck {
    /** Failed pods stay until they are collected, so only recent ones show that it still happens. */
    private static final Duration RECENT = Duration.ofHours(1);

    private static final int REPEATED = 3;

    private KubeletRefusalCheck() {}

    static Optional<Violation> of(ObservedWorkload workload, Instant now) {
        List<Pod> refused =
                workload.pods().stream().filter(KubeletRefusal::hasStopped).toList();
        // These controllers delete a failed pod before they replace it, so refusals never pile up.
        boolean deletesFailedPods = workload.is(WorkloadKind.StatefulSet) || workload.is(WorkloadKind.DaemonSet);
        if (refused.size() < (deletesFailedPods ? 1 : REPEATED)) {
            return Optional.empty();
        }
        Pod latest = Collections.max(
                refused, Comparator.comparing(Pod::createdAt, Comparator.nullsFirst(Comparator.naturalOrder())));
        if (latest.createdAt() != null && latest.createdAt().plus(RECENT).isBefore(now)) {
            return Optional.empty();
        }
        List<String> nodes = refused.stream()
                .map(Pod::nodeName)
                .filter(Objects::nonNull)
                .distinct()
                .sorted()
                .toList();
        String message =
                "Kubelets have refused %s of this workload%s, last with %s. The scheduler does not know how they align CPUs, memory and devices, so it keeps choosing such nodes."
                        .formatted(
                                Plural.count(refused.size(), "pod"),
                                nodes.isEmpty() ? "" : " on " + Plural.listed(nodes),
                                latest.status().report().reason());
        return Optional.of(new Violation(
                FindingCode.KubeletRefusesPods,
                message,
                KubeletRefusal.generalFixFor(latest),
                nodes.stream()
                        .limit(Plural.MAX_LISTED)
                        .map(ObjectReference::toNode)
                        .toList()));
    }
}
