package io.plimsoll.analysis.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ForkableMapTest {
    @Test
    void aForkAndItsOriginalChangeIndependently() {
        ForkableMap<String, Integer> original = new ForkableMap<>();
        original.put("a", 1);
        original.put("b", 2);
        ForkableMap<String, Integer> fork = original.fork();

        original.put("a", 3);
        fork.remove("b");
        fork.put("c", 4);

        assertThat(Stream.of("a", "b", "c").map(key -> original.getOrDefault(key, 0)))
                .containsExactly(3, 2, 0);
        assertThat(Stream.of("a", "b", "c").map(key -> fork.getOrDefault(key, 0)))
                .containsExactly(1, 0, 4);
    }
}
