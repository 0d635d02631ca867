package io.plimsoll.decode.document;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.management.ThreadMXBean;
import io.plimsoll.lab.Yaml;
import java.io.StringReader;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.parser.Parser;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.StreamReader;

class YamlLookAheadTest {
    private static final List<String> VALUES =
            List.of("%s", "'%s'", "\"%s\\n\"", "|\n  %s", ">\n  %s\n\n  b", "[%s, b]", "b # %s", "'%s", "%s: b");
    private static final List<String> LINE_ENDS = List.of("\n", "\r\n", "\r", "\u0085", "\n\n");

    /** The time went into copies, so the bytes that are allocated show it without a clock. They were 2,000 times the text. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "a: %s",
                "a: '%s'",
                "a: \"%s\"",
                "a: |-\n  %s",
                "a: >-\n  %s",
                "a: b # %s",
                "# %s\na: b",
                "{a: %s}",
                "a: &%s b"
            })
    void aLongLineIsNotCopiedAgainAndAgain(String form) {
        String word = "x".repeat(1 << 20);
        String text = form.formatted(word);
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long before = threads.getCurrentThreadAllocatedBytes();

        String value = Yaml.field(text).get("a").text();

        assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(100L * word.length());
        assertThat(value.equals(form.contains("b") ? "b" : word)).isTrue();
    }

    @Test
    void theParserSeesTheSameAsWithItsOwnReader() {
        Random random = new Random(1);
        for (int run = 0; run < 200; run++) {
            StringBuilder text = new StringBuilder();
            for (int key = 0; key < 4; key++) {
                String word = "x".repeat(1 + random.nextInt(3000));
                text.append("k" + key + ": "
                        + VALUES.get(random.nextInt(VALUES.size())).formatted(word + "é"));
                text.append(LINE_ENDS.get(random.nextInt(LINE_ENDS.size())));
            }
            assertThat(events(new YamlLookAhead(new StringReader(text.toString()))))
                    .isEqualTo(events(new StreamReader(text.toString())));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "x"})
    void aSurrogatePairMayStraddleTwoReads(String shift) {
        String word = shift + "💥".repeat(3000);

        assertThat(Yaml.field("a: " + word).get("a").text()).isEqualTo(word);
    }

    @Test
    void aCharacterThatYamlForbidsIsRefused() {
        assertThatThrownBy(() -> Yaml.field("a: \u007f")).hasMessageContaining("special characters");
    }

    private static List<String> events(StreamReader reader) {
        Parser parser = new ParserImpl(reader, new LoaderOptions());
        List<String> events = new ArrayList<>();
        try {
            while (!parser.checkEvent(Event.ID.StreamEnd)) {
                Event event = parser.getEvent();
                events.add(event + place(event.getStartMark()) + place(event.getEndMark()));
            }
        } catch (MarkedYAMLException malformed) {
            events.add(malformed.getProblem() + place(malformed.getProblemMark()));
        }
        return events;
    }

    private static String place(Mark mark) {
        return " " + mark.getLine() + ":" + mark.getColumn();
    }
}
