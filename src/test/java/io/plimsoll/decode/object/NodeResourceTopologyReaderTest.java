package io.plimsoll.decode.object;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.plimsoll.lab.Yaml;
import io.plimsoll.model.node.NodeResourceTopology;
import io.plimsoll.model.node.NodeResourceTopology.NumaZone;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NodeResourceTopologyReaderTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            topologyPolicies: [SingleNUMANodePodLevel]   | single-numa-node | pod
            topologyPolicies: [RestrictedContainerLevel] | restricted       | container
            topologyPolicies: [BestEffort]               | best-effort      | container
            topologyPolicies: [RestrictedPodLevel], attributes: [{name: topologyManagerPolicy, value: none}] | none | pod
            topologyPolicies: []                         |                  |
            """)
    void attributesOverrideTheOlderField(String fields, @Nullable String policy, @Nullable String scope) {
        assertThat(read(fields)).isEqualTo(new NodeResourceTopology(policy, scope, List.of()));
    }

    @Test
    void onlyNumaNodesAreKeptInTheOrderOfTheirIds() {
        NodeResourceTopology topology = read("""
                zones: [{name: node-10, type: Node, costs: [{name: node-10, value: 10}, {name: node-9, value: 21}]},
                        {name: socket-0, type: Socket}, {name: node-9, type: Node}]""");

        assertThat(topology.zones()).extracting(NumaZone::name).containsExactly("node-9", "node-10");
        assertThat(topology.zones().get(1).distances()).containsExactly(21, 10);
    }

    @Test
    void aMissingAmountAndTooManyZonesAreNamed() {
        assertThatThrownBy(() -> read(
                        "zones: [{name: node-0, type: Node, resources: [{name: cpu, capacity: 4, allocatable: 4}]}]"))
                .hasMessageContaining("zones[0].resources[0].available is missing");
        assertThatThrownBy(() -> read("zones: [" + "{name: node-0, type: Node},".repeat(65) + "]"))
                .hasMessageContaining("at most 64");
    }

    private static NodeResourceTopology read(String fields) {
        return NodeResourceTopologyReader.read(Yaml.field("{" + fields + "}"));
    }
}
