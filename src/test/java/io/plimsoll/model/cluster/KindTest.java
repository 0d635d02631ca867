package io.plimsoll.model.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.plimsoll.lab.Http;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.yaml.snakeyaml.Yaml;

/** The two lists of kinds that cannot be derived from {@link Kind}. */
class KindTest {
    private static final Pattern SNAPSHOT_COMMAND = Pattern.compile("kubectl get ([a-z,]+) -A -o json");

    @ParameterizedTest
    @EnumSource
    void theShippedRoleMayListAndWatchIt(Kind kind) throws IOException {
        List<String> verbs = new ArrayList<>();
        for (Object document : new Yaml().loadAll(Files.readString(Path.of("kubernetes/base/service-account.yaml")))) {
            JsonNode role = Http.JSON.valueToTree(document);
            if (role.get("kind").asText().endsWith("Role")
                    && role.at("/metadata/namespace")
                            .asText()
                            .equals(kind.onlyNamespace().orElse(""))) {
                role.get("rules")
                        .valueStream()
                        .filter(rule -> texts(rule.get("apiGroups"))
                                        .contains(kind.apiVersion().replaceFirst("/?[^/]*$", ""))
                                && texts(rule.get("resources")).contains(kind.plural()))
                        .filter(rule -> texts(rule.path("resourceNames"))
                                .equals(kind.onlyName().stream().toList()))
                        .forEach(rule -> verbs.addAll(texts(rule.get("verbs"))));
            }
        }

        assertThat(verbs).contains("list", "watch");
    }

    /** kubectl fails on a kind that the cluster does not define, so the command leaves the custom ones out. */
    @Test
    void theDocumentedSnapshotCommandSavesEveryBuiltInKind() throws IOException {
        Matcher command = SNAPSHOT_COMMAND.matcher(
                Files.readString(Path.of("docs/sources.md")).replaceAll("\\\\\\R", ""));

        assertThat(command.find()).as("docs/sources.md has the command").isTrue();
        assertThat(List.of(command.group(1).split(",")))
                .containsAll(Stream.of(Kind.values())
                        .filter(kind ->
                                kind.isInEveryCluster() && kind.onlyName().isEmpty())
                        .map(Kind::plural)
                        .toList());
    }

    private static List<String> texts(JsonNode array) {
        return array.valueStream().map(JsonNode::asText).toList();
    }
}
