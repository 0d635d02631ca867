package io.plimsoll.service.view;

import io.plimsoll.analysis.pools.PoolKey;
import io.plimsoll.analysis.pools.UsagePeak;
import io.plimsoll.analysis.readiness.Readiness;
import io.plimsoll.analysis.readiness.ReadinessEvaluator;
import io.plimsoll.engine.devices.NodeDevices;
import io.plimsoll.engine.nodelifecycle.EvictionForecast;
import io.plimsoll.engine.nodelifecycle.EvictionPolicy;
import io.plimsoll.engine.nodelifecycle.EvictionTimer;
import io.plimsoll.model.ObjectKey;
import io.plimsoll.model.cluster.Cluster;
import io.plimsoll.model.cluster.Kind;
import io.plimsoll.model.cluster.KubeletDeclarations;
import io.plimsoll.model.cluster.KubeletVersions;
import io.plimsoll.model.cluster.NodeState;
import io.plimsoll.model.node.KnownSettings;
import io.plimsoll.service.cache.Freshness;
import io.plimsoll.service.cache.InputStatus;
import io.plimsoll.service.cache.UnreadableObjects;
import io.plimsoll.service.settings.Settings;
import io.plimsoll.service.tracking.VerdictHistory;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Everything that Plimsoll knows at one moment. It never changes, so the parts of one answer cannot contradict each other.
 *
 * @param evaluator gives verdicts on the nodes of this cluster, at this time
 * @param nodeRevisions by node name; a node whose revision is the same in two views has the same row in the list
 */
public record ClusterView(
        Settings.Source source,
        Cluster cluster,
        Freshness freshness,
        Instant now,
        ReadinessEvaluator evaluator,
        KubeletDeclarations declaredKubelets,
        UnreadableObjects.Listing unreadable,
        VerdictHistory verdicts,
        Map<ObjectKey, EvictionTimer> evictionTimers,
        Map<String, Long> nodeRevisions,
        Map<PoolKey, Map<String, UsagePeak>> usagePeaks) {
    /** Empty while every watch works. */
    public Optional<Long> staleSeconds() {
        return freshness.staleSeconds(now);
    }

    public Readiness readinessOf(NodeState state) {
        Readiness readiness = evaluator.evaluate(state);
        return podsUnknownWarning().map(readiness::withPodsUnknown).orElse(readiness);
    }

    /** Since when the same signals have been failing on a node, as far as the watches could show it. */
    public Instant steadySince(String node) {
        return Stream.of(
                        verdicts.failuresChangedAt().get(node),
                        freshness.of(Kind.Node).since(),
                        freshness.of(Kind.Pod).since())
                .filter(Objects::nonNull)
                .max(Comparator.naturalOrder())
                .orElse(now);
    }

    public @Nullable NodeDevices devicesOf(NodeState state) {
        return NodeDevices.of(state.node(), cluster().catalog(), freshness().unknownKinds());
    }

    /** The warnings also name the pods that are missing from the node's figures. */
    public KnownSettings kubeletSettingsOf(NodeState state) {
        KnownSettings known = declaredKubelets.settingsOf(state);
        List<String> warnings = new ArrayList<>(known.warnings());
        cluster.platform().unknownVersionWarning().ifPresent(warnings::add);
        state.node().kubeletVersion().flatMap(KubeletVersions::unknownWarning).ifPresent(warnings::add);
        podsUnknownWarning().ifPresent(warnings::add);
        unreadable.podsOn(state.name()).forEach(pod -> warnings.add(notCounted(Kind.Pod, pod)));
        return new KnownSettings(known.source(), known.settings(), warnings);
    }

    public EvictionForecast evictionForecast(EvictionPolicy policy) {
        return new EvictionForecast(cluster, policy, evictionTimers, now);
    }

    /** Present if the source has no pods at all, or only those of some namespaces. */
    public Optional<String> podsUnknownWarning() {
        InputStatus pods = freshness.of(Kind.Pod);
        String missing = cluster.pods().isEmpty() ? "No pods are counted: " : "Some pods are not counted: ";
        return pods.state() == InputStatus.State.UNAVAILABLE
                ? Optional.of(missing + pods.reason() + ".")
                : Optional.empty();
    }

    public List<String> unreadableWarnings() {
        return unreadable.firstFew().stream()
                .map(object -> notCounted(object.kind(), object.name()))
                .toList();
    }

    /** Describes what exists in the real cluster but is missing from this view, and a version whose rules are unknown. */
    public List<String> warnings() {
        return Stream.of(
                        cluster.platform().unknownVersionWarning().stream(),
                        podsUnknownWarning().stream(),
                        unreadableWarnings().stream())
                .flatMap(warnings -> warnings)
                .toList();
    }

    private static String notCounted(Kind kind, String name) {
        return kind + " " + name + " cannot be read, and is not counted.";
    }
}
