package io.plimsoll.analysis.diagnosis;

import io.plimsoll.engine.kubelet.topology.KubeletRefusal;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.pod.PodReport;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Explains a pod that the kubelet has rejected or stopped. Only then does it set {@code status.reason}. */
record KubeletFailures(Diagnosis diagnosis) {

    private static final Pattern CONDITION = Pattern.compile("node had condition: \\[?([\\w ]+)");
    private static final Pattern DEVICE_AGENT = Pattern.compile("device-plugin|driver");

    Optional<PodProblem> problem() {
        if (pod().status().phase() != Pod.Phase.Failed || report().reason().isEmpty()) {
            return Optional.empty();
        }
        if (report().reason().equals("DeadlineExceeded")) {
            return Optional.of(problem(
                    ProblemCode.DeadlineExceeded,
                    "The pod ran for longer than its activeDeadlineSeconds.",
                    Cause.fixedBy("Raise activeDeadlineSeconds, or check the pod's log to see what took so long: "
                            + diagnosis.kubectl("logs"))));
        }
        return Optional.of(PodReport.KUBELET_EVICTION_REASONS.contains(report().reason()) ? evicted() : rejected());
    }

    /** A kubelet under pressure uses the reason Evicted for a pod that it never admitted, too. */
    private PodProblem evicted() {
        if (report().reason().equals("NodeShutdown")) {
            return problem(
                    ProblemCode.Evicted,
                    "The kubelet refused to start the pod, because the node was shutting down.",
                    ending(
                            "Nothing is wrong with the workload. If pods keep going there, they set nodeName or tolerate the not-ready taint."));
        }
        Matcher condition = CONDITION.matcher(report().message());
        if (condition.find()) {
            return problem(
                    ProblemCode.Evicted,
                    "The kubelet refused to start the pod, because the node had " + condition.group(1)
                            + ". The pod did not cause that.",
                    ending("Relieve the node: see /nodes/" + pod().nodeName()
                            + "/pressure. If pods keep going there, they set nodeName or tolerate the node's taint."));
        }
        return problem(
                ProblemCode.Evicted,
                ("The kubelet has evicted the pod. " + report().message()).strip(),
                ending(fixForEviction()));
    }

    private String fixForEviction() {
        String message = report().message();
        if (report().reason().equals("Preempting")) {
            return "A critical pod needed its room. Leave more room on the node for static and critical pods.";
        }
        if (!report().reason().equals("Evicted")) {
            return "The node shut down, as a spot machine does when it is reclaimed. Nothing is wrong with the workload.";
        }
        if (message.contains("EmptyDir volume")) {
            return "Raise the sizeLimit of that emptyDir volume, or write less to it.";
        }
        if (message.contains("total limit of containers") || message.contains("ephemeral storage limit")) {
            return "Raise the ephemeral-storage limit, or write less. Logs and emptyDir volumes count towards it.";
        }
        String pressure = "See /nodes/" + pod().nodeName() + "/pressure.";
        return message.contains("pids") || message.contains("inodes")
                ? "No request covers that resource, so find the pod that uses most of it. " + pressure
                : "Request as much of that resource as the pod uses, and keep its usage within its limits. " + pressure;
    }

    private PodProblem rejected() {
        String message = "The kubelet on %s rejected the pod (%s). %s"
                .formatted(pod().nodeName(), report().reason(), report().message());
        if (KubeletRefusal.hasStopped(pod())) {
            Cause found = new AlignmentCauses(pod(), diagnosis.cluster(), diagnosis.serving() == null).cause();
            return problem(
                    ProblemCode.StartFailed,
                    message.strip(),
                    Cause.of(found.explanation(), ending(found.fix()).fix()).shownBy(found.evidence()));
        }
        Cause cause = ending(fixForRejection());
        return problem(
                ProblemCode.StartFailed,
                message.strip(),
                isAboutDevices() ? diagnosis.blamingAgents(cause, DEVICE_AGENT) : cause);
    }

    private String fixForRejection() {
        if (isAboutDevices()) {
            return "Check the device plugin on the node. After a reboot, a kubelet rejects the pods that it starts before the plugin has registered.";
        }
        return switch (report().reason()) {
            case "NodeAffinity" ->
                "Check the node's labels. A kubelet that restarts rejects a running pod if a label that the pod needs is gone.";
            case "PodOSNotSupported", "PodOSSelectorNodeLabelDoesNotMatch" ->
                "Select nodes by kubernetes.io/os, to match the pod's spec.os.";
            case "SysctlForbidden" ->
                "Remove that sysctl from the pod, or add it to the kubelet's allowedUnsafeSysctls.";

            default ->
                "If its manifest sets nodeName, remove that field, so that the scheduler picks a node where the pod fits.";
        };
    }

    private boolean isAboutDevices() {
        return report().reason().equals("UnexpectedAdmissionError")
                && report().message().contains("device");
    }

    private Cause ending(String fix) {
        return Cause.fixedBy(
                fix + " This pod will not run again, so you can delete it: " + diagnosis.kubectl("delete pod"));
    }

    private PodProblem problem(ProblemCode code, String message, Cause cause) {
        return PodProblem.of(code, null, message, List.of(report().reason() + ": " + report().message()), cause);
    }

    private PodReport report() {
        return pod().status().report();
    }

    private Pod pod() {
        return diagnosis.pod();
    }
}
