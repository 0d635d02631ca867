package io.plimsoll.model.packed;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/** Appends numbers and text to a growing array. {@link ByteReader} has the opposite of each method. */
final class ByteWriter {
    private byte[] bytes = new byte[128];
    private int size;

    /** Seven bits in each byte, whose top bit says that another follows. */
    ByteWriter unsigned(long number) {
        reserve(10);
        long rest = number;
        while ((rest & ~0x7FL) != 0) {
            bytes[size++] = (byte) (rest | 0x80);
            rest >>>= 7;
        }
        bytes[size++] = (byte) rest;
        return this;
    }

    /** The sign is the lowest bit, so that a small negative number is short too. */
    ByteWriter signed(long number) {
        return unsigned(number << 1 ^ number >> 63);
    }

    void flag(boolean flag) {
        unsigned(flag ? 1 : 0);
    }

    /** The index of a common word. A number past the last index gives the length of the text that follows. */
    void text(String text) {
        int word = CommonWords.indexOf(text);
        if (word >= 0) {
            unsigned(word);
            return;
        }
        byte[] encoded = text.getBytes(UTF_8);
        unsigned((long) CommonWords.ALL.size() + encoded.length);
        reserve(encoded.length);
        System.arraycopy(encoded, 0, bytes, size, encoded.length);
        size += encoded.length;
    }

    byte[] toByteArray() {
        return Arrays.copyOf(bytes, size);
    }

    private void reserve(int more) {
        if (size + more > bytes.length) {
            bytes = Arrays.copyOf(bytes, Math.max(size + more, 2 * bytes.length));
        }
    }
}
