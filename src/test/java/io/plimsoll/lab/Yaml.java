package io.plimsoll.lab;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.plimsoll.manifest.Documents;
import io.plimsoll.manifest.Field;
import io.plimsoll.manifest.ManifestStream;
import io.plimsoll.manifest.Projection;
import io.plimsoll.model.Cluster;
import io.plimsoll.model.Kind;
import io.plimsoll.model.KubeletDeclarations;
import io.plimsoll.model.ReadinessRule;
import io.plimsoll.model.SchedulerProfiles;
import io.plimsoll.model.Taint;
import io.plimsoll.model.Update;
import io.plimsoll.placement.Placements;
import io.plimsoll.placement.Placer;
import io.plimsoll.readiness.Examiner;
import io.plimsoll.readiness.ReadinessPolicy;
import io.plimsoll.scheduling.Budget;
import io.plimsoll.scheduling.board.Survey;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Builds the model for a unit test the way production does: from manifests. */
public final class Yaml {
    public static final Instant NOW = Instant.parse("2026-03-02T09:30:00Z");

    public static final Taint OUR_TAINT = new Taint("plimsoll/not-ready", "", Taint.Effect.NoSchedule, null);

    private Yaml() {}

    public static Examiner examiner(Cluster cluster, List<ReadinessRule> rules, Instant now) {
        return new Examiner(
                new ReadinessPolicy(Duration.ofSeconds(50), 10, rules, OUR_TAINT, false),
                cluster.catalog(),
                Set.of(),
                Map.of(),
                now);
    }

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

    /** With the default profile, every kind known, and all that can be asked for but maxReplicas. */
    public static Placements place(Cluster cluster, String manifests) {
        return place(cluster, manifests, Set.of(), false);
    }

    public static Placements place(Cluster cluster, String manifests, Set<Kind> unknown, boolean maxReplicas) {
        return placer(cluster, unknown)
                .place(
                        ManifestStream.read(manifests.getBytes(UTF_8), Optional.empty()),
                        new Placer.Options(true, maxReplicas),
                        List.of());
    }

    public static Placer placer(Cluster cluster, Set<Kind> unknown) {
        return new Placer(
                cluster, unknown, SchedulerProfiles.DEFAULT, KubeletDeclarations.NONE, noLimits(), Survey.NONE);
    }

    public static Budget noLimits() {
        return new Budget(() -> false, pods -> {});
    }
}
