package io.plimsoll.model.node;

import io.plimsoll.model.KubernetesVersion;
import io.plimsoll.model.quantity.Resources;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

public record Node(
        String name,
        String uid,
        String resourceVersion,
        @Nullable Instant createdAt,
        @Nullable Instant deletedAt,
        Map<String, String> labels,
        NodeAnnotations annotations,
        boolean cordoned,
        List<Taint> taints,
        List<String> podCidrs,
        Resources capacity,
        Resources allocatable,
        List<Condition> conditions,
        Machine machine,
        Images images) {

    /** The label by which EKS tells Fargate nodes from others. */
    public static final String COMPUTE_TYPE = "eks.amazonaws.com/compute-type";

    private static final String ROLE_PREFIX = "node-role.kubernetes.io/";
    private static final List<String> POOL_LABELS = List.of(
            "karpenter.sh/nodepool",
            "eks.amazonaws.com/nodegroup",
            "cloud.google.com/gke-nodepool",
            "kubernetes.azure.com/agentpool",
            "kops.k8s.io/instancegroup",
            "cluster.x-k8s.io/deployment-name");

    /** What the kubelet reports about itself and its host. A string that it has not reported is empty. */
    public record Machine(
            Versions versions,
            String bootId,
            String address,
            int kubeletPort,
            @Nullable Long swapBytes,
            Set<String> declaredFeatures) {}

    public record Versions(
            String kubelet,
            String containerRuntime,
            String kernel,
            String osImage,
            String operatingSystem,
            String architecture) {}

    public Zone zone() {
        return Zone.of(labels);
    }

    /** Empty if the node has none of the known node pool labels. */
    public String pool() {
        for (String label : POOL_LABELS) {
            String pool = labels.get(label);
            if (pool != null) {
                return pool;
            }
        }
        return "";
    }

    /** Empty if the node has no instance type label. */
    public String instanceType() {
        return labels.getOrDefault(
                "node.kubernetes.io/instance-type", labels.getOrDefault("beta.kubernetes.io/instance-type", ""));
    }

    /** Empty if the kubelet has not reported it. A rule about a kubelet goes by this, not by the cluster's version. */
    public Optional<KubernetesVersion> kubeletVersion() {
        return KubernetesVersion.parse(machine.versions().kubelet());
    }

    /** A Fargate or virtual-kubelet node has a made-up capacity, and no kubelet settings that anyone can change. */
    public boolean isVirtual() {
        return "fargate".equals(labels.get(COMPUTE_TYPE)) || "virtual-kubelet".equals(labels.get("type"));
    }

    /** As {@code kubectl get nodes} shows them. */
    public SortedSet<String> roles() {
        SortedSet<String> roles = new TreeSet<>();
        roles.add(labels.getOrDefault("kubernetes.io/role", ""));
        labels.keySet().stream()
                .filter(label -> label.startsWith(ROLE_PREFIX))
                .forEach(label -> roles.add(label.substring(ROLE_PREFIX.length())));
        roles.remove("");
        return roles;
    }

    public Optional<Condition> readyCondition() {
        return condition(Condition.READY);
    }

    public Optional<Condition> condition(String type) {
        for (Condition condition : conditions) {
            if (condition.type().equals(type)) {
                return Optional.of(condition);
            }
        }
        return Optional.empty();
    }

    public boolean readyIs(Condition.Status status) {
        return readyCondition().filter(ready -> ready.status() == status).isPresent();
    }

    /** When the kubelet last posted the node's status, by the kubelet's clock. */
    public Optional<Instant> statusPostedAt() {
        return readyCondition().map(Condition::lastHeartbeatTime);
    }

    /** Whether it has a taint with this key, of any effect. */
    public boolean hasTaint(String key) {
        for (Taint taint : taints) {
            if (taint.key().equals(key)) {
                return true;
            }
        }
        return false;
    }

    /** Only on a node that is not ready does the out-of-service taint release terminating pods and their volumes. */
    public boolean isOutOfService() {
        return hasTaint(Taint.OUT_OF_SERVICE) && !readyIs(Condition.Status.True);
    }

    /** The cloud controller has found its machine stopped. */
    public boolean isStopped() {
        return hasTaint(Taint.CLOUD_SHUTDOWN) && !readyIs(Condition.Status.True);
    }

    /** Its kubelet has begun a graceful shutdown. Only the condition's message says so. */
    public boolean isShuttingDown() {
        return readyCondition()
                .filter(ready -> ready.status() == Condition.Status.False
                        && ready.message().contains("node is shutting down"))
                .isPresent();
    }

    public boolean hasTaint(Taint taint) {
        return taints.stream().anyMatch(held -> held.key().equals(taint.key()) && held.effect() == taint.effect());
    }

    /** A simulated node is named after what it is modelled on, as in {@code worker-1 (new 2)}. A real node is its own model. */
    public static String modelOf(String name) {
        int space = name.indexOf(' ');
        return space < 0 ? name : name.substring(0, space);
    }
}
