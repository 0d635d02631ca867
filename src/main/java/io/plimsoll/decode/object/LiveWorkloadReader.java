package io.plimsoll.decode.object;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.plimsoll.decode.digest.SpecDigests;
import io.plimsoll.decode.document.Field;
import io.plimsoll.decode.document.InvalidInputException;
import io.plimsoll.engine.workloads.Rollout;
import io.plimsoll.model.ObjectKey;
import io.plimsoll.model.RefusedException;
import io.plimsoll.model.Selector;
import io.plimsoll.model.cluster.Kind;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.workload.DaemonSet;
import io.plimsoll.model.workload.Job;
import io.plimsoll.model.workload.ReplicatedWorkload;
import io.plimsoll.model.workload.StoredSpec;
import io.plimsoll.model.workload.Workload;
import io.plimsoll.model.workload.WorkloadKind;
import java.time.Instant;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the workloads that are in the cluster. Of a pod template it keeps a digest, and none of the values. */
final class LiveWorkloadReader {
    private static final int DEFAULT_BACKOFF_LIMIT = 6;

    /** A snapshot has this in place of the last-applied manifest. */
    private static final String PAUSED_BY_MANIFEST = "plimsollPausedByManifest";

    private LiveWorkloadReader() {}

    static ReplicatedWorkload replicated(Kind kind, Field object) {
        Field status = object.get("status");
        Pod.Owner owner = PodReader.controller(object.get("metadata"));
        boolean updatesPods = kind != Kind.ReplicaSet && kind != Kind.ReplicationController;
        int replicas = object.get("spec").get("replicas").integerOr(1);
        // A Deployment keeps ten such ReplicaSets. Without their selectors, which no pod needs, they are equal and can
        // be shared.
        boolean isOldRevision = kind == Kind.ReplicaSet
                && owner != null
                && replicas == 0
                && status.get("replicas").integerOr(0) == 0;
        return new ReplicatedWorkload(
                replicas,
                isOldRevision
                        ? Selector.EVERYTHING
                        : selector(kind, object.get("spec").get("selector")),
                owner,
                owner != null && kind == Kind.ReplicaSet
                        ? StoredSpec.UNKNOWN
                        : SpecDigests.ofStored(kind.name(), object),
                updatesPods && isAbove(status.get("replicas"), status.get("updatedReplicas")),
                isPaused(object.content()),
                staysPaused(object.content()),
                kind == Kind.StatefulSet ? orderedFrom(object.get("spec")) : null,
                strategy(kind, object.get("spec")),
                WorkloadStatusReader.read(kind, object),
                SharedValues.ignored(object));
    }

    private static Selector selector(Kind kind, Field selector) {
        return kind == Kind.ReplicationController
                ? Selector.of(SharedValues.labels(selector))
                : ConstraintsReader.labelSelector(selector);
    }

    private static Workload.@Nullable Strategy strategy(Kind kind, Field spec) {
        String field = strategyField(kind);
        if (field == null || !(spec.get(field).isPresent() || isComplete(spec))) {
            return null;
        }
        try {
            return StrategyReader.read(WorkloadKind.valueOf(kind.name()), spec);
        } catch (RefusedException | InvalidInputException invalid) {
            // The API server stores an Argo Rollout with any strategy, and its other fields are still of use.
            return null;
        }
    }

    private static @Nullable String strategyField(Kind kind) {
        return switch (kind) {
            case Deployment, Rollout -> "strategy";
            case StatefulSet, DaemonSet -> "updateStrategy";
            default -> null;
        };
    }

    private static @Nullable Integer orderedFrom(Field spec) {
        String policy = spec.get("podManagementPolicy").textOr(isComplete(spec) ? "OrderedReady" : "");
        return policy.equals("OrderedReady")
                ? Integer.valueOf(spec.get("ordinals").get("start").integerOr(0))
                : null;
    }

    /** Writes out the defaults that {@link #isComplete} would not assume for the saved object. */
    static void addDefaults(Kind kind, Field object, ObjectNode saved) {
        if (kind == Kind.StatefulSet && orderedFrom(object.get("spec")) != null) {
            saved.withObjectProperty("spec").put("podManagementPolicy", "OrderedReady");
        }
        String strategy = strategyField(kind);
        if (strategy != null && isComplete(object.get("spec"))) {
            saved.withObjectProperty("spec").withObjectProperty(strategy);
        }
        if (strategy != null && isPaused(object.content()) && !staysPaused(object.content())) {
            saved.put(PAUSED_BY_MANIFEST, true);
        }
        Job.Retries retries = kind == Kind.Job ? retries(object) : null;
        if (retries != null) {
            saved.withObjectProperty("spec").put("backoffLimit", retries.backoffLimit());
        }
    }

    /** A snapshot has no pod templates. A field that is missing there may not have been saved, so it has no default. */
    private static boolean isComplete(Field spec) {
        return spec.get("template").isPresent();
    }

    private static boolean isPaused(JsonNode live) {
        return live.path("spec").path("paused").booleanValue();
    }

    private static boolean staysPaused(JsonNode live) {
        return isPaused(live)
                && !live.has(PAUSED_BY_MANIFEST)
                && !live.path("metadata")
                        .path("annotations")
                        .path("kubectl.kubernetes.io/last-applied-configuration")
                        .asText()
                        .contains("\"paused\":");
    }

    static DaemonSet daemonSet(ObjectKey key, Field object) {
        Field podSpec = object.get("spec").get("template").get("spec");
        Field status = object.get("status");
        boolean hostNetwork = podSpec.get("hostNetwork").flagOr(false);
        return new DaemonSet(
                key,
                ConstraintsReader.read(podSpec).alsoTolerating(DaemonSet.addedTolerations(hostNetwork)),
                PodResourcesReader.read(podSpec, Field.absent("status")).requests(),
                SpecDigests.ofStored(Kind.DaemonSet.name(), object),
                isAbove(status.get("currentNumberScheduled"), status.get("updatedNumberScheduled")),
                status.get("desiredNumberScheduled").ifPresent(count -> count.integerOr(0)),
                strategy(Kind.DaemonSet, object.get("spec")),
                WorkloadStatusReader.read(Kind.DaemonSet, object),
                SharedValues.ignored(object));
    }

    /** Nobody applies a manifest to a Job that a controller created, so such a Job needs no digest. */
    static Job job(Field object) {
        Pod.Owner owner = PodReader.controller(object.get("metadata"));
        Job.State state = Stream.of(Job.State.Complete, Job.State.Failed)
                .filter(end -> PodReader.condition(object.get("status"), end.name())
                        .get("status")
                        .textOr("")
                        .equals("True"))
                .findFirst()
                .orElse(Job.State.Unfinished);
        Instant createdAt = object.get("metadata").get("creationTimestamp").timeOrNull();
        return new Job(
                owner,
                state,
                createdAt == null ? 0 : createdAt.getEpochSecond(),
                retries(object),
                work(object),
                owner == null ? SpecDigests.ofStored(Kind.Job.name(), object) : StoredSpec.UNKNOWN,
                WorkloadStatusReader.read(Kind.Job, object),
                SharedValues.ignored(object));
    }

    private static Job.Work work(Field job) {
        Field spec = job.get("spec");
        Field status = job.get("status");
        return new Job.Work(
                spec.get("parallelism").integerOr(1),
                spec.get("completions").ifPresent(count -> count.integerOr(0)),
                status.get("succeeded").integerOr(0)
                        + status.get("uncountedTerminatedPods")
                                .get("succeeded")
                                .elements()
                                .size(),
                spec.get("suspend").flagOr(false));
    }

    private static Job.@Nullable Retries retries(Field job) {
        Field spec = job.get("spec");
        Field status = job.get("status");
        Field perIndex = spec.get("backoffLimitPerIndex");
        if (!spec.get("backoffLimit").isPresent() && !isComplete(spec)) {
            return null;
        }
        return new Job.Retries(
                spec.get("backoffLimit").integerOr(perIndex.isPresent() ? Integer.MAX_VALUE : DEFAULT_BACKOFF_LIMIT),
                status.get("failed").integerOr(0)
                        + status.get("uncountedTerminatedPods")
                                .get("failed")
                                .elements()
                                .size(),
                perIndex.integerOr(1) == 0,
                onDisruption(spec.get("podFailurePolicy")),
                spec.get("podFailurePolicy").isPresent()
                        || spec.get("podReplacementPolicy").textOr("").equals("Failed"));
    }

    /** The first rule for the condition DisruptionTarget. Rules on exit codes are skipped, because the code is unknown. */
    private static Job.Action onDisruption(Field policy) {
        return policy.get("rules").elements().stream()
                .filter(rule -> rule.get("onPodConditions").elements().stream()
                        .anyMatch(condition -> condition.get("type").textOr("").equals("DisruptionTarget")
                                && condition.get("status").textOr("True").equals("True")))
                .findFirst()
                .flatMap(rule -> Stream.of(Job.Action.values())
                        .filter(action ->
                                action.name().equals(rule.get("action").textOr("")))
                        .findFirst())
                .orElse(Job.Action.Count);
    }

    private static boolean isAbove(Field count, Field other) {
        return count.integerOr(0) > other.integerOr(0);
    }
}
