package io.plimsoll.model.packed;

import static java.nio.charset.StandardCharsets.UTF_8;

/** Reads what a {@link ByteWriter} wrote. */
final class ByteReader {
    private final byte[] bytes;
    private int at;

    ByteReader(byte[] bytes) {
        this.bytes = bytes;
    }

    long unsigned() {
        long number = 0;
        for (int shift = 0; ; shift += 7) {
            byte next = bytes[at++];
            number |= (next & 0x7FL) << shift;
            if (next >= 0) {
                return number;
            }
        }
    }

    int count() {
        return (int) unsigned();
    }

    long signed() {
        long number = unsigned();
        return number >>> 1 ^ -(number & 1);
    }

    boolean flag() {
        return unsigned() != 0;
    }

    String text() {
        int number = count();
        if (number < CommonWords.ALL.size()) {
            return CommonWords.ALL.get(number);
        }
        int length = number - CommonWords.ALL.size();
        at += length;
        return new String(bytes, at - length, length, UTF_8);
    }
}
