package io.plimsoll.analysis.simulation;

import io.plimsoll.model.ObjectKey;
import io.plimsoll.model.cluster.Catalog;
import io.plimsoll.model.cluster.Cluster;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.storage.CsiDriver;
import io.plimsoll.model.storage.PersistentVolume;
import io.plimsoll.model.storage.PersistentVolumeClaim;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** A volume that is not for many nodes can be attached to a new node only after it is detached from the old one. */
final class VolumeAttachments {

    private final Catalog catalog;
    private final ForkableMap<ObjectKey, String> nodesByClaim;

    VolumeAttachments(Catalog catalog) {
        this.catalog = catalog;
        nodesByClaim = new ForkableMap<>();
    }

    VolumeAttachments(VolumeAttachments original) {
        catalog = original.catalog;
        nodesByClaim = original.nodesByClaim.fork();
    }

    /** The pod's claims whose volumes are attached to one node at a time. Those of ephemeral volumes are not reused. */
    List<ObjectKey> exclusiveClaimsOf(Pod pod) {
        List<String> claims = pod.constraints().volumes().claims();
        return claims.isEmpty()
                ? List.of()
                : claims.stream()
                        .map(name -> new ObjectKey(pod.key().namespace(), name))
                        .filter(key -> catalog.claim(key)
                                .map(PersistentVolumeClaim::volumeName)
                                .flatMap(catalog::volume)
                                .filter(this::attachesToOneNode)
                                .isPresent())
                        .toList();
    }

    void detach(Pod pod) {
        pod.constraints()
                .volumes()
                .claims()
                .forEach(name -> nodesByClaim.remove(new ObjectKey(pod.key().namespace(), name)));
    }

    /** Attaches the volumes of a replacement that has a node, or says why they cannot be attached. */
    Optional<Obstruction> attach(DisplacedPod displaced, Cluster cluster) {
        String node = Objects.requireNonNull(displaced.node());
        List<ObjectKey> claims = exclusiveClaimsOf(displaced.pod());
        boolean oldPodRemains = !claims.isEmpty() && displaced.remainsIn(cluster);
        for (ObjectKey claim : claims) {
            String holder = oldPodRemains ? displaced.from() : nodesByClaim.getOrDefault(claim, node);
            if (!holder.equals(node)) {
                return Optional.of(
                        new Obstruction(
                                Simulation.Obstacle.VolumeStillAttached,
                                "The replacement gets a node but cannot start: the ReadWriteOnce volume of the PersistentVolumeClaim "
                                        + claim + " is attached to " + holder
                                        + (oldPodRemains
                                                ? ", where no kubelet confirms that the old pod has stopped."
                                                : ", for another pod."),
                                oldPodRemains
                                        ? NodeOutage.RELEASE_THE_NODE
                                        : "Keep the pods that share the volume on one node with pod affinity, or give each its own volume."));
            }
        }
        claims.forEach(claim -> nodesByClaim.put(claim, node));
        return Optional.empty();
    }

    /** A CSI driver without a CSIDriver object attaches its volumes. */
    private boolean attachesToOneNode(PersistentVolume volume) {
        PersistentVolume.Source source = volume.source();
        boolean attaches = source.isInTreeDisk()
                || (!source.driver().isEmpty()
                        && catalog.csiDriver(source.driver())
                                .map(CsiDriver::attaches)
                                .orElse(true));
        return attaches && Collections.disjoint(volume.offer().accessModes(), List.of("ReadWriteMany", "ReadOnlyMany"));
    }
}
