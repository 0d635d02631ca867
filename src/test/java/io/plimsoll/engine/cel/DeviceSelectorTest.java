package io.plimsoll.engine.cel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.plimsoll.model.device.Device;
import io.plimsoll.model.device.DeviceId;
import io.plimsoll.model.device.NodeReach;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The limits. What expressions mean is in {@code RecordedDevicesTest}. */
class DeviceSelectorTest {
    private static final Device DEVICE =
            new Device(new DeviceId("gpu.test", "a", "gpu-0"), Map.of(), Map.of(), NodeReach.ALL, Set.of());

    static Stream<String> outsideTheSubsetOrTooCostly() {
        return Stream.of(
                "",
                "device.",
                "'open",
                "1u == 1u",
                "null == 1",
                "b'a' == b'a'",
                "99999999999999999999 > 1",
                "has(1)",
                "other.driver == ''",
                "(".repeat(5000) + "true" + ")".repeat(5000),
                "!".repeat(10_000) + "true",
                "1" + "+1".repeat(5000) + " > 0",
                "device" + ".a".repeat(5000),
                "true" + " ".repeat(11_000),
                "[1,2,3,4,5,6,7,8,9].all(n, ".repeat(9) + "true" + ")".repeat(9),
                "cel.bind(s, 'aaaaaaaa', " + "cel.bind(s, s+s+s+s+s+s, ".repeat(14) + "s == ''" + ")".repeat(15),
                "cel.bind(s, [1], " + "cel.bind(s, [s,s,s,s,s,s,s,s], ".repeat(14) + "s == s" + ")".repeat(15),
                "'" + "a".repeat(60) + "'.matches('^(.*a.*a.*a)+.*.*.*.*b')",
                "''.matches('" + "(|)".repeat(60) + "b')",
                "'a'.matches('(?=a)a')");
    }

    @ParameterizedTest
    @MethodSource
    void outsideTheSubsetOrTooCostly(String expression) {
        assertThatThrownBy(() -> DeviceSelector.parse(expression).matches(DEVICE, new CostBudget()))
                .isInstanceOf(NotEvaluatedException.class);
    }

    @Test
    void aLongListOfAlternativesIsNotTooDeep() {
        assertThat(DeviceSelector.parse("device.driver == 'x' || ".repeat(400) + "true")
                        .matches(DEVICE, new CostBudget()))
                .isTrue();
    }
}
