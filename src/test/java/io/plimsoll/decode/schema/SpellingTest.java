package io.plimsoll.decode.schema;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SpellingTest {
    @ParameterizedTest
    @CsvSource({"shpo, shop", "hsop, shop", "shp, shop", "hspo,", "ml,"})
    void aShortNameMayBeOneEditOrOneSwapAway(String typed, String meant) {
        assertThat(Spelling.closest(typed, List.of("shop", "default")).orElse(null))
                .isEqualTo(meant);
    }
}
