package io.plimsoll.engine.devices;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.plimsoll.engine.scheduler.NodeVerdict;
import io.plimsoll.engine.workloads.WorkloadPlacement;
import io.plimsoll.lab.Recorded;
import io.plimsoll.lab.Yaml;
import io.plimsoll.model.cluster.Cluster;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class RecordedDevicesTest {
    /** A version in a list of strings, which crashes Kubernetes' CEL, and the function {@code max}. */
    private static final Set<String> OUTSIDE_THE_SUBSET = Set.of("selector-46", "selector-92");

    static Stream<Named<JsonNode>> clusters() {
        return Recorded.named("devices");
    }

    @ParameterizedTest
    @MethodSource("clusters")
    void feasibleNodesAndMessagesAreTheSchedulers(JsonNode recorded) {
        Cluster cluster = Yaml.cluster(recorded.at("/cluster/items")
                .valueStream()
                .map(JsonNode::toString)
                .toArray(String[]::new));

        assertThat(recorded.get("cases")).isNotEmpty();
        for (JsonNode probe : recorded.get("cases")) {
            WorkloadPlacement answer = Yaml.place(
                            cluster, "{\"kind\": \"List\", \"items\": " + probe.get("manifests") + "}")
                    .workloads()
                    .get(0);
            if (OUTSIDE_THE_SUBSET.contains(answer.name())) {
                assertThat(answer.unchecked()).singleElement().asString().startsWith("resourceClaims: the selector");
                continue;
            }
            assertThat(answer.unchecked()).as(answer.name()).isEmpty();
            assertThat(answer.nodes().stream().filter(NodeVerdict::feasible).map(NodeVerdict::name))
                    .as(answer.name())
                    .containsExactlyElementsOf(probe.get("feasible")
                            .valueStream()
                            .map(JsonNode::asText)
                            .toList());
            assertThat(firstSentence(Objects.toString(answer.message(), "")))
                    .as(answer.name())
                    .isEqualTo(firstSentence(probe.path("message").asText()));
        }
    }

    /** Of CEL's errors, only that for a missing key is worded as in Kubernetes. Which node fails first is chance. */
    private static String firstSentence(String message) {
        return message.replaceFirst(
                        "( still not schedulable| no new claims|(?<=CEL runtime error:)(?! no such key)).*", "")
                .replaceFirst("cannot add device \\S+", "cannot add device");
    }
}
