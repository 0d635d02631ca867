package io.plimsoll.service.source;

import io.plimsoll.decode.digest.SavedDigests;
import io.plimsoll.decode.document.Documents;
import io.plimsoll.decode.document.Field;
import io.plimsoll.decode.document.InvalidInputException;
import io.plimsoll.decode.document.SnapshotListener;
import io.plimsoll.decode.object.EventReader;
import io.plimsoll.decode.object.ModelReader;
import io.plimsoll.decode.object.PodCollector;
import io.plimsoll.model.cluster.Cluster;
import io.plimsoll.model.cluster.Event;
import io.plimsoll.model.cluster.Kind;
import io.plimsoll.model.cluster.Platform;
import io.plimsoll.model.cluster.PlatformDetector;
import io.plimsoll.model.cluster.PlatformSettings;
import io.plimsoll.model.device.ResourceClaim;
import io.plimsoll.model.device.ResourceClaimTemplate;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.policy.LimitRange;
import io.plimsoll.model.policy.ResourceQuota;
import io.plimsoll.model.policy.RuntimeClass;
import io.plimsoll.model.storage.PersistentVolume;
import io.plimsoll.model.storage.PersistentVolumeClaim;
import io.plimsoll.model.storage.StorageClass;
import io.plimsoll.model.workload.HorizontalPodAutoscaler;
import io.plimsoll.model.workload.PodDisruptionBudget;
import io.plimsoll.model.workload.Service;
import java.io.IOException;
import java.io.InputStream;
import java.text.Normalizer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Builds a {@link Snapshot} from one or more files. */
final class SnapshotLoader implements SnapshotListener {
    private static final Pattern NOT_A_LETTER = Pattern.compile("[^A-Za-z0-9]");

    private final List<Event.About> events = new ArrayList<>();
    private final ClusterInfoDump dump = new ClusterInfoDump();
    private final PodCollector pods = new PodCollector();
    private Cluster cluster = Cluster.EMPTY;
    private Instant newest = Instant.EPOCH;
    private @Nullable SnapshotHeader header;
    private long documents;
    private long objects;

    void read(InputStream file) throws IOException {
        documents += Documents.forEachObject(file, this);
    }

    ClusterInfoDump dump() {
        return dump;
    }

    /** {@code what} is what an error message calls the input. */
    Snapshot finish(String what, PlatformSettings settings) {
        cluster = cluster.withPods(pods.take());
        if (documents == 0) {
            throw new InvalidInputException("the " + what + " is empty");
        }
        if (header == null
                && objects > 0
                && cluster.nodes().isEmpty()
                && cluster.pods().isEmpty()) {
            throw new InvalidInputException("the " + what + " contains no Node and no Pod");
        }
        Map<Kind, String> unknownKinds = new EnumMap<>(Kind.class);
        for (Kind kind : Kind.values()) {
            whyUnknown(kind).ifPresent(reason -> unknownKinds.put(kind, reason));
        }
        return new Snapshot(
                Snapshot.withHeartbeatsJudged(cluster.withPlatform(platform(settings))),
                events,
                header == null ? newest : header.savedAt(),
                unknownKinds,
                unknownEvents(),
                header == null ? List.of() : header.unreadable());
    }

    private Platform platform(PlatformSettings settings) {
        PlatformDetector detector = new PlatformDetector(settings);
        cluster.nodes().values().forEach(node -> detector.nodeChanged(null, node));
        Optional.ofNullable(header).map(SnapshotHeader::serverVersion).ifPresent(detector::serverVersionIs);
        return detector.platform();
    }

    @Override
    public void endOfList(String kind) {
        dump.endOfList(kind);
    }

    @Override
    public void containerLog() {
        dump.containerLog();
    }

    @Override
    public void object(Field object) {
        if (SnapshotHeader.is(object)) {
            if (header != null) {
                throw object.invalid("starts a second snapshot. Plimsoll reads only one at a time");
            }
            header = SnapshotHeader.read(object);
            return;
        }
        objects++;
        dump.object(object);
        Optional<Kind> known = ModelReader.kindOf(object);
        if (known.isEmpty()) {
            refuseMisspeltKind(object);
        }
        known.ifPresent(kind -> {
            SavedDigests.restore(object);
            if (kind == Kind.Pod) {
                pods.add(ModelReader.keyOf(kind, object), object);
            } else {
                cluster = ModelReader.of(kind, object).applyTo(cluster, Instant.EPOCH);
            }
            Field status = object.get("status");
            recordTime(object.get("metadata").get("creationTimestamp").timeOrNull());
            recordTime(object.get("spec").get("renewTime").timeOrNull());
            recordTime(status.get("startTime").timeOrNull());
            for (Field condition : status.get("conditions").elements()) {
                recordTime(condition.get("lastHeartbeatTime").timeOrNull());
                recordTime(condition.get("lastTransitionTime").timeOrNull());
            }
            containerTimes(status).forEach(time -> recordTime(time.timeOrNull()));
        });
        if (EventReader.isEvent(object)) {
            Event.About about = EventReader.read(object);
            recordTime(about.event().lastAt());
            if (Snapshot.KINDS_WITH_EVENTS.contains(about.kind())) {
                events.add(about);
            }
        }
    }

    /** Other kinds are skipped, so "kind: node" would silently lose a node. */
    private static void refuseMisspeltKind(Field object) {
        Field written = object.get("kind");
        String letters = NOT_A_LETTER
                .matcher(Normalizer.normalize(written.text(), Normalizer.Form.NFKC))
                .replaceAll("");
        for (Kind kind : Kind.values()) {
            if (kind.name().equalsIgnoreCase(letters)
                    && !kind.name().equals(written.text())
                    && kind.apiVersion().equals(object.get("apiVersion").textOr(kind.apiVersion()))) {
                throw written.invalid("must be written " + kind + ", not " + written.describe());
            }
        }
    }

    private Map<Kind, String> unknownEvents() {
        if (header != null) {
            return header.whyUnknown(SnapshotHeader.EVENTS)
                    .map(reason -> ofPodsAndNodes("Events cannot be listed (" + reason + ")"))
                    .orElse(Map.of());
        }
        if (dump.isRecognized() && dump.hasEvents()) {
            return dump.hasNamespaces(EventSource.NODE_NAMESPACES)
                    ? Map.of()
                    : Map.of(Kind.Node, "the dump may lack the Events in default or kube-system");
        }
        return events.isEmpty() ? ofPodsAndNodes("the snapshot contains no Events") : Map.of();
    }

    private static Map<Kind, String> ofPodsAndNodes(String reason) {
        return Map.of(Kind.Pod, reason, Kind.Node, reason);
    }

    private Optional<String> whyUnknown(Kind kind) {
        if (header != null) {
            return header.whyUnknown(kind.plural());
        }
        if (dump.isRecognized()) {
            return dump.whyUnknown(kind, kind.countIn(cluster) > 0);
        }
        return isInKubectlOutput(kind)
                ? Optional.empty()
                : Optional.of("the snapshot contains no objects of this kind");
    }

    /**
     * Whether the output of {@code kubectl get} has all objects of a kind. A file does not show whether a kind had no objects or was not saved,
     * so a kind without objects counts as unknown. The exceptions are part of snapshot format 1. Do not add to them:
     * older files do not contain kinds that were added later.
     */
    private boolean isInKubectlOutput(Kind kind) {
        return kind.countIn(cluster) > 0
                || switch (kind) {
                    case LimitRange,
                            ResourceQuota,
                            CSINode,
                            CSIDriver,
                            PodDisruptionBudget,
                            Service,
                            Deployment,
                            ReplicaSet,
                            StatefulSet,
                            HorizontalPodAutoscaler,
                            NodeReadinessRule -> true;
                    // Every cluster has PriorityClasses, so a file with them was saved by the documented command.
                    case PersistentVolumeClaim, PersistentVolume, StorageClass, RuntimeClass ->
                        Kind.PriorityClass.countIn(cluster) > 0;
                    // A file with devices was saved for them, unless its pods prove that such objects exist.
                    case ResourceClaim ->
                        hasDevices()
                                && noPodHas(pod -> pod.nodeName() != null
                                        && !pod.isFinished()
                                        && pod.constraints().claimsDevices());
                    case ResourceClaimTemplate ->
                        hasDevices()
                                && noPodHas(pod ->
                                        !pod.status().report().generatedClaims().isEmpty());
                    default -> false;
                };
    }

    private boolean hasDevices() {
        return Kind.ResourceSlice.countIn(cluster) > 0;
    }

    private boolean noPodHas(Predicate<Pod> property) {
        return cluster.pods().values().stream().noneMatch(property);
    }

    private static Stream<Field> containerTimes(Field status) {
        return Stream.of("initContainerStatuses", "containerStatuses")
                .flatMap(list -> status.get(list).elements().stream())
                .flatMap(container -> Stream.of(container.get("state"), container.get("lastState")))
                .flatMap(state -> Stream.of(
                        state.get("running").get("startedAt"),
                        state.get("terminated").get("finishedAt")));
    }

    private void recordTime(@Nullable Instant time) {
        if (time != null && time.isAfter(newest)) {
            newest = time;
        }
    }
}
