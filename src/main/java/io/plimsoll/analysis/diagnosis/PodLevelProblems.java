package io.plimsoll.analysis.diagnosis;

import io.plimsoll.model.Elapsed;
import io.plimsoll.model.cluster.Event;
import io.plimsoll.model.cluster.NodeState;
import io.plimsoll.model.node.Condition;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.pod.Pod;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds the problems of a pod as a whole, as opposed to those of one container. */
record PodLevelProblems(Diagnosis diagnosis) {

    Optional<PodProblem> stuckTerminating() {
        Instant deadline = pod().deletedAt();
        if (deadline == null || !pod().isStuckTerminating(diagnosis.now())) {
            return Optional.empty();
        }
        List<String> finalizers = pod().status().report().finalizers();
        List<String> evidence = new ArrayList<>(List.of("deletionTimestamp: " + deadline));
        List<String> causes = new ArrayList<>();
        List<String> fixes = new ArrayList<>();
        if (nodeNotReady().isPresent()) {
            causes.add("The kubelet on " + pod().nodeName() + " has not confirmed that the pod has stopped.");
            fixes.add(new DeadNode(diagnosis.node().map(NodeState::node).orElse(null)).fixToRelease(true));
        }
        if (!finalizers.isEmpty()) {
            evidence.add("finalizers: " + String.join(", ", finalizers));
            causes.add("Its deletion is blocked by the finalizer " + String.join(" and ", finalizers) + ".");
            fixes.add("Fix the controller that owns the finalizer. If that controller no"
                    + " longer exists, remove the finalizers: " + diagnosis.kubectl("patch pod")
                    + " --type=merge -p '{\"metadata\":{\"finalizers\":null}}'");
        }
        Optional<Event> failedKill =
                diagnosis.events().latest(event -> event.reason().equals("FailedKillPod"));
        failedKill.map(Event::quoted).ifPresent(evidence::add);
        boolean unexplained = causes.isEmpty();
        if (unexplained) {
            causes.add("The kubelet has not stopped the pod's containers, or has not unmounted its volumes.");
            fixes.add("Read the logs of the kubelet and the container runtime on " + pod().nodeName() + ".");
        }
        String late = "The pod should have finished terminating "
                + Elapsed.inWords(Duration.between(deadline, diagnosis.now())) + " ago. ";
        PodProblem problem = PodProblem.of(
                ProblemCode.StuckTerminating, null, late + String.join(" ", causes), evidence, String.join(" ", fixes));
        return Optional.of(
                unexplained && failedKill.isEmpty() ? problem.markedUncertain(diagnosis.events(), "") : problem);
    }

    /** Uses the node's Ready condition, not Plimsoll's verdict. A snapshot without any Nodes gives no such problem. */
    Optional<PodProblem> nodeNotReady() {
        String name = pod().nodeName();
        Map<String, Node> nodes = diagnosis.cluster().nodes();
        if (name == null || diagnosis.lookups().readyNodes().contains(name) || nodes.isEmpty() || !needsItsKubelet()) {
            return Optional.empty();
        }
        Node node = nodes.get(name);
        Condition ready = node == null ? null : node.readyCondition().orElse(null);
        boolean hasRun = !pod().status().report().containers().isEmpty();
        if (ready == null ? node != null && hasRun : ready.status() == Condition.Status.True) {
            return Optional.empty();
        }
        DeadNode dead = new DeadNode(node);
        String evidence = node == null ? "The Node object does not exist." : "No kubelet has reported on the node.";
        return Optional.of(PodProblem.of(
                ProblemCode.NodeNotReady,
                null,
                "The node " + name + " " + dead.state() + ", so the pod's status may be out of date."
                        + diagnosis.readyReplicasSentence(),
                List.of(
                        ready == null
                                ? evidence
                                : "Ready=%s (%s): %s".formatted(ready.status(), ready.reason(), ready.message())),
                node == null
                        ? dead.fixToRelease(pod().deletedAt() != null)
                        : "See /nodes/%s/readiness for the cause, and /evictions?node=%s for when the pod will be evicted."
                                .formatted(name, name)));
    }

    /** A finished pod needs its kubelet only to complete a deletion, and only if no finalizer blocks that deletion. */
    private boolean needsItsKubelet() {
        return !pod().isFinished()
                || (pod().deletedAt() != null
                        && pod().status().report().finalizers().isEmpty());
    }

    Optional<PodProblem> unmetReadinessGate() {
        return Optional.of(pod().status().report().unmetReadinessGates())
                .filter(gates -> !gates.isEmpty() && !pod().isFinished())
                .map(gates -> PodProblem.of(
                        ProblemCode.ReadinessGateClosed,
                        null,
                        "The containers are ready, but a readiness gate is not met, so the"
                                + " pod gets no traffic from its Services." + diagnosis.readyReplicasSentence(),
                        List.of(gates),
                        "Check the controller that should set the gate's condition,"
                                + " such as a load balancer controller."));
    }

    private Pod pod() {
        return diagnosis.pod();
    }
}
