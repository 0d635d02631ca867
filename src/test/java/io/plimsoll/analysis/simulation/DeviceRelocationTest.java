package io.plimsoll.analysis.simulation;

import static io.plimsoll.lab.Devices.CLASS;
import static io.plimsoll.lab.Devices.OWN_CLAIM;
import static io.plimsoll.lab.Devices.SHARED_CLAIM;
import static io.plimsoll.lab.Devices.asking;
import static io.plimsoll.lab.Devices.heldBy;
import static io.plimsoll.lab.Devices.heldOverTheNetwork;
import static io.plimsoll.lab.Devices.sharedOn;
import static io.plimsoll.lab.Devices.slice;
import static io.plimsoll.lab.Devices.template;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DeviceRelocationTest {
    private final SmallCluster cluster = new SmallCluster()
            .nodes("a1", "b1", "c1")
            .add(CLASS)
            .add(template(asking("")))
            .add(slice("a1", 2));

    @Test
    void eachReplacementNeedsAFreeDeviceAndANewNodeHasThoseOfItsModel() {
        cluster.add(slice("b1", 1))
                .pod("train-1", "a1", "ReplicaSet", "1", OWN_CLAIM)
                .add(heldBy("train-1", "a1", 0))
                .pod("train-2", "a1", "ReplicaSet", "1", OWN_CLAIM)
                .add(heldBy("train-2", "a1", 1));

        Simulation drained = cluster.simulate("drainNodes: [a1]");

        assertThat(drained.stranded())
                .singleElement()
                .satisfies(pod -> assertThat(pod.reason()).contains("2 cannot allocate all claims"));
        assertThat(drained.unchecked()).isEmpty();
        assertThat(cluster.simulate("drainNodes: [a1], addNodes: [{like: a1, count: 1}]")
                        .stranded())
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        drainNodes: [a1]                    | 0
        loseNodes: [a1], nodesDeleted: true | 0
        loseNodes: [a1]                     | 2
        """)
    void aSharedClaimMovesOnlyOnceAllItsPodsAreGone(String change, int stranded) {
        cluster.add(slice("b1", 1))
                .add(sharedOn("a1", "train-1", "train-2"))
                .pod("train-1", "a1", "ReplicaSet", "1", SHARED_CLAIM)
                .pod("train-2", "a1", "ReplicaSet", "1", SHARED_CLAIM);

        assertThat(cluster.simulate(change).stranded()).hasSize(stranded);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        drainNodes: [a1]                    | 0
        loseNodes: [a1], nodesDeleted: true | 0
        loseNodes: [a1]                     | 1
        """)
    void aNetworkDeviceIsFreeOnceItsPodIsGone(String change, int stranded) {
        cluster.add(slice("fabric", "allNodes: true", 1, ""))
                .pod("train-1", "a1", "ReplicaSet", "1", OWN_CLAIM)
                .add(heldOverTheNetwork("train-1", "fabric"));

        assertThat(cluster.simulate(change).stranded()).hasSize(stranded);
    }
}
