package io.plimsoll.decode.object;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.plimsoll.decode.document.Documents;
import io.plimsoll.decode.document.Field;
import io.plimsoll.decode.document.InvalidInputException;
import io.plimsoll.lab.Yaml;
import io.plimsoll.model.ObjectKey;
import io.plimsoll.model.RefusedException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class PodTemplateCacheTest {
    private static final String REPLICA = """
            spec:
              nodeName: %1$s
              affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [
                {matchFields: [{key: metadata.name, operator: In, values: [%2$s]}]}]}}}
              containers: [{name: app, resources: {requests: {cpu: %3$d}}}]
              volumes: [{name: token-%1$s}, {name: data, persistentVolumeClaim: {claimName: data-%2$s}}]
            """;

    @Test
    void aPodIsReadAlikeAfterOneThatDiffersInAnyOneValue() throws IOException {
        List<Field> pods;
        try (InputStream yaml = getClass().getResourceAsStream("/every-pod-field.yaml")) {
            pods = Documents.all(yaml.readAllBytes(), "pods");
        }
        int compared = 0;
        for (Field pod : pods) {
            JsonNode original = pod.asKubectlReadsIt();
            for (JsonNode variant : variantsOf(original)) {
                assertThat(readAfter(original, variant)).isEqualTo(read(variant, new PodTemplateCache()));
                assertThat(readAfter(variant, original)).isEqualTo(read(original, new PodTemplateCache()));
                compared++;
            }
        }
        assertThat(compared).isGreaterThan(500);
    }

    @Test
    void theUsualDifferencesOfReplicasAreToldApart() {
        JsonNode first = spec("a", "a", 1);

        assertThat(kindsOf(new SpecDifference(first, spec("b", "a", 1)))).containsExactly(false, false, false);
        assertThat(kindsOf(new SpecDifference(first, spec("b", "b", 1)))).containsExactly(true, false, false);
        assertThat(kindsOf(new SpecDifference(first, spec("b", "a", 2)))).containsExactly(false, true, false);
    }

    private static JsonNode spec(String node, String target, int cpus) {
        return Yaml.field(REPLICA.formatted(node, target, cpus)).get("spec").content();
    }

    private static List<Boolean> kindsOf(SpecDifference difference) {
        return List.of(difference.inAffinityOrClaims(), difference.inContainerResources(), difference.inAnythingElse());
    }

    private static Object readAfter(JsonNode before, JsonNode pod) {
        PodTemplateCache cache = new PodTemplateCache();
        read(before, cache);
        return read(pod, cache);
    }

    /** The pod, or why it cannot be read. */
    private static Object read(JsonNode content, PodTemplateCache cache) {
        Field pod = Field.root(content, () -> "pod");
        try {
            return PodReader.read(new ObjectKey("default", "pod"), pod, pod.get("status"), cache);
        } catch (InvalidInputException | RefusedException unreadable) {
            return unreadable.getMessage();
        }
    }

    /** Copies in each of which one value is removed or replaced. */
    private static List<JsonNode> variantsOf(JsonNode node) {
        List<JsonNode> variants = new ArrayList<>();
        if (node instanceof ObjectNode object) {
            object.properties().forEach(field -> {
                variants.add(object.deepCopy().without(field.getKey()));
                variantsOf(field.getValue())
                        .forEach(value -> variants.add(object.deepCopy().set(field.getKey(), value)));
            });
        } else if (node instanceof ArrayNode list) {
            for (int index = 0; index < list.size(); index++) {
                for (JsonNode value : variantsOf(list.get(index))) {
                    ArrayNode changed = list.deepCopy();
                    changed.set(index, value);
                    variants.add(changed);
                }
            }
        } else {
            variants.add(
                    node.isNumber()
                            ? IntNode.valueOf(17)
                            : node.isBoolean() ? BooleanNode.valueOf(!node.booleanValue()) : TextNode.valueOf("17"));
        }
        return variants;
    }
}
