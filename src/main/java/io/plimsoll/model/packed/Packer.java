package io.plimsoll.model.packed;

import java.lang.ref.WeakReference;

/**
 * Packs the records of one type. Keep it in a constant: the native executable then needs no reflection metadata, and a
 * component of a type that {@link Codec} does not know fails the build.
 */
public final class Packer<T extends Record> {
    private record Last<T extends Record>(T value, Packed<T> packed) {}

    private final Class<T> type;
    private final Codec codec;

    /** Replicas and old ReplicaSets arrive together, and comparing is quicker than packing. */
    private volatile WeakReference<Last<T>> last = new WeakReference<>(null);

    public Packer(Class<T> type) {
        this.type = type;
        codec = Codec.of(type);
    }

    public Packed<T> pack(T value) {
        Last<T> known = last.get();
        if (known != null && known.value().equals(value)) {
            return known.packed();
        }
        ByteWriter out = new ByteWriter();
        codec.write(value, out);
        Packed<T> packed = new Packed<>(this, out.toByteArray());
        last = new WeakReference<>(new Last<>(value, packed));
        return packed;
    }

    T unpack(byte[] bytes) {
        return type.cast(codec.read(new ByteReader(bytes)));
    }
}
