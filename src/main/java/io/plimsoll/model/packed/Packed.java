package io.plimsoll.model.packed;

import java.lang.ref.WeakReference;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicReferenceArray;
import jdk.internal.ValueBased;
import org.jspecify.annotations.Nullable;

/**
 * A record, kept as bytes. In the native executable every object takes 12 to 20 bytes more than its fields, and every
 * reference takes 8, so a tree of small records takes several times the memory of its content. The bytes never leave
 * this process.
 */
@ValueBased
public final class Packed<T extends Record> {
    private static final int RECENT_SLOTS = 256;

    /** A rule tends to ask for the same value several times in a row. Weak, so that a large one does not stay in memory. */
    private static final AtomicReferenceArray<@Nullable WeakReference<Unpacked>> RECENT =
            new AtomicReferenceArray<>(RECENT_SLOTS);

    private record Unpacked(Packed<?> source, Record value) {}

    private final Packer<T> packer;
    private final byte[] bytes;
    private final int hash;

    Packed(Packer<T> packer, byte[] bytes) {
        this.packer = packer;
        this.bytes = bytes;
        hash = Arrays.hashCode(bytes);
    }

    /** Equal to the record that was packed. Holding on to many of these takes the memory that packing saves. */
    @SuppressWarnings("unchecked") // Equal sources have the same packer.
    public T unpack() {
        int slot = Math.floorMod(hash, RECENT_SLOTS);
        WeakReference<Unpacked> reference = RECENT.get(slot);
        Unpacked recent = reference == null ? null : reference.get();
        if (recent != null && equals(recent.source())) {
            return (T) recent.value();
        }
        T value = packer.unpack(bytes);
        RECENT.lazySet(slot, new WeakReference<>(new Unpacked(this, value)));
        return value;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Packed<?> that
                && hash == that.hash
                && packer.equals(that.packer)
                && Arrays.equals(bytes, that.bytes);
    }

    @Override
    public int hashCode() {
        return hash;
    }

    @Override
    public String toString() {
        return unpack().toString();
    }
}
