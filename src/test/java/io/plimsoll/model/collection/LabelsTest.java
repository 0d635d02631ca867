package io.plimsoll.model.collection;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class LabelsTest {
    private final Labels labels = Labels.packed(new LabelKeys(List.of("app", "tier")), List.of("web", ""));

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
    void packingChangesNoValue() {
        LabelKeys keys = new LabelKeys(List.of("a", "b", "c"));
        List<String> values = List.of("", "ÿ größer 😀", "last");

        assertThat(Labels.packed(keys, values).values()).isEqualTo(values);
        assertThat(Labels.packed(keys, values).equals(Labels.of(keys, values))).isTrue();
        assertThat(Labels.of(keys, values).equals(Labels.packed(keys, values))).isTrue();
    }

    @Test
    void theSameValuesUnderOtherKeysDiffer() {
        assertThat(labels.equals(Labels.packed(new LabelKeys(List.of("app", "zone")), List.of("web", ""))))
                .isFalse();
        assertThat(labels.entrySet().contains(Map.entry("app", ""))).isFalse();
        assertThat(labels.get("zone")).isNull();
    }
}
