package io.plimsoll.model.collection;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** An immutable Bloom filter of 128 bytes. With 100 names in it, about 3% of other names are false positives. */
public final class BloomFilter {
    private static final int WORDS = 16;

    private final long[] words;

    private BloomFilter(long[] words) {
        this.words = words;
    }

    public static BloomFilter of(Iterable<String> names) {
        long[] words = new long[WORDS];
        for (String name : names) {
            long hash = hashOf(name);
            words[wordOf(hash)] |= bitsOf(hash);
        }
        return new BloomFilter(words);
    }

    public BloomFilter copy() {
        return new BloomFilter(words.clone());
    }

    public boolean mayHave(String name) {
        long hash = hashOf(name);
        long bits = bitsOf(hash);
        return (words[wordOf(hash)] & bits) == bits;
    }

    private static long hashOf(String name) {
        return (name.hashCode() * 0x9E3779B97F4A7C15L) >>> Integer.SIZE;
    }

    private static int wordOf(long hash) {
        return (int) (hash >>> 28);
    }

    /** All three bits are in one word, so a look-up reads only that word. Java takes each shift distance modulo 64. */
    private static long bitsOf(long hash) {
        return (1L << hash) | (1L << (hash >>> 6)) | (1L << (hash >>> 12));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof BloomFilter that && Arrays.equals(words, that.words);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(words);
    }
}
