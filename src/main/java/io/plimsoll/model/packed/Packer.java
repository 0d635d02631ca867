package io.plimsoll.model.packed;

/**
 * Packs the records of one type. Keep it in a constant: the native executable then needs no reflection metadata, and a
 * component of a type that {@link Codec} does not know fails the build.
 */
public final class Packer<T extends Record> {
    private final Class<T> type;
    private final Codec codec;

    public Packer(Class<T> type) {
        this.type = type;
        codec = Codec.of(type);
    }

    public Packed<T> pack(T value) {
        ByteWriter out = new ByteWriter();
        codec.write(value, out);
        return new Packed<>(this, out.toByteArray());
    }

    T unpack(byte[] bytes) {
        return type.cast(codec.read(new ByteReader(bytes)));
    }
}
