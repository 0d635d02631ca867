package io.plimsoll.manifest.protobuf;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.Arrays;

/** A cursor over the fields of one protobuf message. */
final class Wire {
    static final int VARINT = 0;
    static final int FIXED_64 = 1;
    static final int DELIMITED = 2;
    static final int FIXED_32 = 5;

    private final byte[] bytes;
    private final int end;
    private int at;
    private long tag;

    Wire(byte[] bytes) {
        this(bytes, 0, bytes.length);
    }

    private Wire(byte[] bytes, int start, int end) {
        this.bytes = bytes;
        this.end = end;
        at = start;
    }

    /** Steps to the next field, whose value must then be taken or skipped. */
    boolean next() throws IOException {
        if (isEmpty()) {
            return false;
        }
        tag = varint();
        return true;
    }

    boolean isEmpty() {
        return at == end;
    }

    long fieldNumber() {
        return tag >>> 3;
    }

    long number() throws IOException {
        expect(VARINT);
        return varint();
    }

    String text() throws IOException {
        int start = delimited();
        return new String(bytes, start, at - start, UTF_8);
    }

    byte[] bytes() throws IOException {
        int start = delimited();
        return Arrays.copyOfRange(bytes, start, at);
    }

    Wire message() throws IOException {
        int start = delimited();
        return new Wire(bytes, start, at);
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
        return new IOException("the reply is no valid protobuf: " + problem);
    }

    /** Steps over the value, and returns where it starts. */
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
        int start = at;
        at += (int) length;
        return start;
    }

    private long varint() throws IOException {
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
