package io.plimsoll.engine.scheduler.state;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.model.Selector;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SelectorIndexTest {
    private static final List<String> KEYS = List.of("app", "tier", "track");

    @Test
    void itFindsWhatTestingEachSelectorFinds() {
        Random random = new Random(1);
        List<Selector> selectors =
                Stream.generate(() -> selector(random)).limit(200).toList();
        SelectorIndex<Selector> index = new SelectorIndex<>(namespace -> selectors.stream(), selector -> selector);

        for (int pod = 0; pod < 200; pod++) {
            Map<String, String> labels = KEYS.stream()
                    .filter(key -> random.nextInt(4) > 0)
                    .collect(Collectors.toMap(key -> key, key -> value(random)));
            assertThat(index.selecting("shop", labels))
                    .isEqualTo(selectors.stream()
                            .filter(selector -> selector.matches(labels))
                            .toList());
        }
    }

    private static Selector selector(Random random) {
        return new Selector(KEYS.stream()
                .filter(key -> random.nextBoolean())
                .map(key -> new Selector.Requirement(
                        key,
                        List.of(Selector.Operator.values()).get(random.nextInt(2) * random.nextInt(4)),
                        new HashSet<>(List.of(value(random), value(random)))))
                .toList());
    }

    private static String value(Random random) {
        return "v" + random.nextInt(6);
    }
}
