package io.plimsoll.model.collection;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BloomFilterTest {
    private final List<String> names = images(0, 100);
    private final BloomFilter filter = BloomFilter.of(names).copy();

    @Test
    void hasEachOfItsNames() {
        assertThat(names).allMatch(filter::mayHave);
    }

    @Test
    void takesFewOtherNamesForItsOwn() {
        assertThat(images(100, 10_100).stream().filter(filter::mayHave).count()).isLessThan(400);
        assertThat(names).noneMatch(BloomFilter.of(List.of())::mayHave);
    }

    private static List<String> images(int from, int to) {
        return IntStream.range(from, to)
                .mapToObj(tag -> "example.test/shop:1." + tag)
                .toList();
    }
}
