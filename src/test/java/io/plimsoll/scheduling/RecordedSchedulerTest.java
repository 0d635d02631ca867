package io.plimsoll.scheduling;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.plimsoll.lab.Decision;
import io.plimsoll.lab.Http;
import io.plimsoll.lab.Yaml;
import io.plimsoll.model.Cluster;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class RecordedSchedulerTest {
    static List<Named<JsonNode>> clusters() throws IOException {
        try (InputStream lines =
                new GZIPInputStream(RecordedSchedulerTest.class.getResourceAsStream("/recorded/scheduler.jsonl.gz"))) {
            return new String(lines.readAllBytes(), UTF_8)
                    .lines()
                    .map(Http::parse)
                    .map(recorded -> Named.of(recorded.get("name").asText(), recorded))
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("clusters")
    void feasibleNodesScoresMessagesAndVictimsAreTheSchedulers(JsonNode recorded) {
        Cluster cluster = Yaml.cluster(recorded.at("/cluster/items")
                .valueStream()
                .map(JsonNode::toString)
                .toArray(String[]::new));

        assertThat(recorded.get("cases")).isNotEmpty();
        for (JsonNode probe : recorded.get("cases")) {
            JsonNode answer = Http.JSON.valueToTree(
                    Yaml.place(cluster, probe.get("pod").toString()).workloads().get(0));
            assertThat(Decision.ofAnswer(answer))
                    .as(probe.at("/pod/metadata/name").asText())
                    .isEqualTo(Decision.ofRecording(probe));
        }
    }
}
