package io.plimsoll.model.cluster;

import io.plimsoll.model.ObjectKey;
import io.plimsoll.model.autoscaling.ClusterAutoscalerStatus;
import io.plimsoll.model.node.Lease;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.pod.Pod;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The kinds of object that Plimsoll watches. This is the only list of them: the watches, the snapshot's kinds, the
 * inputs in {@code /cluster} and the cache's metrics all come from here.
 */
public enum Kind {
    Node("v1", "nodes", Scope.CLUSTER, "There are no answers about nodes."),
    Pod(
            "v1",
            "pods",
            Scope.NAMESPACE,
            "Requests, free resources, swap limits and DaemonSet signals do not count the pods that are unknown."),
    Lease("coordination.k8s.io/v1", "leases", Scope.NAMESPACE, "Kubelet heartbeats are not checked."),
    Namespace(
            "v1",
            "namespaces",
            Scope.CLUSTER,
            "Namespace labels are unknown, so manifests are not checked against Pod Security."),
    PriorityClass("scheduling.k8s.io/v1", "priorityClasses", Scope.CLUSTER, "A manifest's priority is unknown."),
    RuntimeClass("node.k8s.io/v1", "runtimeClasses", Scope.CLUSTER, "A manifest's pod overhead is unknown."),
    LimitRange("v1", "limitRanges", Scope.NAMESPACE, "Manifests get no default requests or limits."),
    ResourceQuota("v1", "resourceQuotas", Scope.NAMESPACE, "Placements are not checked against quotas."),
    PersistentVolumeClaim("v1", "persistentVolumeClaims", Scope.NAMESPACE, "Placements do not check volumes."),
    PersistentVolume("v1", "persistentVolumes", Scope.CLUSTER, "Placements do not check volumes."),
    StorageClass(
            "storage.k8s.io/v1",
            "storageClasses",
            Scope.CLUSTER,
            "Placements do not check unbound PersistentVolumeClaims."),
    CSINode("storage.k8s.io/v1", "csiNodes", Scope.CLUSTER, "Placements are not checked against volume attach limits."),
    CSIDriver(
            "storage.k8s.io/v1",
            "csiDrivers",
            Scope.CLUSTER,
            "It is unknown which CSI drivers track their storage capacity."),
    PodDisruptionBudget(
            "policy/v1",
            "podDisruptionBudgets",
            Scope.NAMESPACE,
            "Preemption may name victims that a PodDisruptionBudget would protect."),
    Service("v1", "services", Scope.NAMESPACE, "Scores do not include the default spreading of a Service's pods."),
    Deployment(
            "apps/v1",
            "deployments",
            Scope.NAMESPACE,
            "A Deployment that leaves out replicas is assumed to want as many as it has pods."),
    ReplicaSet(
            "apps/v1",
            "replicaSets",
            Scope.NAMESPACE,
            "A pod's Deployment is inferred from the name of its ReplicaSet, and scores do not include the default spreading of a Pending pod's ReplicaSet."),
    StatefulSet(
            "apps/v1",
            "statefulSets",
            Scope.NAMESPACE,
            "A StatefulSet that leaves out replicas is assumed to want as many as it has pods."),
    DaemonSet(
            "apps/v1",
            "daemonSets",
            Scope.NAMESPACE,
            "A readiness rule cannot tell whether a DaemonSet's pod is missing from a node."),
    Job("batch/v1", "jobs", Scope.NAMESPACE, "A pod's CronJob is inferred from the name of its Job."),
    HorizontalPodAutoscaler(
            "autoscaling/v2",
            "horizontalPodAutoscalers",
            Scope.NAMESPACE,
            "Replica counts are not adjusted to the minimum and maximum of a HorizontalPodAutoscaler."),
    NodeReadinessRule(
            "readiness.node.x-k8s.io/v1alpha1",
            "nodeReadinessRules",
            Scope.CLUSTER,
            Definition.CUSTOM_RESOURCE,
            "NodeReadinessRule objects are not evaluated."),
    ServiceAccount("v1", "serviceAccounts", Scope.NAMESPACE, "A manifest's ServiceAccount is assumed to exist."),
    ReplicationController(
            "v1",
            "replicationControllers",
            Scope.NAMESPACE,
            "A ReplicationController that leaves out replicas is assumed to want as many as it has pods."),
    Rollout(
            "argoproj.io/v1alpha1",
            "rollouts",
            Scope.NAMESPACE,
            Definition.CUSTOM_RESOURCE,
            "Every manifest of a running Argo Rollout is assumed to replace its pods."),
    NodePool(
            "karpenter.sh/v1",
            "nodePools",
            Scope.CLUSTER,
            Definition.CUSTOM_RESOURCE,
            "The requirements and limits of Karpenter's NodePools are not checked."),
    NodeClaim(
            "karpenter.sh/v1",
            "nodeClaims",
            Scope.CLUSTER,
            Definition.CUSTOM_RESOURCE,
            "The nodes that Karpenter is launching are not counted."),
    DeviceClass(
            "resource.k8s.io/v1",
            "deviceClasses",
            Scope.CLUSTER,
            Definition.DRA,
            "Placements do not check the devices that pods claim."),
    ResourceSlice(
            "resource.k8s.io/v1",
            "resourceSlices",
            Scope.CLUSTER,
            Definition.DRA,
            "Nodes show no DRA devices, and placements do not check the devices that pods claim."),
    ResourceClaim(
            "resource.k8s.io/v1",
            "resourceClaims",
            Scope.NAMESPACE,
            Definition.DRA,
            "It is unknown which DRA devices are taken, so placements do not check the devices that pods claim."),
    ResourceClaimTemplate(
            "resource.k8s.io/v1",
            "resourceClaimTemplates",
            Scope.NAMESPACE,
            Definition.DRA,
            "The devices of a new pod are checked only if its ResourceClaimTemplate is among the manifests."),
    NodeResourceTopology(
            "topology.node.k8s.io/v1alpha2",
            "nodeResourceTopologies",
            Scope.CLUSTER,
            Definition.CUSTOM_RESOURCE,
            "NUMA alignment is not evaluated on the nodes whose kubelet requires it."),
    /** Only cluster-autoscaler's status. Any other ConfigMap may hold secrets. */
    ConfigMap(
            "v1",
            "configMaps",
            Scope.NAMESPACE,
            "Without the ConfigMap cluster-autoscaler-status, the maximum sizes of node groups are not checked.");

    private enum Scope {
        CLUSTER,
        NAMESPACE
    }

    private enum Definition {
        BUILT_IN,
        /** Built in, but served in this version only from Kubernetes 1.34. */
        DRA,
        CUSTOM_RESOURCE
    }

    private final String apiVersion;
    private final String inputName;
    private final Scope scope;
    private final Definition definition;
    private final String effectIfUnknown;

    /** {@code inputName} is the resource's plural, in camel case. */
    Kind(String apiVersion, String inputName, Scope scope, String effectIfUnknown) {
        this(apiVersion, inputName, scope, Definition.BUILT_IN, effectIfUnknown);
    }

    Kind(String apiVersion, String inputName, Scope scope, Definition definition, String effectIfUnknown) {
        this.apiVersion = apiVersion;
        this.inputName = inputName;
        this.scope = scope;
        this.definition = definition;
        this.effectIfUnknown = effectIfUnknown;
    }

    /** The kind of that name, in whichever version of its API group. */
    public static Optional<Kind> of(String apiVersion, String name) {
        return Stream.of(values())
                .filter(kind ->
                        kind.name().equals(name) && groupOf(kind.apiVersion).equals(groupOf(apiVersion)))
                .findFirst();
    }

    /** Empty for the core group. */
    public static String groupOf(String apiVersion) {
        return apiVersion.substring(0, Math.max(0, apiVersion.indexOf('/')));
    }

    public String apiVersion() {
        return apiVersion;
    }

    /** The name that {@code /cluster} and the metrics use. */
    public String inputName() {
        return inputName;
    }

    /** The resource's name in URLs and roles. */
    public String plural() {
        return inputName.toLowerCase(Locale.ROOT);
    }

    public boolean isNamespaced() {
        return scope == Scope.NAMESPACE;
    }

    /** What answers lack if a role or a snapshot does not have this kind. */
    public String effectIfUnknown() {
        return effectIfUnknown;
    }

    /** A cluster has such a kind only once its CustomResourceDefinition is installed. */
    public boolean isCustom() {
        return definition == Definition.CUSTOM_RESOURCE;
    }

    /** False for a kind that only some clusters serve. */
    public boolean isInEveryCluster() {
        return definition == Definition.BUILT_IN;
    }

    /** Present if Plimsoll reads this kind in one namespace only. */
    public Optional<String> onlyNamespace() {
        return switch (this) {
            case Lease -> Optional.of(io.plimsoll.model.node.Lease.NAMESPACE);
            case ConfigMap -> Optional.of(ClusterAutoscalerStatus.KEY.namespace());
            default -> Optional.empty();
        };
    }

    /** Present if Plimsoll reads only one object of this kind. */
    public Optional<String> onlyName() {
        return this == ConfigMap ? Optional.of(ClusterAutoscalerStatus.KEY.name()) : Optional.empty();
    }

    /** False for the kinds of an autoscaler or an add-on that none of these nodes needs, and for those of DRA if no pod claims devices. Their absence is not worth a warning. */
    public boolean mattersIn(Cluster cluster) {
        Predicate<io.plimsoll.model.node.Node> isOfKarpenter =
                node -> node.labels().containsKey(io.plimsoll.model.autoscaling.NodePool.LABEL);
        return switch (this) {
            case NodePool, NodeClaim -> cluster.nodes().values().stream().anyMatch(isOfKarpenter);
            case NodeResourceTopology ->
                cluster.nodeStates()
                        .map(state -> state.kubelet().settings())
                        .anyMatch(settings ->
                                settings != null && settings.topology().requiresAlignment());
            case ConfigMap ->
                cluster.nodes().values().stream()
                        .anyMatch(
                                isOfKarpenter.negate().and(node -> !node.pool().isEmpty()));
            case DeviceClass, ResourceSlice, ResourceClaim, ResourceClaimTemplate ->
                cluster.pods().values().stream()
                        .anyMatch(pod -> pod.constraints().claimsDevices());
            default -> true;
        };
    }

    public Stream<ObjectKey> keysIn(Cluster cluster) {
        return switch (this) {
            case Node -> cluster.nodes().keySet().stream().map(ObjectKey::clusterScoped);
            case Pod -> cluster.pods().keySet().stream();
            case Lease -> cluster.heartbeats().keySet().stream().map(io.plimsoll.model.node.Lease::keyFor);
            case Namespace -> cluster.namespaces().keySet().stream().map(ObjectKey::clusterScoped);
            default -> cluster.catalog().of(this).keySet().stream();
        };
    }

    public boolean existsIn(Cluster cluster, ObjectKey key) {
        return switch (this) {
            case Node -> cluster.nodes().containsKey(key.name());
            case Pod -> cluster.pods().containsKey(key);
            case Lease -> cluster.heartbeats().containsKey(key.name());
            case Namespace -> cluster.namespaces().containsKey(key.name());
            default -> cluster.catalog().of(this).containsKey(key);
        };
    }

    public int countIn(Cluster cluster) {
        return switch (this) {
            case Node -> cluster.nodes().size();
            case Pod -> cluster.pods().size();
            case Lease -> cluster.heartbeats().size();
            case Namespace -> cluster.namespaces().size();
            default -> cluster.catalog().of(this).size();
        };
    }

    public Update removal(ObjectKey key) {
        return new Update(this, key, (cluster, now) -> switch (this) {
            case Node -> cluster.withoutNode(key.name());
            case Pod -> cluster.withoutPod(key);
            case Lease -> cluster.withoutLease(key.name());
            case Namespace -> cluster.withoutNamespace(key.name());
            default -> cluster.withCatalog(cluster.catalog().without(this, key));
        });
    }

    /** The node whose verdict an object affects. */
    public Optional<String> nodeOf(ObjectKey key, Cluster cluster) {
        return switch (this) {
            case Node, Lease -> Optional.of(key.name());
            case Pod -> Optional.ofNullable(cluster.pods().get(key)).map(pod -> pod.nodeName());
            case ResourceSlice ->
                cluster.catalog()
                        .find(this, key, io.plimsoll.model.device.ResourceSlice.class)
                        .map(slice -> slice.reach().nodeName());
            default -> Optional.empty();
        };
    }
}
