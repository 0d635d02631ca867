package io.plimsoll.analysis.diagnosis;

import io.plimsoll.engine.nodelifecycle.PodGarbageCollector;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.node.Taint;
import org.jspecify.annotations.Nullable;

/**
 * Says what has become of a node that is not ready, and what releases its pods and their volumes.
 *
 * @param node null if the Node does not exist
 */
record DeadNode(@Nullable Node node) {

    private static final String TAINT = Taint.OUT_OF_SERVICE + ":NoExecute";
    private static final String OTHERWISE = " If it does not, check that kube-controller-manager is running.";

    /** Completes "The node a ...". */
    String state() {
        if (node == null) {
            return "no longer exists";
        }
        if (node.isOutOfService()) {
            return "is out of service";
        }
        if (node.isStopped()) {
            return "is a stopped machine";
        }
        return node.isShuttingDown() ? "is shutting down" : "is not ready";
    }

    String fixToRelease(boolean isTerminating) {
        if (node == null) {
            return "Wait: the pod garbage collector deletes the pods of a deleted Node within "
                    + PodGarbageCollector.LONGEST_AFTER_NODE_DELETION.toSeconds() + " s." + OTHERWISE;
        }
        if (node.isOutOfService()) {
            return isTerminating
                    ? "Wait: the pod garbage collector deletes the terminating pods of a node that is out of service within "
                            + PodGarbageCollector.PERIOD.toSeconds() + " s." + OTHERWISE
                    : "Delete the pod on " + node.name() + ". The out-of-service taint has not evicted it, because"
                            + " the pod tolerates the taint or its effect is not NoExecute.";
        }
        if (node.isStopped()) {
            return "Start the machine. Or, if it will stay stopped, release its pods and volumes: kubectl taint node "
                    + node.name() + " " + TAINT;
        }
        return "Bring the node back, or delete the Node, or taint it " + TAINT
                + ". Delete or taint it only if you are sure that the machine is powered off, or the pod may run twice.";
    }
}
