package io.plimsoll.model.packed;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** Writes and reads a value that has no parts. */
record ScalarCodec<T>(BiConsumer<ByteWriter, T> writer, Function<ByteReader, T> reader) implements Codec {
    /** A long holds any number of this many digits. */
    private static final int LONG_DIGITS = 18;

    static Codec of(Class<?> type) {
        return switch (type.getName()) {
            case "java.lang.String" -> new ScalarCodec<>(ByteWriter::text, ByteReader::text);
            case "boolean", "java.lang.Boolean" -> new ScalarCodec<>(ByteWriter::flag, ByteReader::flag);
            case "int", "java.lang.Integer" -> new ScalarCodec<Integer>(ByteWriter::signed, in -> (int) in.signed());
            case "long", "java.lang.Long" -> new ScalarCodec<Long>(ByteWriter::signed, ByteReader::signed);
            case "java.math.BigDecimal" -> new ScalarCodec<>(ScalarCodec::writeDecimal, ScalarCodec::readDecimal);
            case "java.time.Instant" ->
                new ScalarCodec<Instant>(
                        (out, time) -> out.signed(time.getEpochSecond()).signed(time.getNano()),
                        in -> Instant.ofEpochSecond(in.signed(), in.signed()));
            case "java.time.Duration" ->
                new ScalarCodec<Duration>(
                        (out, duration) -> out.signed(duration.toSeconds()).signed(duration.toNanosPart()),
                        in -> Duration.ofSeconds(in.signed(), in.signed()));
            default -> throw new IllegalArgumentException("A value of " + type + " cannot be packed");
        };
    }

    @SuppressWarnings("EnumOrdinal") // The bytes never leave this process.
    static Codec ofEnum(Class<?> type) {
        Object[] constants = type.getEnumConstants();
        return new ScalarCodec<Enum<?>>(
                (out, constant) -> out.unsigned(constant.ordinal()), in -> (Enum<?>) constants[in.count()]);
    }

    private static void writeDecimal(ByteWriter out, BigDecimal number) {
        boolean fitsLong = number.precision() <= LONG_DIGITS;
        out.flag(fitsLong);
        if (fitsLong) {
            out.signed(number.scaleByPowerOfTen(number.scale()).longValue()).signed(number.scale());
        } else {
            out.text(number.toString());
        }
    }

    private static BigDecimal readDecimal(ByteReader in) {
        return in.flag() ? BigDecimal.valueOf(in.signed(), (int) in.signed()) : new BigDecimal(in.text());
    }

    @Override
    @SuppressWarnings("unchecked") // The codec was chosen by the value's declared type.
    public void write(Object value, ByteWriter out) {
        writer.accept(out, (T) value);
    }

    @Override
    public Object read(ByteReader in) {
        return reader.apply(in);
    }
}
