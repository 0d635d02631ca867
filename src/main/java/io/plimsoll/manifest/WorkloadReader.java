package io.plimsoll.manifest;

import io.plimsoll.model.Claim;
import io.plimsoll.model.ObjectKey;
import io.plimsoll.model.Pod;
import io.plimsoll.model.Selector;
import io.plimsoll.model.Workload;
import io.plimsoll.model.Workload.Identity;
import io.plimsoll.model.Workload.Share;
import io.plimsoll.model.Workload.Strategy;
import io.plimsoll.model.WorkloadKind;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a workload's manifest, and refuses what the API server would refuse in the fields that we read. */
final class WorkloadReader {
    private static final String ROLLING = "RollingUpdate";
    private static final Share QUARTER = new Share(25, true);
    private static final Share ONE = new Share(1, false);

    private WorkloadReader() {}

    static Optional<WorkloadKind> typeOf(Field object) {
        String kind = object.get("kind").text();
        return Stream.of(WorkloadKind.values())
                .filter(type -> type.name().equals(kind) && Projection.isInGroupOf(apiVersion(type), object))
                .findFirst();
    }

    private static String apiVersion(WorkloadKind type) {
        return switch (type) {
            case Pod -> "v1";
            case Job, CronJob -> "batch/v1";
            case Deployment, ReplicaSet, StatefulSet, DaemonSet -> "apps/v1";
        };
    }

    static Workload read(WorkloadKind type, Field object, String namespace) {
        ObjectKey key = key(object.get("metadata"), namespace);
        Field spec = type == WorkloadKind.CronJob
                ? object.get("spec").get("jobTemplate").get("spec")
                : object.get("spec");
        Field template =
                type == WorkloadKind.Pod ? object : spec.get("template").required();
        // A manifest that was saved from a cluster has a status, which the API server would drop.
        Pod pod = PodReader.read(key, template, Field.absent("status"));
        Names.checkLabels(template.get("metadata").get("labels"));
        PodSpecRules.check(template.get("spec"), pod.footprint());
        return new Workload(
                type,
                key,
                object.place(),
                replicas(type, spec),
                selector(type, spec.get("selector"), pod),
                pod.copy(key, pod.labels()),
                stated(template.get("spec")),
                strategy(type, spec),
                type == WorkloadKind.StatefulSet ? identity(spec) : Identity.NONE);
    }

    private static ObjectKey key(Field metadata, String defaultNamespace) {
        Field name = metadata.get("name");
        String prefix = metadata.get("generateName").textOr("");
        if (name.textOrNull() != null || prefix.isEmpty()) {
            name.refuseUnless(Names.isDomain(name.text()), "must be up to 253 lower-case letters, digits, '-' and '.'");
        }
        Field namespace = metadata.get("namespace");
        return new ObjectKey(
                namespace.textOrNull() == null ? defaultNamespace : Names.namespace(namespace), name.textOr(prefix));
    }

    /** A Job runs no more pods at once than it needs completions. */
    private static @Nullable Integer replicas(WorkloadKind type, Field spec) {
        return switch (type) {
            case Pod -> 1;
            case DaemonSet -> null;
            case Job, CronJob ->
                Math.min(count(spec.get("parallelism"), 1), count(spec.get("completions"), Integer.MAX_VALUE));
            case Deployment, ReplicaSet, StatefulSet -> spec.get("replicas").ifPresent(replicas -> count(replicas, 1));
        };
    }

    private static int count(Field field, int fallback) {
        field.refuseUnless(field.integerOr(fallback) >= 0, "must be zero or more");
        return field.integerOr(fallback);
    }

    private static Selector selector(WorkloadKind type, Field field, Pod template) {
        if (type == WorkloadKind.Pod || type == WorkloadKind.Job || type == WorkloadKind.CronJob) {
            return Selector.EVERYTHING;
        }
        AffinityRules.checkLabelSelector(field.required());
        Selector selector = ConstraintsReader.labelSelector(field);
        if (selector.isEmpty() || !selector.matches(template.labels())) {
            throw field.refused(
                    selector.isEmpty() ? "must not be empty" : "does not match the labels of the pod template");
        }
        return selector;
    }

    private static Workload.Stated stated(Field spec) {
        return new Workload.Stated(
                spec.get("runtimeClassName").textOr(""),
                spec.get("priority").ifPresent(priority -> priority.integerOr(0)),
                spec.get("preemptionPolicy").ifPresent(policy -> !policy.text().equals("Never")),
                spec.get("hostNetwork").flagOr(false));
    }

    private static Strategy strategy(WorkloadKind type, Field spec) {
        return switch (type) {
            case Deployment -> strategy(spec.get("strategy"), "Recreate", QUARTER, QUARTER);
            case DaemonSet, StatefulSet -> strategy(spec.get("updateStrategy"), "OnDelete", Share.NONE, ONE);
            default -> Strategy.NONE;
        };
    }

    private static Strategy strategy(Field field, String otherType, Share defaultSurge, Share defaultUnavailable) {
        if (field.get("type").choice(ROLLING, otherType).equals(otherType)) {
            return new Strategy(otherType, Share.NONE, Share.NONE);
        }
        Field rolling = field.get("rollingUpdate");
        Strategy strategy = new Strategy(
                ROLLING,
                share(rolling.get("maxSurge"), defaultSurge),
                share(rolling.get("maxUnavailable"), defaultUnavailable));
        if (strategy.maxSurge().amount() == 0 && strategy.maxUnavailable().amount() == 0) {
            throw rolling.get("maxUnavailable").refused("must not be 0 when maxSurge is 0");
        }
        return strategy;
    }

    private static Share share(Field field, Share fallback) {
        if (!field.isText()) {
            return field.isPresent() ? new Share(count(field, 0), false) : fallback;
        }
        field.refuseUnless(field.text().matches("\\d{1,9}%"), "must be a number or a percentage");
        return new Share(Integer.parseInt(field.text().replace("%", "")), true);
    }

    private static Identity identity(Field spec) {
        return new Identity(
                count(spec.get("ordinals").get("start"), 0),
                spec.get("podManagementPolicy")
                        .choice("OrderedReady", "Parallel")
                        .equals("OrderedReady"),
                spec.get("volumeClaimTemplates")
                        .each(claim -> new Claim.Template(
                                claim.get("metadata").get("name").text(), StorageReader.request(claim))));
    }
}
