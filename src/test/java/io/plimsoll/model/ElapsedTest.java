package io.plimsoll.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ElapsedTest {
    @ParameterizedTest
    @CsvSource({"0, 0 s", "600, 600 s", "601, 10 minutes", "7199, 119 minutes", "7200, 2 hours", "2470440, 28 days"})
    void usesAUnitThatAPersonCanRead(long seconds, String words) {
        assertThat(Elapsed.inWords(Duration.ofSeconds(seconds))).isEqualTo(words);
    }
}
