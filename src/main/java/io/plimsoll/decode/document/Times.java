package io.plimsoll.decode.document;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;

/** Parses RFC 3339 times. */
final class Times {
    /** How the API server writes them, with a 0 for each digit. The JDK's parser takes far longer for it. */
    private static final String USUAL = "0000-00-00T00:00:00Z";

    private Times() {}

    /** @throws DateTimeException if the text is no such time */
    static Instant parse(String text) {
        if (!isUsual(text)) {
            // YAML libraries that load a time write it back with a space.
            return OffsetDateTime.parse(text.replace(' ', 'T')).toInstant();
        }
        return LocalDateTime.of(
                        number(text, 0, 4),
                        number(text, 5, 7),
                        number(text, 8, 10),
                        number(text, 11, 13),
                        number(text, 14, 16),
                        number(text, 17, 19))
                .toInstant(ZoneOffset.UTC);
    }

    private static boolean isUsual(String text) {
        boolean fits = text.length() == USUAL.length();
        for (int index = 0; fits && index < text.length(); index++) {
            char found = text.charAt(index);
            fits = USUAL.charAt(index) == (found >= '0' && found <= '9' ? '0' : found);
        }
        return fits;
    }

    private static int number(String text, int start, int end) {
        return Integer.parseInt(text, start, end, 10);
    }
}
