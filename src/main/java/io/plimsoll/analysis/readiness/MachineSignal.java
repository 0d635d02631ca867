package io.plimsoll.analysis.readiness;

import io.plimsoll.analysis.readiness.Signal.SignalStatus;
import io.plimsoll.model.node.Condition;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.node.Taint;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What the cloud controller, the kubelet or an administrator says about the node's machine. It fails only where another
 * signal fails too, and gives the cause.
 */
final class MachineSignal {

    private static final String NAME = "Machine";

    private MachineSignal() {}

    /** Empty for a machine in normal service. */
    static Optional<Signal> of(Node node) {
        if (node.isOutOfService()) {
            return Optional.of(outOfService(node));
        }
        if (node.isStopped()) {
            return Optional.of(failure(
                    "Stopped",
                    "The cloud controller reports that the machine is stopped. That evicts no pod and frees no volume."
                            + " Start the machine, or add the taint " + Taint.OUT_OF_SERVICE + ":NoExecute.",
                    addedAt(node, Taint.CLOUD_SHUTDOWN)));
        }
        if (node.isShuttingDown()) {
            return Optional.of(failure(
                    "ShuttingDown",
                    "The machine is shutting down. The kubelet stops its pods without regard to"
                            + " PodDisruptionBudgets, and rejects new ones.",
                    node.readyCondition().map(Condition::lastTransitionTime).orElse(null)));
        }
        if (node.hasTaint(Taint.CLOUD_UNINITIALIZED)) {
            return Optional.of(failure(
                    "NotInitialized",
                    "The cloud controller has not initialized the node, so it may lack its addresses and its zone and"
                            + " instance type labels. If this lasts, check the cloud-controller-manager.",
                    node.createdAt()));
        }
        if (node.hasTaint(Taint.OUT_OF_SERVICE)) {
            return Optional.of(leftOver(node, Taint.OUT_OF_SERVICE, "Nothing removes it automatically."));
        }
        return node.hasTaint(Taint.CLOUD_SHUTDOWN)
                ? Optional.of(leftOver(node, Taint.CLOUD_SHUTDOWN, "The cloud controller should soon remove it."))
                : Optional.empty();
    }

    private static Signal outOfService(Node node) {
        boolean evicts = node.hasTaint(new Taint(Taint.OUT_OF_SERVICE, "", Taint.Effect.NoExecute, null));
        return failure(
                "OutOfService",
                "The out-of-service taint declares the machine powered off, so terminating pods are force-deleted and"
                        + " their volumes detached."
                        + (evicts ? "" : " The taint itself evicts no pod, because its effect is not NoExecute."),
                addedAt(node, Taint.OUT_OF_SERVICE));
    }

    private static Signal leftOver(Node node, String key, String outlook) {
        return new Signal(
                NAME,
                SignalStatus.Warn,
                "TaintLeftOver",
                "The node is Ready, but still has the taint " + key + ". " + outlook,
                addedAt(node, key));
    }

    private static Signal failure(String reason, String message, @Nullable Instant since) {
        return new Signal(NAME, SignalStatus.Fail, reason, message, since);
    }

    private static @Nullable Instant addedAt(Node node, String key) {
        return node.taints().stream()
                .filter(taint -> taint.key().equals(key))
                .findFirst()
                .map(Taint::timeAdded)
                .orElse(null);
    }
}
