package io.plimsoll.engine.workloads;

import io.plimsoll.engine.workloads.WorkloadPlacement.ReplicasFrom;
import io.plimsoll.model.ObjectKey;
import io.plimsoll.model.cluster.Catalog;
import io.plimsoll.model.cluster.Cluster;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.pod.Constraints;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.workload.DaemonSet;
import io.plimsoll.model.workload.HorizontalPodAutoscaler;
import io.plimsoll.model.workload.Job;
import io.plimsoll.model.workload.Workload;
import io.plimsoll.model.workload.WorkloadKind;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** How many pods a workload runs once its controllers have acted, and what decides that number. */
public record DesiredReplicas(int count, ReplicasFrom from) {
    /**
     * The count after the manifest is applied. A manifest without {@code replicas} keeps the workload's current count.
     */
    public static DesiredReplicas of(Workload manifest, Cluster cluster) {
        if (manifest.kind() == WorkloadKind.DaemonSet) {
            long nodes = cluster.nodes().values().stream()
                    .filter(nodesOfDaemonSet(manifest))
                    .count();
            return new DesiredReplicas((int) nodes, ReplicasFrom.nodes);
        }
        if (manifest.suspended()) {
            return new DesiredReplicas(0, ReplicasFrom.manifest);
        }
        if (ExistingPods.stateOfJob(manifest, cluster)
                .filter(state -> state != Job.State.Unfinished)
                .isPresent()) {
            return new DesiredReplicas(0, ReplicasFrom.live);
        }
        String namespace = manifest.key().namespace();
        DesiredReplicas written = manifest.replicas() != null
                ? new DesiredReplicas(manifest.replicas(), ReplicasFrom.manifest)
                : live(namespace, manifest.asOwner(), cluster.catalog())
                        .orElseGet(() -> byExistingPods(manifest, cluster));
        return written.withinBoundsOf(autoscalersOf(namespace, manifest.asOwner(), cluster.catalog()));
    }

    /**
     * For a workload that has {@code pods} unfinished pods now. That number is used if the workload's object is not
     * known.
     */
    public static DesiredReplicas ofRunning(String namespace, Pod.Owner workload, int pods, Catalog catalog) {
        return ofRunning(namespace, workload, pods, catalog, autoscalersOf(namespace, workload, catalog));
    }

    /** The same, for a caller that has looked up the workload's autoscalers. */
    public static DesiredReplicas ofRunning(
            String namespace,
            Pod.Owner workload,
            int pods,
            Catalog catalog,
            List<HorizontalPodAutoscaler> autoscalers) {
        return live(namespace, workload, catalog)
                .orElse(new DesiredReplicas(pods, ReplicasFrom.live))
                .withinBoundsOf(autoscalers);
    }

    private static List<HorizontalPodAutoscaler> autoscalersOf(String namespace, Pod.Owner workload, Catalog catalog) {
        return catalog.autoscalers(namespace)
                .filter(autoscaler -> autoscaler.target().equals(workload))
                .toList();
    }

    /** The DaemonSet controller reads the template as it is written, before admission adds anything to its pods. */
    static Predicate<Node> nodesOfDaemonSet(Workload daemonSet) {
        Pod template = daemonSet.template();
        Constraints pods = template.constraints()
                .alsoTolerating(DaemonSet.addedTolerations(daemonSet.stated().hostNetwork()));
        return node -> (template.nodeName() == null || template.nodeName().equals(node.name()))
                && pods.selects(node)
                && pods.toleratesTaintsOf(node);
    }

    private static Optional<DesiredReplicas> live(String namespace, Pod.Owner workload, Catalog catalog) {
        return catalog.controller(workload.kind(), new ObjectKey(namespace, workload.name()))
                .map(stored -> new DesiredReplicas(stored.replicas(), ReplicasFrom.live));
    }

    private static DesiredReplicas byExistingPods(Workload manifest, Cluster cluster) {
        int running = (int) ExistingPods.of(manifest, cluster).stream()
                .filter(pod -> pod.deletedAt() == null)
                .count();
        return running > 0
                ? new DesiredReplicas(running, ReplicasFrom.live)
                : new DesiredReplicas(1, ReplicasFrom.defaults);
    }

    /** A HorizontalPodAutoscaler enforces its bounds even without metrics, but leaves a workload at zero alone. */
    private DesiredReplicas withinBoundsOf(List<HorizontalPodAutoscaler> autoscalers) {

        if (count == 0 || autoscalers.isEmpty()) {
            return this;
        }
        // Several autoscalers of one workload undo each other's changes, so the highest number is the one to plan for.
        int bounded = autoscalers.stream()
                .mapToInt(autoscaler -> Math.max(autoscaler.minReplicas(), Math.min(count, autoscaler.maxReplicas())))
                .max()
                .orElseThrow();
        return bounded == count && from != ReplicasFrom.defaults
                ? this
                : new DesiredReplicas(bounded, ReplicasFrom.autoscaler);
    }
}
