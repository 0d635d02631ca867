package io.plimsoll.lab;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.plimsoll.manifest.Documents;
import io.plimsoll.manifest.Field;
import io.plimsoll.manifest.Projection;
import io.plimsoll.model.Cluster;
import io.plimsoll.model.Update;
import java.time.Instant;

/** Builds the model for a unit test the way production does: from manifests. */
public final class Yaml {
    public static final Instant NOW = Instant.parse("2026-03-02T09:30:00Z");

    private Yaml() {}

    public static Field field(String yaml) {
        return Documents.single(yaml.getBytes(UTF_8), "test");
    }

    public static Update update(String yaml) {
        Field object = field(yaml);
        return Projection.of(Projection.kindOf(object).orElseThrow(), object);
    }

    public static Cluster cluster(String... objects) {
        Cluster cluster = Cluster.EMPTY;
        for (String object : objects) {
            cluster = update(object).applyTo(cluster, NOW);
        }
        return cluster;
    }
}
