package io.plimsoll.decode.protobuf;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A cursor over the fields of one protobuf message. */
final class ProtobufCursor {
    static final int VARINT = 0;
    static final int FIXED_64 = 1;
    static final int DELIMITED = 2;
    static final int FIXED_32 = 5;

    private final byte[] bytes;
    private final int start;
    private final int end;
    private final @Nullable RecurringValues repeats;
    private int at;
    private int tagAt;
    private long tag;

    ProtobufCursor(byte[] bytes) {
        this(bytes, 0, bytes.length, null);
    }

    ProtobufCursor(byte[] bytes, RecurringValues repeats) {
        this(bytes, 0, bytes.length, repeats);
    }

    private ProtobufCursor(byte[] bytes, int start, int end, @Nullable RecurringValues repeats) {
        this.bytes = bytes;
        this.start = start;
        this.end = end;
        this.repeats = repeats;
        at = start;
    }

    /** Steps to the next field, whose value must then be taken or skipped. */
    boolean next() throws IOException {
        if (at == end) {
            return false;
        }
        tagAt = at;
        tag = varint();
        return true;
    }

    long fieldNumber() {
        return tag >>> 3;
    }

    long number() throws IOException {
        expect(VARINT);
        return varint();
    }

    String text() throws IOException {
        int from = delimited();
        return from == at ? "" : new String(bytes, from, at - from, UTF_8);
    }

    byte[] bytes() throws IOException {
        int from = delimited();
        return Arrays.copyOfRange(bytes, from, at);
    }

    ProtobufCursor message() throws IOException {
        int from = delimited();
        return new ProtobufCursor(bytes, from, at, repeats);
    }

    /** Takes this field and those with the same number that follow it, such as the entries of a map. */
    ProtobufCursor repeatedFields() throws IOException {
        int first = tagAt;
        long repeated = tag;
        int last;
        do {
            skip();
            last = at;
        } while (next() && tag == repeated);
        at = last;
        return new ProtobufCursor(bytes, first, last, repeats);
    }

    String asText() {
        return new String(bytes, start, end - start, UTF_8);
    }

    /** Within a list, this gives the value that the decoder made of the same bytes a moment ago. */
    @Nullable
    JsonNode asRecurring(ContentDecoder decoder) throws IOException {
        return repeats == null ? decoder.decode(this) : repeats.decode(decoder, this);
    }

    boolean hasSameBytes(ProtobufCursor other) {
        return end - start == other.end - other.start
                && Arrays.equals(bytes, start, end, other.bytes, other.start, other.end);
    }

    void skip() throws IOException {
        switch ((int) (tag & 7)) {
            case VARINT -> varint();
            case FIXED_64 -> advance(Long.BYTES);
            case FIXED_32 -> advance(Integer.BYTES);
            default -> delimited();
        }
    }

    static IOException malformed(String problem) {
        return new IOException("the reply is not valid protobuf: " + problem);
    }

    /** Skips the value, and returns where it starts. */
    private int delimited() throws IOException {
        expect(DELIMITED);
        return advance(varint());
    }

    private void expect(int wireType) throws IOException {
        if ((tag & 7) != wireType) {
            throw malformed("field " + fieldNumber() + " has the wire type " + (tag & 7));
        }
    }

    private int advance(long length) throws IOException {
        if (length < 0 || length > end - at) {
            throw malformed("a value runs past the end of its message");
        }
        int from = at;
        at += (int) length;
        return from;
    }

    private long varint() throws IOException {
        if (at < end && bytes[at] >= 0) {
            return bytes[at++];
        }
        long value = 0;
        for (int shift = 0; shift < Long.SIZE; shift += 7) {
            byte next = bytes[advance(1)];
            value |= (long) (next & 0x7F) << shift;
            if (next >= 0) {
                return value;
            }
        }
        throw malformed("a number is too long");
    }
}
