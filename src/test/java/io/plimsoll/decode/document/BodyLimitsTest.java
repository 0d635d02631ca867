package io.plimsoll.decode.document;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class BodyLimitsTest {
    private static String list(int entries) {
        return "[" + "1,".repeat(entries - 1) + "1]";
    }

    private static String keys(int entries) {
        return IntStream.range(0, entries).mapToObj("\"k%d\": 1"::formatted).collect(joining(","));
    }

    private static int read(String body) {
        return Documents.forEachObjectIn(body.getBytes(UTF_8), object -> {});
    }

    static Stream<Arguments> pastALimit() {
        String anchored = "---\nkind: A\na: &a " + list(1000) + "\nb: [";
        return Stream.of(
                // What follows the entry that is too many is malformed, so it cannot have been read.
                arguments(
                        "{\"kind\": \"A\", \"tolerations\": [" + "1,".repeat(10_002),
                        "\"tolerations\" has more than 10000 entries"),
                arguments(
                        "kind: A\ntolerations:\n" + "- a\n".repeat(20_000) + "]",
                        "line 10003: \"tolerations\" has more"),
                arguments("{\"kind\": \"A\", \"data\": {" + keys(10_001) + "}}", "\"data\" has more"),
                arguments("kind: A\ndata: {" + keys(10_001) + "}", "\"data\" has more"),
                arguments("{" + keys(10_001) + "}", "a list or map has more"),
                arguments("kind: A\na: [{b: 1}, " + list(10_001) + "]", "a list or map has more"),
                arguments(
                        "{\"kind\": \"A\", \"a\": [" + (list(10_000) + ",").repeat(10) + "1]}",
                        "an object has more than 100000 values"),
                arguments(anchored + "*a, ".repeat(100) + "]", "more than 100000 values, with its aliases expanded"),
                arguments((anchored + "*a, ".repeat(50) + "]\n").repeat(20), "the body has more than 1000000 values"),
                arguments("{\"kind\": \"A\"}\n".repeat(10_001), "more than 10000 objects"),
                arguments("[" + "{\"kind\": \"A\"},".repeat(10_001) + "{}]", "more than 10000 objects"));
    }

    @ParameterizedTest(name = "{1}")
    @MethodSource("pastALimit")
    void aBodyPastALimitIsRefusedWhileItIsRead(String body, String message) {
        assertThatThrownBy(() -> read(body))
                .isInstanceOf(InputTooLargeException.class)
                .hasMessageContaining(message);
    }

    @Test
    void aBodyAtTheLimitsIsRead() {
        assertThat(read("{\"kind\": \"A\", \"a\": " + list(10_000) + ", \"b\": {" + keys(10_000) + "}}"))
                .isOne();
        assertThat(read("{\"kind\": \"A\"}\n".repeat(10_000))).isEqualTo(10_000);
    }

    @Test
    void anAnchorKeepsOnlyItsOwnValuesCounted() {
        assertThat(read(("---\nkind: A\na: " + list(1000) + "\nb: &b {c: d}\ne: *b\n").repeat(120)))
                .isEqualTo(120);
    }

    @Test
    void aFileInAFieldSharesTheLimitsOfItsBodyButOtherFilesDoNot() {
        Field body = Documents.body(("pod: 'a: " + list(10_001) + "'").getBytes(UTF_8), ReadingBudget.UNLIMITED);

        assertThatThrownBy(() -> Documents.embeddedIn(body.get("pod"))).isInstanceOf(InputTooLargeException.class);
        assertThat(Documents.single(list(10_001).getBytes(UTF_8), "a reply").elements())
                .hasSize(10_001);
    }

    @Test
    void onlyTheLargestTreeIsChargedForReading() {
        String object = "{\"kind\": \"A\", \"a\": " + list(5000) + "}\n";

        assertThat(chargedForReading(object.repeat(20)))
                .isBetween(chargedForReading(object), 2 * chargedForReading(object))
                .isPositive();
    }

    private static long chargedForReading(String body) {
        AtomicLong charged = new AtomicLong();
        Documents.forEachObjectIn(
                body.getBytes(UTF_8),
                (whileReading, later) -> charged.addAndGet(whileReading),
                object -> {},
                line -> {});
        return charged.get();
    }
}
