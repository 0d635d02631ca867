package io.plimsoll.engine.nodelifecycle;

import static io.plimsoll.lab.Yaml.NOW;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.plimsoll.lab.Recorded;
import io.plimsoll.lab.Yaml;
import io.plimsoll.model.ObjectKey;
import io.plimsoll.model.cluster.Cluster;
import io.plimsoll.model.pod.Pod;
import java.time.Instant;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Compares the forecast of force deletions with what kube-controller-manager did. */
class RecordedDeadNodesTest {

    static Stream<Named<JsonNode>> pods() {
        // The API server itself removes a finished pod as soon as it is evicted.
        return Recorded.named("dead-nodes")
                .filter(pod -> !pod.getName().matches("(out-of-service|not-ready).*finished"));
    }

    @ParameterizedTest
    @MethodSource("pods")
    void aPodIsForceDeletedWhenTheRealControllerDidSo(JsonNode recorded) {
        Cluster cluster = Yaml.cluster(
                "{kind: Node, metadata: {name: other}}",
                recorded.get("pod").toString(),
                recorded.has("node") ? recorded.get("node").toString() : "{kind: Node, metadata: {name: other}}");
        Pod pod = cluster.pods().get(new ObjectKey("default", "p"));
        JsonNode seen = recorded.get("seconds");
        // The collector is asked at the moment at which the pod was seen to be terminating.
        Instant asked = NOW.plusSeconds(seen.path("terminating").asLong());
        Cluster then = seen.has("terminating") ? cluster.withPod(pod.deletedAt(asked)) : cluster;

        Optional<ForceDeletion> forecast =
                new PodGarbageCollector(then, asked).deletions().findFirst();

        JsonNode deleted = seen.has("removed") ? seen.get("removed") : seen.get("forceDeleted");
        assertThat(forecast.isPresent()).isEqualTo(deleted != null);
        forecast.ifPresent(deletion -> {
            assertThat(NOW.plusSeconds(deleted.asLong())).isBetween(deletion.notBefore(), deletion.expectedBy());
            assertThat(deletion.reason().contains("finalizer")).isEqualTo(!seen.has("removed"));
        });
    }
}
