package io.plimsoll.decode.schema;

import io.plimsoll.decode.document.Field;
import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;

/** Finds the name that a misspelt one probably means. */
public final class Spelling {
    private static final int MAX_LENGTH = 80;
    private static final int SHORT_NAME = 4;

    private Spelling() {}

    public static Optional<String> closest(String name, Collection<String> known) {
        int allowed = name.length() <= SHORT_NAME ? 1 : 2;
        return known.stream()
                .filter(other -> name.length() <= MAX_LENGTH && Math.abs(other.length() - name.length()) <= allowed)
                .filter(other -> edits(name, other) <= allowed)
                .min(Comparator.<String>comparingInt(other -> edits(name, other))
                        .thenComparing(Comparator.naturalOrder()));
    }

    /** A name from a manifest, in quotes unless it is an ordinary word. */
    static String shown(String name) {
        return name.matches("\\w{1,63}") ? name : Field.quote(name);
    }

    /** The edit distance, ignoring case. Swapping two neighbouring letters is one edit. */
    private static int edits(String first, String second) {
        String from = first.toLowerCase(Locale.ROOT);
        String to = second.toLowerCase(Locale.ROOT);
        int[] above = IntStream.rangeClosed(0, to.length()).toArray();
        int[] twoAbove = above;
        for (int i = 0; i < from.length(); i++) {
            int[] row = new int[above.length];
            row[0] = i + 1;
            for (int j = 0; j < to.length(); j++) {
                int replacing = above[j] + (from.charAt(i) == to.charAt(j) ? 0 : 1);
                row[j + 1] = Math.min(replacing, Math.min(row[j], above[j + 1]) + 1);
                if (i > 0 && j > 0 && from.charAt(i) == to.charAt(j - 1) && from.charAt(i - 1) == to.charAt(j)) {
                    row[j + 1] = Math.min(row[j + 1], twoAbove[j - 1] + 1);
                }
            }
            twoAbove = above;
            above = row;
        }
        return above[to.length()];
    }
}
