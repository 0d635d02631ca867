package io.plimsoll.model.storage;

import io.plimsoll.model.ObjectKey;
import io.plimsoll.model.cluster.Catalog;
import io.plimsoll.model.pod.Constraints;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import jdk.internal.ValueBased;
import org.jspecify.annotations.Nullable;

/**
 * A PersistentVolume. *
 *
 * @param nodeAffinity a node must match any one term; null if every node can reach the volume
 * @param claim the PersistentVolumeClaim that it is bound to or reserved for
 * @param available free to be bound to any matching PersistentVolumeClaim
 */
@ValueBased
public record PersistentVolume(
        String name,
        Map<String, String> labels,
        Offer offer,
        @Nullable List<Constraints.NodeTerm> nodeAffinity,
        @Nullable ObjectKey claim,
        boolean available,
        Source source)
        implements Catalog.Entry {
    public record Offer(String className, Set<String> accessModes, long bytes, String volumeMode) {}

    /**
     * The driver is empty for a non-CSI volume. An in-tree disk is a type from before CSI, such as
     * awsElasticBlockStore.
     */
    @ValueBased
    public record Source(String driver, String handle, boolean isInTreeDisk) {}

    public boolean isReservedFor(PersistentVolumeClaim other) {
        return other.key().equals(claim);
    }

    /** Whether this volume can be bound to the PersistentVolumeClaim, ignoring node affinity. */
    public boolean canBindTo(PersistentVolumeClaim other) {
        PersistentVolumeClaim.Request request = other.request();
        if (offer.bytes() < request.bytes() || !offer.volumeMode().equals(request.volumeMode())) {
            return false;
        }
        return offer.className().equals(Objects.requireNonNullElse(request.className(), ""))
                && (isReservedFor(other)
                        || (available
                                && offer.accessModes().containsAll(request.accessModes())
                                && request.volumes().matches(labels)));
    }

    public PersistentVolume takenBy(PersistentVolumeClaim other) {
        return new PersistentVolume(name, labels, offer, nodeAffinity, other.key(), false, source);
    }
}
