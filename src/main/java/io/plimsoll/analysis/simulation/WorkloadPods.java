package io.plimsoll.analysis.simulation;

import io.plimsoll.model.cluster.Cluster;
import io.plimsoll.model.cluster.Kind;
import io.plimsoll.model.pod.Pod;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The pods of each workload before a simulation. A namespace is read once, when it is first asked about. */
final class WorkloadPods {
    /** {@code name} is such as {@code Deployment/web}. The rows of an answer share it. */
    record Workload(String namespace, String name) implements Comparable<Workload> {
        @Override
        public int compareTo(Workload other) {
            return namespace.equals(other.namespace)
                    ? name.compareTo(other.name)
                    : namespace.compareTo(other.namespace);
        }
    }

    /** Finished and terminating pods do not count. */
    static final class Replicas {
        private int all;
        private int ready;

        int all() {
            return all;
        }

        int ready() {
            return ready;
        }
    }

    private final Cluster cluster;
    private final Map<String, Map<Pod.Owner, Workload>> byController = new HashMap<>();
    private final Map<String, Map<String, Replicas>> replicas = new HashMap<>();
    private final Map<String, Map<Pod.Owner, List<Pod>>> ofJobs = new HashMap<>();

    WorkloadPods(Cluster cluster) {
        this.cluster = cluster;
    }

    /** Only for a pod that has an owner. */
    Workload workloadOf(Pod pod) {
        String namespace = pod.key().namespace();
        return byController
                .computeIfAbsent(namespace, first -> new HashMap<>(4))
                .computeIfAbsent(pod.owner(), first -> new Workload(namespace, lookUpNameOf(pod)));
    }

    /** Null for a pod without a controller. */
    @Nullable
    String nameOf(Pod pod) {
        return pod.owner() == null ? null : workloadOf(pod).name();
    }

    Replicas replicasOf(Workload workload) {
        Replicas found =
                replicas.computeIfAbsent(workload.namespace(), this::count).get(workload.name());
        return found == null ? new Replicas() : found;
    }

    /** The pods of the Job that this pod belongs to. */
    List<Pod> ofSameJob(Pod pod) {
        return ofJobs.computeIfAbsent(
                        pod.key().namespace(),
                        namespace -> activeIn(namespace)
                                .filter(other -> controllerOf(other).kind().equals(Kind.Job.name()))
                                .collect(Collectors.groupingBy(WorkloadPods::controllerOf)))
                .getOrDefault(pod.owner(), List.of());
    }

    private Map<String, Replicas> count(String namespace) {
        Map<Pod.Owner, Workload> known = byController.getOrDefault(namespace, Map.of());
        Map<String, Replicas> ofWorkloads = new HashMap<>(4);
        Map<Pod.Owner, Replicas> ofControllers = new HashMap<>();
        activeIn(namespace).forEach(pod -> {
            Replicas counts = ofControllers.computeIfAbsent(controllerOf(pod), controller -> {
                Workload workload = known.get(controller);
                return ofWorkloads.computeIfAbsent(
                        workload == null ? lookUpNameOf(pod) : workload.name(), first -> new Replicas());
            });
            counts.all++;
            counts.ready += pod.isReady() ? 1 : 0;
        });
        return ofWorkloads;
    }

    private String lookUpNameOf(Pod pod) {
        return cluster.catalog().workloadOf(pod).orElseThrow().toString();
    }

    private Stream<Pod> activeIn(String namespace) {
        return cluster.pods()
                .in(namespace)
                .filter(pod -> !pod.isFinished() && pod.owner() != null && pod.deletedAt() == null);
    }

    private static Pod.Owner controllerOf(Pod pod) {
        return Objects.requireNonNull(pod.owner());
    }
}
