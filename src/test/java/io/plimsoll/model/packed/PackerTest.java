package io.plimsoll.model.packed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PackerTest {
    private record Part(
            String text,
            Long number,
            Boolean flag,
            BigDecimal decimal,
            Instant time,
            Duration duration,
            DayOfWeek day) {}

    private record Whole(
            int count,
            long total,
            boolean flag,
            Part part,
            List<Part> parts,
            Set<String> set,
            Map<String, Integer> map) {}

    private static final Packer<Whole> PACKER = new Packer<>(Whole.class);

    private final Random random = new Random(1);

    @Test
    void unpacksWhatWasPacked() {
        List<Whole> values = Stream.generate(this::whole).limit(2000).toList();
        List<Packed<Whole>> packed = values.stream().map(PACKER::pack).toList();

        assertThat(packed.stream().map(Packed::unpack).toList()).isEqualTo(values);
        assertThat(Set.copyOf(packed)).hasSameSizeAs(Set.copyOf(values));
    }

    @Test
    void theOrderOfASetOrAMapDoesNotCount() {
        assertThat(PACKER.pack(inOrder("a", "b"))).isEqualTo(PACKER.pack(inOrder("b", "a")));
    }

    @Test
    void recordsOfDifferentTypesDifferEvenIfTheirBytesAreEqual() {
        record Width(int pixels) {}
        record Height(int pixels) {}
        Packed<Width> width = new Packer<>(Width.class).pack(new Width(1));
        Packed<Height> height = new Packer<>(Height.class).pack(new Height(1));

        assertThat(width.unpack()).isEqualTo(new Width(1));
        assertThat(height.unpack()).isEqualTo(new Height(1));
    }

    @Test
    void refusesATypeBeforeAnyValueIsPacked() {
        record Unsupported(List<Thread> threads) {}

        assertThatThrownBy(() -> new Packer<>(Unsupported.class)).hasMessageContaining("java.lang.Thread");
    }

    private static Whole inOrder(String... keys) {
        Map<String, Integer> map = new LinkedHashMap<>();
        Stream.of(keys).forEach(key -> map.put(key, 1));
        return new Whole(0, 0, false, null, List.of(), new LinkedHashSet<>(List.of(keys)), map);
    }

    private Whole whole() {
        return new Whole(
                anyOf(0, -1, Integer.MIN_VALUE, Integer.MAX_VALUE, random.nextInt()),
                anyOf(0L, 63L, 64L, Long.MIN_VALUE, Long.MAX_VALUE, random.nextLong()),
                random.nextBoolean(),
                anyOf(null, part()),
                Stream.generate(this::part).limit(random.nextInt(4)).toList(),
                anyOf(null, Set.of(), Set.of("", "cpu", "other")),
                anyOf(Map.of(), Map.of("a", 1, "memory", -2)));
    }

    private Part part() {
        return new Part(
                anyOf(null, "", "pod-template-hash", "größer 😀", "x".repeat(random.nextInt(400))),
                anyOf(null, 0L, random.nextLong()),
                anyOf(null, true, false),
                anyOf(
                        null,
                        new BigDecimal("0.250"),
                        new BigDecimal("1E+3"),
                        new BigDecimal(new BigInteger(random.nextInt(90), random).negate(), random.nextInt(10))),
                anyOf(null, Instant.MIN, Instant.MAX, Instant.EPOCH),
                anyOf(null, ChronoUnit.FOREVER.getDuration(), Duration.ofMillis(-1500)),
                anyOf(null, DayOfWeek.MONDAY, DayOfWeek.SUNDAY));
    }

    @SafeVarargs
    private <T> T anyOf(T... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
