package io.plimsoll.model.collection;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class LabelsTest {
    private final Labels labels = new Labels(Labels.Keys.of(List.of("app", "tier")), List.of("web", ""));

    @Test
    void equalsAnyOtherMapWithTheSameEntries() {
        Map<String, String> plain = Map.of("app", "web", "tier", "");

        assertThat(labels.equals(plain)).isTrue();
        assertThat(plain.equals(labels)).isTrue();
        assertThat(labels.hashCode()).isEqualTo(plain.hashCode());
        assertThat(labels.entrySet().containsAll(plain.entrySet())).isTrue();
        assertThat(labels.keySet()).isEqualTo(plain.keySet());
    }

    @Test
    void theSameValuesUnderOtherKeysDiffer() {
        assertThat(labels.equals(new Labels(Labels.Keys.of(List.of("app", "zone")), List.of("web", ""))))
                .isFalse();
        assertThat(labels.entrySet().contains(Map.entry("app", ""))).isFalse();
        assertThat(labels.get("zone")).isNull();
    }
}
