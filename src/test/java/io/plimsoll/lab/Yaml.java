package io.plimsoll.lab;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.plimsoll.analysis.readiness.ReadinessEvaluator;
import io.plimsoll.analysis.readiness.ReadinessPolicy;
import io.plimsoll.decode.document.Documents;
import io.plimsoll.decode.document.Field;
import io.plimsoll.decode.kubelet.KubeletSetup;
import io.plimsoll.decode.object.ManifestStream;
import io.plimsoll.decode.object.ModelReader;
import io.plimsoll.decode.schema.ServedKinds;
import io.plimsoll.engine.scheduler.RequestLimits;
import io.plimsoll.engine.scheduler.SchedulerProfiles;
import io.plimsoll.engine.scheduler.state.NodeSnapshot;
import io.plimsoll.engine.workloads.Placements;
import io.plimsoll.engine.workloads.Placer;
import io.plimsoll.model.Selector;
import io.plimsoll.model.cluster.Cluster;
import io.plimsoll.model.cluster.Kind;
import io.plimsoll.model.cluster.KubeletDeclarations;
import io.plimsoll.model.cluster.Update;
import io.plimsoll.model.node.KubeletSettings;
import io.plimsoll.model.node.ReadinessRule;
import io.plimsoll.model.node.Taint;
import io.plimsoll.model.workload.Manifests;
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

    public static ReadinessEvaluator evaluator(Cluster cluster, List<ReadinessRule> rules, Instant now) {
        return new ReadinessEvaluator(
                new ReadinessPolicy(10, rules, OUR_TAINT, false), cluster, Set.of(), Map.of(), now);
    }

    public static Field field(String yaml) {
        return Documents.single(yaml.getBytes(UTF_8), "test");
    }

    public static Update update(String yaml) {
        Field object = field(yaml);
        return ModelReader.of(ModelReader.kindOf(object).orElseThrow(), object);
    }

    public static Cluster cluster(String... objects) {
        Cluster cluster = Cluster.EMPTY;
        for (String object : objects) {
            cluster = update(object).applyTo(cluster, NOW);
        }
        return cluster;
    }

    /** As they are read for a snapshot, which has no OpenAPI document. */
    public static Manifests manifests(String yaml) {
        return manifests(yaml.getBytes(UTF_8));
    }

    public static Manifests manifests(byte[] bytes) {
        return ManifestStream.read(
                bytes,
                new ManifestStream.Options(
                        Optional.empty(), "default", ServedKinds.withoutCluster("this is a test"), false));
    }

    /** With the default profile, every kind known, and all that can be asked for but maxReplicas. */
    public static Placements place(Cluster cluster, String manifests) {
        return place(cluster, manifests, Set.of(), false);
    }

    public static Placements place(Cluster cluster, String manifests, Set<Kind> unknown, boolean maxReplicas) {
        return placer(cluster, unknown)
                .place(manifests(manifests), new Placer.Options(true, maxReplicas, false), List.of());
    }

    public static Placer placer(Cluster cluster, Set<Kind> unknown) {
        return new Placer(
                cluster,
                unknown,
                SchedulerProfiles.DEFAULT.on(cluster.platform()),
                KubeletDeclarations.NONE,
                noLimits(),
                NodeSnapshot.NONE);
    }

    /** Declares this KubeletConfiguration for every node. */
    public static KubeletDeclarations kubelets(String config) {
        KubeletSettings settings =
                KubeletSetup.of(field(config), Field.absent("flags")).settings();
        return new KubeletDeclarations(
                List.of(new KubeletDeclarations.Declaration("all", Selector.EVERYTHING, settings, List.of())));
    }

    public static RequestLimits noLimits() {
        return new RequestLimits(() -> false, pods -> {});
    }
}
