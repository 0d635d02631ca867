package io.plimsoll.cli.output;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class PoolReasonsTest {
    private static final String ONE = "No new node would come. The NodePool a has the taint example.com/a.";

    @Test
    void oneReasonStaysOnItsLine() {
        assertThat(PoolReasons.inLines(ONE)).containsExactly(ONE);
    }

    @Test
    void eachOfSeveralReasonsGetsALine() {
        assertThat(PoolReasons.inLines(ONE + " The NodePool b is full. Lower the request."))
                .containsExactly(
                        "No new node would come.",
                        "        The NodePool a has the taint example.com/a.",
                        "        The NodePool b is full.",
                        "        Lower the request.");
    }
}
