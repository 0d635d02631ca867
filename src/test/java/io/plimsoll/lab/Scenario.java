package io.plimsoll.lab;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.yaml.snakeyaml.LoaderOptions;

/** A small cluster and what to ask of it, from {@code src/test/resources/scenarios}. */
public record Scenario(JsonNode content) {
    private static final Path FOLDER = Path.of("src/test/resources/scenarios");

    public static Scenario named(String name) {
        try {
            return of(Files.readString(FOLDER.resolve(name + ".yaml")));
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** The text may use the anchors of {@code parts.yaml}. */
    public static Scenario of(String yaml) {
        LoaderOptions options = new LoaderOptions();
        options.setMaxAliasesForCollections(1000);
        try {
            Object loaded =
                    new org.yaml.snakeyaml.Yaml(options).load(Files.readString(FOLDER.resolve("parts.yaml")) + yaml);
            return new Scenario(new JsonMapper().valueToTree(loaded));
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    public List<JsonNode> list(String name) {
        return content.path(name).valueStream().toList();
    }

    /** The file for kube-scheduler and for the service. Every feasible node is scored, so that the choice repeats. */
    public Path schedulerConfig(Path kubeconfig) {
        return Child.write(
                Child.folder("scheduler").resolve("config.yaml"), """
                apiVersion: kubescheduler.config.k8s.io/v1
                kind: KubeSchedulerConfiguration
                leaderElection: {leaderElect: false}
                percentageOfNodesToScore: 100
                clientConnection: {kubeconfig: "%s"}
                profiles: %s
                """.formatted(kubeconfig, list("profiles")));
    }
}
