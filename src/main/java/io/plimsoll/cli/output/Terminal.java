package io.plimsoll.cli.output;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.Console;
import java.io.PrintWriter;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Standard output and standard error. All text passes through here, so that none can carry an escape code. */
public final class Terminal {
    /** Control characters, and those that change the direction of text. */
    private static final Pattern UNSAFE = Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}\\u202A-\\u202E\\u2066-\\u2069]");

    private static final Pattern STATUS = Pattern.compile(
            "(?<=^|   )(?:(Pass|Ready|Normal)|(Fail|NotReady|FullDisruption|error)|(Unknown|PartialDisruption|warning))(?= |$)");
    private static final String ERASE_LINE = "\r\033[K";

    private final PrintWriter out;
    private final PrintWriter err;
    private final boolean isInteractive;

    public Terminal(PrintWriter out, PrintWriter err, boolean isInteractive) {
        this.out = out;
        this.err = err;
        this.isInteractive = isInteractive;
    }

    public void line(String text) {
        for (String safe : PoolReasons.inLines(safe(text))) {
            out.println(isInteractive ? STATUS.matcher(safe).replaceAll(Terminal::coloured) : safe);
        }
    }

    public void blankLine() {
        out.println();
    }

    /** Prints each text after the label, such as {@code Warning: }. */
    public void each(String label, JsonNode texts) {
        texts.forEach(text -> line(label + (text.isObject() ? text.path("message") : text).asText()));
    }

    /** Unsafe characters can only be inside its strings, where an escape means the same. */
    public void json(String json) {
        json.lines()
                .map(line -> UNSAFE.matcher(line)
                        .replaceAll(found ->
                                "\\\\u%04X".formatted((int) found.group().charAt(0))))
                .forEach(out::println);
    }

    /** For a format that programs read, which must get no colour. */
    public void document(String text) {
        text.lines().map(Terminal::safe).forEach(out::println);
    }

    /** Goes to standard error, so that standard output holds only the answer. */
    public void remark(String text) {
        err.println(safe(text));
        err.flush();
    }

    /** Shows the text while the work runs. */
    public <T> T whileShowing(String progress, Supplier<T> work) {
        Console console = isInteractive ? System.console() : null;
        if (console == null) {
            return work.get();
        }
        // With the cursor at the start, a credential plugin's prompt overwrites the text.
        console.printf("%s\r", safe(progress));
        try {
            return work.get();
        } finally {
            console.printf("%s", ERASE_LINE);
        }
    }

    static String safe(String text) {
        return UNSAFE.matcher(text).replaceAll(" ");
    }

    private static String coloured(MatchResult status) {
        String colour = status.group(1) != null ? "32" : status.group(2) != null ? "31" : "33";
        return "\033[" + colour + "m" + status.group() + "\033[0m";
    }
}
