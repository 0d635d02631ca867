package io.plimsoll.analysis.workload;

import io.plimsoll.analysis.workload.ObservedWorkload.Controller;
import io.plimsoll.model.ObjectKey;
import io.plimsoll.model.cluster.Cluster;
import io.plimsoll.model.cluster.Kind;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.workload.Job;
import io.plimsoll.model.workload.LiveWorkload;
import io.plimsoll.model.workload.ReplicatedWorkload;
import io.plimsoll.model.workload.WorkloadKind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the workloads and their pods, one namespace at a time. A pod's workload is that of {@link Catalog#workloadOf}. */
public record WorkloadInventory(Cluster cluster) {

    public static final List<Kind> KINDS = List.of(
            Kind.Deployment,
            Kind.ReplicaSet,
            Kind.StatefulSet,
            Kind.DaemonSet,
            Kind.Job,
            Kind.ReplicationController,
            Kind.Rollout);

    /** In the order of {@link ObservedWorkload#position}. Only the namespaces that the stream reaches are read. */
    public Stream<ObservedWorkload> from(String firstNamespace) {
        return namespacesFrom(firstNamespace).flatMap(this::in);
    }

    /** Those that have a workload or a pod, in order. */
    public Stream<String> namespacesFrom(String first) {
        return Stream.iterate(
                        namespaceFrom(first),
                        Optional::isPresent,
                        last -> namespaceFrom(last.orElseThrow() + Character.MIN_VALUE))
                .map(Optional::orElseThrow);
    }

    /** A ReplicaSet or a Job that has a controller is part of that controller's workload. */
    public Stream<ObservedWorkload> in(String namespace) {
        Map<Pod.Owner, List<Pod>> pods = new HashMap<>();
        Map<Pod.Owner, List<Pod>> byController = new HashMap<>();
        cluster.pods()
                .in(namespace)
                .filter(pod -> pod.owner() != null && !pod.isStatic())
                .forEach(pod -> byController
                        .computeIfAbsent(
                                pod.owner(),
                                first -> pods.computeIfAbsent(
                                        cluster.catalog().workloadOf(pod).orElseThrow(), workload -> new ArrayList<>()))
                        .add(pod));
        Set<Pod.Owner> workloads = new HashSet<>(pods.keySet());
        Map<Pod.Owner, List<Controller>> children = new HashMap<>();
        KINDS.stream().flatMap(kind -> controllers(kind, namespace)).forEach(controller -> {
            Pod.Owner parent = parentOf(controller);
            workloads.add(parent == null ? controller.asOwner() : parent);
            if (parent != null) {
                children.computeIfAbsent(parent, first -> new ArrayList<>()).add(controller);
            }
        });
        return workloads.stream()
                .sorted(Comparator.comparing(Pod.Owner::name).thenComparing(Pod.Owner::kind))
                .map(workload -> observed(
                        namespace,
                        workload,
                        children.getOrDefault(workload, List.of()),
                        pods.getOrDefault(workload, List.of())));
    }

    public record Name(String kind, ObjectKey key) {}

    /** The workloads of {@link #from} that have the text in their name, in no order. Their pods are not collected. */
    public Set<Name> namesContaining(String text) {
        Set<Name> names = new HashSet<>();
        for (Kind kind : KINDS) {
            cluster.catalog().of(kind).forEach((key, entry) -> {
                Pod.Owner parent = parentOf(new Controller(kind, key, (LiveWorkload) entry));
                if ((parent == null ? key.name() : parent.name()).contains(text)) {
                    names.add(parent == null ? new Name(kind.name(), key) : nameOf(key.namespace(), parent));
                }
            });
        }
        // A workload that is known only from its pods has its controller's name, or the start of that name.
        Set<Name> controllers = new HashSet<>();
        for (Pod pod : cluster.pods().values()) {
            String namespace = pod.key().namespace();
            if (pod.owner() != null
                    && pod.owner().name().contains(text)
                    && !pod.isStatic()
                    && controllers.add(nameOf(namespace, pod.owner()))) {
                names.add(nameOf(namespace, cluster.catalog().workloadOf(pod).orElseThrow()));
            }
        }
        names.removeIf(name -> !name.key().name().contains(text));
        return names;
    }

    private static Name nameOf(String namespace, Pod.Owner workload) {
        return new Name(workload.kind(), new ObjectKey(namespace, workload.name()));
    }

    /** Also finds a ReplicaSet or a Job that is part of another workload. */
    public Optional<ObservedWorkload> find(String kind, ObjectKey key) {
        Pod.Owner wanted = new Pod.Owner(kind, key.name());
        List<Controller> children = Stream.of(Kind.ReplicaSet, Kind.Job)
                .flatMap(child -> controllers(child, key.namespace()))
                .filter(child -> wanted.equals(parentOf(child)))
                .toList();
        List<Pod> pods = cluster.pods()
                .in(key.namespace())
                .filter(pod -> !pod.isStatic())
                .filter(pod -> wanted.equals(pod.owner())
                        || cluster.catalog()
                                .workloadOf(pod)
                                .filter(wanted::equals)
                                .isPresent())
                .toList();
        return Optional.of(observed(key.namespace(), wanted, children, pods))
                .filter(found -> found.object() != null || !children.isEmpty() || !pods.isEmpty());
    }

    private ObservedWorkload observed(String namespace, Pod.Owner workload, List<Controller> children, List<Pod> pods) {
        ObjectKey key = new ObjectKey(namespace, workload.name());
        LiveWorkload object = KINDS.stream()
                .filter(kind -> kind.name().equals(workload.kind()))
                .findFirst()
                .flatMap(kind -> cluster.catalog().find(kind, key, LiveWorkload.class))
                .orElse(null);
        ObservedWorkload whole = new ObservedWorkload(workload.kind(), key, object, children, pods);
        return whole.is(WorkloadKind.CronJob) ? withoutEarlierRuns(whole) : whole;
    }

    /** A CronJob keeps failed Jobs for a long time. Only the last one that ended says how it is doing now. */
    private static ObservedWorkload withoutEarlierRuns(ObservedWorkload cronJob) {
        Set<Pod.Owner> earlier = cronJob.children().stream()
                .filter(child -> child.object() instanceof Job job && job.state() != Job.State.Unfinished)
                .sorted(Comparator.comparingLong((Controller child) -> ((Job) child.object()).createdAtSeconds())
                        .thenComparing(Controller::key)
                        .reversed())
                .skip(1)
                .map(Controller::asOwner)
                .collect(Collectors.toSet());
        return new ObservedWorkload(
                cronJob.kind(),
                cronJob.key(),
                null,
                cronJob.children().stream()
                        .filter(child -> !earlier.contains(child.asOwner()))
                        .toList(),
                cronJob.pods().stream()
                        .filter(pod -> !earlier.contains(pod.owner()))
                        .toList());
    }

    private Stream<Controller> controllers(Kind kind, String namespace) {
        return cluster.catalog()
                .of(kind)
                .in(namespace)
                .map(entry -> new Controller(kind, entry.getKey(), (LiveWorkload) entry.getValue()));
    }

    private static Pod.@Nullable Owner parentOf(Controller controller) {
        return controller.kind() == Kind.ReplicaSet || controller.kind() == Kind.Job
                ? ownerOf(controller.object())
                : null;
    }

    static Pod.@Nullable Owner ownerOf(LiveWorkload object) {
        if (object instanceof Job job) {
            return job.owner();
        }
        return object instanceof ReplicatedWorkload replicated ? replicated.owner() : null;
    }

    /** Namespace objects may be unknown, so this goes by the workloads and the pods. */
    private Optional<String> namespaceFrom(String first) {
        ObjectKey start = new ObjectKey(first, "");
        return Stream.concat(
                        cluster.pods().firstFrom(start).map(Pod::key).stream(),
                        KINDS.stream().flatMap(kind -> cluster.catalog().of(kind).firstKeyFrom(start).stream()))
                .map(ObjectKey::namespace)
                .min(Comparator.naturalOrder());
    }
}
