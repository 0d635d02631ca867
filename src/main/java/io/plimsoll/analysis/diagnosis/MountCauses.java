package io.plimsoll.analysis.diagnosis;

import io.plimsoll.model.ObjectKey;
import io.plimsoll.model.ObjectReference;
import io.plimsoll.model.cluster.Catalog;
import io.plimsoll.model.node.Condition;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.pod.Pod;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Follows a volume that cannot be attached or mounted to the pod that holds it, or to its driver. */
record MountCauses(Diagnosis diagnosis) {
    private static final Pattern UNREGISTERED =
            Pattern.compile("driver name (\\S+) not found in the list of registered");
    private static final Pattern CSI_AGENT = Pattern.compile("csi");

    Cause of(String message) {
        Matcher driver = UNREGISTERED.matcher(message);
        if (driver.find()) {
            return diagnosis.blamingAgents(
                    Cause.fixedBy(
                            "Run the node plugin of %s on %s. Its DaemonSet must select the node, tolerate its taints, and use the kubelet's own directory."
                                    .formatted(driver.group(1), diagnosis.pod().nodeName())),
                    CSI_AGENT);
        }
        if (message.contains("hostPath")) {
            return Cause.fixedBy("Create that path on the node, or correct the volume's path and type.");
        }
        return heldElsewhere()
                .orElseGet(() -> message.contains("Multi-Attach")
                        ? Cause.of(
                                "No pod uses the volume on another node now.",
                                "Find the volume's VolumeAttachment, and check the driver's controller, which has yet to detach it.")
                        : diagnosis.blamingAgents(
                                Cause.fixedBy(
                                        "Check the PersistentVolumeClaim and its PersistentVolume, and that the storage driver's pod is ready on the node."),
                                CSI_AGENT));
    }

    /** A volume that is for one node stays attached there as long as a pod on that node uses it. */
    Optional<Cause> heldElsewhere() {
        Pod pod = diagnosis.pod();
        return pod.claims().stream()
                .filter(this::isAttachedToOneNode)
                .flatMap(claim -> diagnosis
                        .cluster()
                        .pods()
                        .in(claim.namespace())
                        .filter(other ->
                                other.nodeName() != null && !other.nodeName().equals(pod.nodeName()))
                        .filter(other -> !other.isFinished()
                                && other.status().phase() != Pod.Phase.Pending
                                && other.claims().contains(claim))
                        .map(holder -> heldBy(holder, claim)))
                .findFirst();
    }

    private boolean isAttachedToOneNode(ObjectKey key) {
        return diagnosis
                .cluster()
                .catalog()
                .claim(key)
                .filter(claim -> !claim.request().isForManyNodes())
                .isPresent();
    }

    private Cause heldBy(Pod holder, ObjectKey claim) {
        String node = Objects.requireNonNull(holder.nodeName());
        Node holding = diagnosis.cluster().nodes().get(node);
        boolean isDown = holding == null || !holding.readyIs(Condition.Status.True);
        DeadNode dead = new DeadNode(holding);
        return Cause.of(
                "The pod %s holds the PersistentVolumeClaim %s on the node %s%s."
                        .formatted(
                                holder.key().name(),
                                claim.name(),
                                node,
                                isDown ? ", which " + dead.state() + " and so cannot release it" : ""),
                isDown ? dead.fixToRelease(holder.deletedAt() != null) : fixForLiving(holder),
                Cause.referenceTo(holder),
                ClaimCauses.referenceTo(claim),
                ObjectReference.toNode(node));
    }

    private String fixForLiving(Pod holder) {
        if (holder.deletedAt() != null) {
            return "Wait for that pod to stop. If it outlasts its grace period, see its own diagnosis.";
        }
        Catalog catalog = diagnosis.cluster().catalog();
        boolean isUpdate = !Objects.equals(holder.owner(), diagnosis.pod().owner())
                && catalog.workloadOf(holder).equals(catalog.workloadOf(diagnosis.pod()));
        return isUpdate
                ? "The rollout waits for this pod before it stops the old one. Use the strategy Recreate."
                : "Give each pod a claim of its own, as a StatefulSet does, or use a ReadWriteMany volume, or keep the pods on one node.";
    }
}
