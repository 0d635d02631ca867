package io.plimsoll.decode.object;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.plimsoll.decode.digest.SavedDigests;
import io.plimsoll.decode.document.Field;
import io.plimsoll.engine.workloads.Rollout;
import io.plimsoll.model.autoscaling.NodeClaim;
import io.plimsoll.model.autoscaling.NodePool;
import io.plimsoll.model.cluster.Event;
import io.plimsoll.model.cluster.Kind;
import io.plimsoll.model.cluster.Namespace;
import io.plimsoll.model.device.DeviceClass;
import io.plimsoll.model.device.ResourceClaim;
import io.plimsoll.model.device.ResourceClaimTemplate;
import io.plimsoll.model.device.ResourceSlice;
import io.plimsoll.model.node.Lease;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.node.NodeAnnotations;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.pod.ScaleDownRules;
import io.plimsoll.model.policy.LimitRange;
import io.plimsoll.model.policy.PriorityClass;
import io.plimsoll.model.policy.ResourceQuota;
import io.plimsoll.model.policy.RuntimeClass;
import io.plimsoll.model.policy.ServiceAccount;
import io.plimsoll.model.storage.PersistentVolume;
import io.plimsoll.model.storage.PersistentVolumeClaim;
import io.plimsoll.model.storage.StorageClass;
import io.plimsoll.model.workload.DaemonSet;
import io.plimsoll.model.workload.HorizontalPodAutoscaler;
import io.plimsoll.model.workload.Job;
import io.plimsoll.model.workload.PodDisruptionBudget;
import io.plimsoll.model.workload.Service;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * What a snapshot keeps of each object: the fields that the readers read, and no others. A reader that needs another
 * field needs it here too. {@code SavedObjectsTest} checks that both forms of an object give the same model.
 */
public final class SavedObjects {
    private static final KeptFields COMMON = KeptFields.of(
                    "metadata.name", "metadata.namespace", "metadata.creationTimestamp", "metadata.deletionTimestamp")
            .with("metadata.ownerReferences", KeptFields.of("kind", "name", "controller"));

    private static final Map<Kind, KeptFields> FIELDS = new EnumMap<>(Kind.class);

    static {
        for (Kind kind : Kind.values()) {
            FIELDS.put(kind, fieldsOf(kind));
        }
    }

    private SavedObjects() {}

    /** The object must be one that {@link ModelReader} can read. */
    public static ObjectNode of(Kind kind, Field object) {
        ObjectNode saved = typed(kind.apiVersion(), kind.name());
        saved.setAll(Objects.requireNonNull(FIELDS.get(kind)).ofObject(object.content()));
        LiveWorkloadReader.addDefaults(kind, object, saved);
        if (hasDigests(kind, object)) {
            SavedDigests.add(saved, kind.name(), object);
        }
        return saved;
    }

    /** Written from the model, whose message has no commands or URL queries. */
    public static ObjectNode of(Event.About about) {
        Event event = about.event();
        ObjectNode saved = typed("v1", "Event");
        ObjectNode subject = saved.putObject("involvedObject")
                .put("kind", about.kind())
                .put("namespace", about.key().namespace())
                .put("name", about.key().name())
                .put("uid", about.uid());
        if (event.container() != null) {
            subject.put("fieldPath", "spec.containers{" + event.container() + "}");
        }
        return saved.put("type", event.type())
                .put("reason", event.reason())
                .put("message", event.message())
                .put("reportingComponent", event.source())
                .put("count", event.count())
                .put("firstTimestamp", Objects.toString(event.firstAt(), null))
                .put("lastTimestamp", Objects.toString(event.lastAt(), null));
    }

    private static ObjectNode typed(String apiVersion, String kind) {
        return JsonNodeFactory.instance
                .objectNode()
                .put("apiVersion", apiVersion)
                .put("kind", kind);
    }

    private static boolean hasDigests(Kind kind, Field object) {
        return switch (kind) {
            case ReplicaSet, Job -> PodReader.controller(object.get("metadata")) == null;
            case PriorityClass,
                    RuntimeClass,
                    StorageClass,
                    Service,
                    Deployment,
                    StatefulSet,
                    DaemonSet,
                    ReplicationController,
                    Rollout -> true;
            default -> false;
        };
    }

    private static KeptFields fieldsOf(Kind kind) {
        return switch (kind) {
            case Node -> node();
            case Pod -> SavedPods.addedTo(COMMON);
            case Lease -> COMMON.and("metadata.ownerReferences.uid", "spec.renewTime");
            case Namespace ->
                annotated(Namespace.ANNOTATIONS.toArray(String[]::new)).and("metadata.labels", "status.phase");
            case PriorityClass -> COMMON.and("value", "globalDefault", "preemptionPolicy");
            case RuntimeClass -> COMMON.and("overhead.podFixed", "scheduling.nodeSelector", "scheduling.tolerations");
            case LimitRange -> COMMON.and("spec.limits");
            case ResourceQuota -> COMMON.and("spec.hard", "spec.scopes", "spec.scopeSelector", "status.used");
            case PersistentVolumeClaim ->
                annotated(
                                StorageReader.OLD_CLASS_ANNOTATION,
                                StorageReader.BOUND_ANNOTATION,
                                StorageReader.NODE_ANNOTATION)
                        .with("spec", SavedPods.CLAIM_SPEC.and("volumeName"))
                        .and("status.phase");
            case PersistentVolume -> volume();
            case StorageClass ->
                annotated(StorageReader.DEFAULT_CLASS_ANNOTATIONS.toArray(String[]::new))
                        .and("provisioner", "volumeBindingMode", "allowedTopologies", "allowVolumeExpansion");
            case CSINode -> COMMON.and("spec.drivers.name", "spec.drivers.allocatable.count");
            case CSIDriver ->
                COMMON.and("spec.storageCapacity", "spec.attachRequired", "spec.preventPodSchedulingIfMissing");
            case PodDisruptionBudget ->
                annotated(SharedValues.IGNORE)
                        .and("spec.selector", "spec.minAvailable", "spec.maxUnavailable")
                        .and("spec.unhealthyPodEvictionPolicy", "status.disruptionsAllowed", "status.disruptedPods")
                        .and("status.desiredHealthy", "status.currentHealthy");
            case Service ->
                COMMON.and("spec.type", "spec.selector", "spec.allocateLoadBalancerNodePorts", "spec.ports.nodePort");
            case Deployment, ReplicaSet, StatefulSet, ReplicationController, Rollout ->
                workload(kind)
                        .and("spec.paused")
                        .and("spec.replicas", "spec.selector", "status.replicas", "status.updatedReplicas")
                        .and("spec.podManagementPolicy", "spec.ordinals.start");
            case DaemonSet ->
                workload(kind)
                        .and("status.desiredNumberScheduled")
                        .with(
                                "spec.template.spec",
                                SavedPods.CONSTRAINTS
                                        .and("resources", "overhead")
                                        .with("containers", SavedPods.REQUESTING_CONTAINER)
                                        .with("initContainers", SavedPods.REQUESTING_CONTAINER))
                        .and("status.currentNumberScheduled", "status.updatedNumberScheduled");
            case Job ->
                workload(kind)
                        .and("spec.parallelism", "spec.completions", "spec.suspend")
                        .and("status.succeeded", "status.uncountedTerminatedPods.succeeded")
                        .and(
                                "spec.backoffLimit",
                                "spec.backoffLimitPerIndex",
                                "spec.podFailurePolicy",
                                "spec.podReplacementPolicy")
                        .and("status.failed", "status.uncountedTerminatedPods.failed");
            case HorizontalPodAutoscaler -> COMMON.and("spec.scaleTargetRef", "spec.minReplicas", "spec.maxReplicas");
            case NodeReadinessRule ->
                COMMON.and("metadata.uid", "spec.nodeSelector", "spec.conditions", "spec.conditionPolicy")
                        .and("spec.enforcementMode", "spec.taint", "spec.dryRun");
            case ServiceAccount -> COMMON;
            case DeviceClass, ResourceSlice, ResourceClaim, ResourceClaimTemplate -> SavedDevices.addedTo(COMMON, kind);
            case NodePool ->
                annotated(SharedValues.IGNORE)
                        .and(
                                "spec.weight",
                                "spec.limits",
                                "spec.replicas",
                                "spec.disruption",
                                "spec.template.metadata.labels")
                        .and("spec.template.spec.requirements", "spec.template.spec.taints", "status.resources")
                        .with("status.conditions", KeptFields.of("type", "status", "reason", "message"));
            case NodeClaim ->
                COMMON.and("metadata.labels", "status.nodeName", "status.capacity", "status.allocatable")
                        .with("status.conditions", SavedObjects::nodeClaimConditions);
            case NodeResourceTopology ->
                COMMON.and("topologyPolicies", "zones.name", "zones.type", "zones.costs", "zones.resources")
                        .with("attributes", SavedObjects::topologyAttributes);
            case ConfigMap -> COMMON.and("data.status");
        };
    }

    private static JsonNode topologyAttributes(JsonNode attributes) {
        return JsonNodeFactory.instance
                .arrayNode()
                .addAll(attributes
                        .valueStream()
                        .filter(attribute -> NodeResourceTopologyReader.ATTRIBUTES.contains(
                                attribute.path("name").asText()))
                        .toList());
    }

    /** Only the text of a failed launch is quoted in answers. */
    private static JsonNode nodeClaimConditions(JsonNode conditions) {
        KeptFields plain = KeptFields.of("type", "status");
        ArrayNode kept = JsonNodeFactory.instance.arrayNode();
        for (JsonNode condition : conditions) {
            boolean isLaunch = condition.path("type").asText().equals("Launched");
            kept.add((isLaunch ? plain.and("reason", "message") : plain).apply(condition));
        }
        return kept;
    }

    /** The steps of an Argo Rollout are left out, because their arguments may hold secrets. */
    private static KeptFields workload(Kind kind) {
        return WorkloadStatusReader.addedTo(annotated(SharedValues.IGNORE), kind)
                .and("spec.updateStrategy", "spec.strategy.type", "spec.strategy.rollingUpdate")
                .with("spec.strategy.blueGreen", KeptFields.NONE)
                .with(
                        "spec.strategy.canary",
                        KeptFields.of("maxSurge", "maxUnavailable", "dynamicStableScale")
                                .with("trafficRouting", KeptFields.NONE));
    }

    private static KeptFields node() {
        Set<String> annotations = Set.of(
                SharedValues.IGNORE,
                NodeAnnotations.BOOTSTRAPPED,
                NodeAnnotations.RULE_TAINTS,
                NodeAnnotations.SCALE_DOWN_DISABLED,
                ScaleDownRules.DO_NOT_DISRUPT);
        return COMMON.and("metadata.uid", "metadata.resourceVersion", "metadata.labels")
                .with(
                        "metadata.annotations",
                        KeptFields.keys(
                                key -> annotations.contains(key) || key.startsWith(NodeAnnotations.COMPLETED_UPSTREAM)))
                .and("spec.unschedulable", "spec.taints", "spec.podCIDR", "spec.podCIDRs")
                .and("status.capacity", "status.allocatable", "status.conditions", "status.images")
                .and("status.addresses", "status.daemonEndpoints", "status.declaredFeatures")
                .with(
                        "status.nodeInfo",
                        KeptFields.of("kubeletVersion", "containerRuntimeVersion", "kernelVersion", "osImage")
                                .and("operatingSystem", "architecture", "bootID", "swap"));
    }

    private static KeptFields volume() {
        KeptFields volume = annotated(StorageReader.OLD_CLASS_ANNOTATION)
                .and("metadata.labels", "spec.accessModes", "spec.capacity", "spec.storageClassName", "spec.volumeMode")
                .and("spec.nodeAffinity", "spec.claimRef.namespace", "spec.claimRef.name")
                .and("spec.csi.driver", "spec.csi.volumeHandle", "status.phase");
        for (String disk : StorageReader.CLOUD_DISKS) {
            volume = volume.with("spec." + disk, KeptFields.NONE);
        }
        return volume;
    }

    private static KeptFields annotated(String... annotations) {
        return COMMON.with("metadata.annotations", KeptFields.keys(Set.of(annotations)::contains));
    }
}
