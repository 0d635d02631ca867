package io.plimsoll.model.storage;

import io.plimsoll.model.ObjectKey;
import io.plimsoll.model.Selector;
import io.plimsoll.model.cluster.Catalog;
import java.util.Set;
import jdk.internal.ValueBased;
import org.jspecify.annotations.Nullable;

/**
 * A PersistentVolumeClaim.
 *
 * @param selectedNode the node for which its volume is being provisioned
 */
@ValueBased
public record PersistentVolumeClaim(
        ObjectKey key,
        Request request,
        State state,
        @Nullable String volumeName,
        @Nullable String selectedNode) implements Catalog.Entry {
    /** A null {@code className} means the default StorageClass, and an empty one means no StorageClass. */
    public record Request(
            @Nullable String className, Set<String> accessModes, long bytes, String volumeMode, Selector volumes) {
        public boolean isForManyNodes() {
            return accessModes.contains("ReadWriteMany") || accessModes.contains("ReadOnlyMany");
        }

        public Request inClass(String name) {
            return new Request(name, accessModes, bytes, volumeMode, volumes);
        }
    }

    /** A template from which a controller creates one PersistentVolumeClaim for each pod. */
    public record Template(String name, Request request) {}

    public enum State {
        /** Exists only in a manifest so far, so no controller has processed it. */
        PLANNED,
        PENDING,
        BOUND,
        LOST,
        DELETING
    }

    public PersistentVolumeClaim boundTo(PersistentVolume volume) {
        return new PersistentVolumeClaim(key, request, State.BOUND, volume.name(), null);
    }

    public PersistentVolumeClaim provisionedFor(String node) {
        return new PersistentVolumeClaim(key, request, state, volumeName, node);
    }
}
