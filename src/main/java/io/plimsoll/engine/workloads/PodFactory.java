package io.plimsoll.engine.workloads;

import io.plimsoll.engine.admission.MatchLabelKeys;
import io.plimsoll.engine.scheduler.state.IndexedNode;
import io.plimsoll.engine.scheduler.state.SchedulingState;
import io.plimsoll.model.ObjectKey;
import io.plimsoll.model.Selector;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.pod.Constraints;
import io.plimsoll.model.pod.Constraints.NodeTerm;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.storage.PersistentVolumeClaim;
import io.plimsoll.model.workload.DaemonSet;
import io.plimsoll.model.workload.Workload;
import io.plimsoll.model.workload.WorkloadKind;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes a workload's pods as its controller would. */
final class PodFactory {
    /** A placeholder for a hash or UID, which differs from that of every running pod. */
    private static final String NEW = "(new)";

    private static final String POD_NAME = "statefulset.kubernetes.io/pod-name";
    private static final String POD_INDEX = "apps.kubernetes.io/pod-index";

    private final Workload workload;
    private final Pod admitted;
    private final Pod template;
    private final List<IndexedNode> daemonNodes;

    /** {@code runningLabels} are those of a pod that runs with the same template. They are empty if none does. */
    PodFactory(Workload workload, Pod admitted, Map<String, String> runningLabels, SchedulingState state) {
        this.workload = workload;
        this.admitted = admitted;
        Pod labelled = admitted.copy(workload.key(), labels(workload, runningLabels));
        if (workload.kind() == WorkloadKind.DaemonSet) {
            template = labelled.withSpec(
                    labelled.resources(),
                    labelled.constraints()
                            .alsoTolerating(
                                    DaemonSet.addedTolerations(workload.stated().hostNetwork())));
            Predicate<Node> wantsPod = DesiredReplicas.nodesOfDaemonSet(workload);
            daemonNodes = state.nodes().stream()
                    .filter(node -> wantsPod.test(node.node()))
                    .toList();
        } else {
            template = labelled;
            daemonNodes = List.of();
        }
    }

    private static Map<String, String> labels(Workload workload, Map<String, String> runningLabels) {
        Map<String, String> added = new HashMap<>();
        switch (workload.kind()) {
            case Deployment, Rollout -> added.put(hashLabel(workload), NEW);
            case StatefulSet, DaemonSet -> added.put("controller-revision-hash", NEW);
            case Job, CronJob -> {
                String job = workload.key().name() + (workload.kind() == WorkloadKind.CronJob ? "-" + NEW : "");
                for (String prefix : List.of("", "batch.kubernetes.io/")) {
                    added.put(prefix + "job-name", job);
                    added.put(prefix + "controller-uid", job + NEW);
                }
            }
            case Pod, ReplicaSet, ReplicationController -> {}
        }
        Map<String, String> labels = new HashMap<>(workload.template().labels());
        added.forEach((key, value) -> labels.put(key, runningLabels.getOrDefault(key, value)));
        return Map.copyOf(labels);
    }

    private static String hashLabel(Workload workload) {
        return workload.kind() == WorkloadKind.Rollout ? "rollouts-pod-template-hash" : "pod-template-hash";
    }

    /** The pod template after admission, before a controller adds to it. */
    Pod admitted() {
        return admitted;
    }

    /** Which of the first {@code count} replicas the running pods are. The controller deletes the other pods. */
    SortedMap<Integer, Pod> asReplicas(List<Pod> running, int count) {
        SortedMap<Integer, Pod> replicas = new TreeMap<>();
        switch (workload.kind()) {
            case StatefulSet -> match(running, pod -> pod.key().name(), count, this::statefulSetPodName, replicas);
            case DaemonSet ->
                match(
                        running,
                        pod -> Objects.toString(pod.nodeName()),
                        count,
                        index -> daemonNodes.get(index).name(),
                        replicas);
            default ->
                running.stream()
                        .sorted(ExistingPods.SCALE_DOWN_ORDER.reversed())
                        .limit(count)
                        .forEachOrdered(pod -> replicas.put(replicas.size(), pod));
        }
        return replicas;
    }

    private static void match(
            List<Pod> running,
            Function<Pod, String> identity,
            int count,
            IntFunction<String> wanted,
            Map<Integer, Pod> replicas) {
        Map<String, Pod> unmatched =
                running.stream().collect(Collectors.toMap(identity, pod -> pod, (first, second) -> first));
        for (int index = 0; index < Math.min(count, Placer.MAX_DAEMON_SET_PODS) && !unmatched.isEmpty(); index++) {
            Pod pod = unmatched.remove(wanted.apply(index));
            if (pod != null) {
                replicas.put(index, pod);
            }
        }
    }

    /** The nodes on which a DaemonSet wants a pod, one for each index. */
    List<IndexedNode> daemonNodes() {
        return daemonNodes;
    }

    int priority() {
        return template.priority();
    }

    /** What all replicas have in common. */
    Pod template() {
        return MatchLabelKeys.mergedIn(template);
    }

    /**
     * Whether the replicas differ only in their claims and in the node that they name, so that one scheduling cycle can
     * serve all.
     */
    boolean replicasAreInterchangeable() {
        Constraints constraints = template.constraints();
        if (workload.kind() == WorkloadKind.DaemonSet) {
            return constraints.spread().isEmpty();
        }
        Stream<String> labelsRead = Stream.concat(
                constraints
                        .podTerms()
                        .flatMap(term -> Stream.concat(
                                keys(term.pods(), term.matchLabelKeys()), term.mismatchLabelKeys().stream())),
                constraints.spread().stream().flatMap(spread -> keys(spread.pods(), spread.matchLabelKeys())));
        return labelsRead.noneMatch(Set.of(POD_NAME, POD_INDEX)::contains);
    }

    private static Stream<String> keys(@Nullable Selector selector, List<String> more) {
        return Stream.concat(
                Stream.ofNullable(selector)
                        .flatMap(pods -> pods.requirements().stream())
                        .map(Selector.Requirement::key),
                more.stream());
    }

    /** The selector for the scheduler's default spreading. Empty for kinds whose pods it does not spread. */
    Selector siblings() {
        return switch (workload.kind()) {
            case Deployment, Rollout ->
                workload.selector()
                        .and(Selector.of(
                                Map.of(hashLabel(workload), template.labels().getOrDefault(hashLabel(workload), NEW))));
            case ReplicaSet, ReplicationController, StatefulSet -> workload.selector();
            default -> Selector.EVERYTHING;
        };
    }

    Pod pod(int index) {
        Pod pod = unowned(index);
        return workload.kind() == WorkloadKind.Pod ? pod : pod.ownedBy(workload.asOwner());
    }

    private Pod unowned(int index) {
        return MatchLabelKeys.mergedIn(
                switch (workload.kind()) {
                    case StatefulSet -> statefulSetPod(index);
                    case DaemonSet ->
                        index < daemonNodes.size() ? pinned(numbered(index), daemonNodes.get(index)) : template;
                    case Pod -> index == 0 ? template : numbered(index);
                    default -> numbered(index);
                });
    }

    /** The PersistentVolumeClaims that controllers create for the pod, unless they exist already. */
    Map<ObjectKey, PersistentVolumeClaim.Request> claims(int index, Pod pod) {
        Map<ObjectKey, PersistentVolumeClaim.Request> claims = new LinkedHashMap<>();
        workload.identity().claims().forEach(claim -> claims.put(key(claimName(claim, index)), claim.request()));
        pod.constraints().volumes().ephemeral().forEach(claim -> claims.put(pod.claimFrom(claim), claim.request()));
        return claims;
    }

    /** The name has spaces, so it cannot clash with a real pod's. */
    private Pod numbered(int index) {
        return template.copy(
                key(workload.key().name() + " (" + workload.kind() + " replica " + (index + 1) + ")"),
                template.labels());
    }

    private Pod statefulSetPod(int index) {
        Map<String, String> labels = new HashMap<>(template.labels());
        labels.put(POD_NAME, statefulSetPodName(index));
        labels.put(POD_INDEX, Long.toString(ordinal(index)));
        Constraints.Volumes own = template.constraints().volumes();
        List<String> claims = Stream.concat(
                        workload.identity().claims().stream().map(claim -> claimName(claim, index)),
                        own.claims().stream())
                .toList();
        return template.copy(key(statefulSetPodName(index)), Map.copyOf(labels))
                .withSpec(
                        template.resources(),
                        template.constraints()
                                .withVolumes(new Constraints.Volumes(claims, own.ephemeral(), own.hasInTreeDisk())));
    }

    private long ordinal(int index) {
        return (long) workload.identity().firstOrdinal() + index;
    }

    private String statefulSetPodName(int index) {
        return workload.key().name() + "-" + ordinal(index);
    }

    private String claimName(PersistentVolumeClaim.Template claim, int index) {
        return claim.name() + "-" + statefulSetPodName(index);
    }

    private static Pod pinned(Pod pod, IndexedNode node) {
        Constraints constraints = pod.constraints();
        NodeTerm here = new NodeTerm(Selector.EVERYTHING, Selector.of(Map.of(NodeTerm.NAME_FIELD, node.name())));
        return pod.withSpec(
                pod.resources(),
                constraints.withNodes(
                        constraints.nodeSelector(),
                        new Constraints.NodeAffinity(
                                List.of(here), constraints.nodeAffinity().preferred())));
    }

    private ObjectKey key(String name) {
        return new ObjectKey(workload.key().namespace(), name);
    }
}
