package io.plimsoll.placement;

import io.plimsoll.model.Catalog;
import io.plimsoll.model.Claim;
import io.plimsoll.model.ObjectKey;
import io.plimsoll.model.StorageClass;
import io.plimsoll.model.Volume;
import io.plimsoll.scheduling.board.Board;
import java.time.Instant;
import java.util.Comparator;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What happens to a claim between its creation and its pod's scheduling. */
final class NewClaims {
    private NewClaims() {}

    /** Puts the claim on the board, in the default class if it names none, and bound if a volume waits for it. */
    static Claim create(Board board, ObjectKey key, Claim.Request request, @Nullable String volumeName) {
        Catalog catalog = board.catalog();
        Claim claim = new Claim(
                key,
                request.className() == null ? inDefaultClass(request, catalog) : request,
                Claim.State.PLANNED,
                volumeName,
                null);
        board.put(claim);
        boolean waitsForPod = volumeName == null
                && catalog.storageClassOf(claim)
                        .filter(StorageClass::waitsForPod)
                        .isPresent();
        if (!waitsForPod) {
            (volumeName == null ? catalog.volumes() : catalog.volume(volumeName).stream())
                    .filter(volume -> volume.suits(claim))
                    .min(Comparator.comparing((Volume volume) -> !volume.isKeptFor(claim))
                            .thenComparingLong(volume -> volume.offer().bytes()))
                    .ifPresent(volume -> board.bind(claim, volume));
        }
        return claim;
    }

    /** Of several, the newest. One in the manifests has no time yet. */
    private static Claim.Request inDefaultClass(Claim.Request request, Catalog catalog) {
        return catalog.storageClasses()
                .filter(StorageClass::isDefault)
                .max(Comparator.comparing(storage -> Objects.requireNonNullElse(storage.createdAt(), Instant.MAX)))
                .map(storage -> request.inClass(storage.name()))
                .orElse(request);
    }
}
