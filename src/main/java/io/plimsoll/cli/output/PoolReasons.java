package io.plimsoll.cli.output;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** An answer about new nodes gives a reason for each NodePool, and together they are too long for one line. */
final class PoolReasons {
    private static final Pattern REASON = Pattern.compile("(?<=\\. )The NodePool .*?\\.(?: |$)");

    private PoolReasons() {}

    /** The text as it is, unless it has the reasons of several pools. Then each gets an indented line. */
    static List<String> inLines(String text) {
        if (REASON.matcher(text).results().count() < 2) {
            return List.of(text);
        }
        List<String> parts = REASON.matcher(text)
                .replaceAll("\n$0\n")
                .lines()
                .filter(part -> !part.isEmpty())
                .map(String::stripTrailing)
                .toList();
        return Stream.concat(parts.stream().limit(1), parts.stream().skip(1).map(part -> "        " + part))
                .toList();
    }
}
