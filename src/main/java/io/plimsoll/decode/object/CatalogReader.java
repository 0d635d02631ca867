package io.plimsoll.decode.object;

import static io.plimsoll.decode.object.SharedValues.word;
import static io.plimsoll.decode.object.SharedValues.words;

import com.fasterxml.jackson.databind.JsonNode;
import io.plimsoll.decode.digest.SpecDigests;
import io.plimsoll.decode.document.Field;
import io.plimsoll.engine.workloads.Rollout;
import io.plimsoll.model.ObjectKey;
import io.plimsoll.model.Selector;
import io.plimsoll.model.autoscaling.NodeClaim;
import io.plimsoll.model.autoscaling.NodePool;
import io.plimsoll.model.cluster.Catalog;
import io.plimsoll.model.cluster.Kind;
import io.plimsoll.model.cluster.Namespace;
import io.plimsoll.model.device.DeviceClass;
import io.plimsoll.model.device.ResourceClaim;
import io.plimsoll.model.device.ResourceClaimTemplate;
import io.plimsoll.model.device.ResourceSlice;
import io.plimsoll.model.node.Condition;
import io.plimsoll.model.node.Lease;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.node.ReadinessRule;
import io.plimsoll.model.pod.Constraints;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.policy.LimitRange;
import io.plimsoll.model.policy.PriorityClass;
import io.plimsoll.model.policy.ResourceQuota;
import io.plimsoll.model.policy.RuntimeClass;
import io.plimsoll.model.policy.ServiceAccount;
import io.plimsoll.model.quantity.ResourceList;
import io.plimsoll.model.storage.CsiDriver;
import io.plimsoll.model.storage.PersistentVolume;
import io.plimsoll.model.storage.PersistentVolumeClaim;
import io.plimsoll.model.storage.StorageClass;
import io.plimsoll.model.workload.DaemonSet;
import io.plimsoll.model.workload.HorizontalPodAutoscaler;
import io.plimsoll.model.workload.Job;
import io.plimsoll.model.workload.PodDisruptionBudget;
import io.plimsoll.model.workload.Service;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads the kinds that go into the {@link Catalog}, with the defaults that the API server fills in. */
final class CatalogReader {
    private CatalogReader() {}

    static Catalog.Entry read(Kind kind, ObjectKey key, Field object) {
        Field spec = object.get("spec");
        return switch (kind) {
            case PriorityClass -> priorityClass(key.name(), object);
            case RuntimeClass -> runtimeClass(object);
            case LimitRange -> limitRange(key.name(), spec);
            case ResourceQuota -> quota(key, object);
            case PersistentVolumeClaim -> StorageReader.claim(key, object);
            case PersistentVolume -> StorageReader.volume(key.name(), object);
            case StorageClass -> StorageReader.storageClass(key.name(), object);
            case CSINode -> StorageReader.csiNode(spec);
            case CSIDriver ->
                new CsiDriver(
                        spec.get("storageCapacity").flagOr(false),
                        spec.get("attachRequired").flagOr(true),
                        spec.get("preventPodSchedulingIfMissing").flagOr(false));
            case PodDisruptionBudget -> disruptionBudget(key, object);
            case Service -> service(object);
            case ServiceAccount -> ServiceAccount.ANY;
            case DeviceClass -> DeviceReader.deviceClass(key.name(), object);
            case ResourceSlice -> DeviceReader.slice(key.name(), spec);
            case ResourceClaim -> DeviceReader.claim(key, object);
            case ResourceClaimTemplate -> new ResourceClaimTemplate(DeviceReader.devices(spec.get("spec")));
            case Deployment, ReplicaSet, StatefulSet, ReplicationController, Rollout ->
                LiveWorkloadReader.replicated(kind, object);
            case Job -> LiveWorkloadReader.job(object);
            case DaemonSet -> LiveWorkloadReader.daemonSet(key, object);
            case HorizontalPodAutoscaler -> autoscaler(spec);
            case NodeReadinessRule -> readinessRule(key.name(), object);
            case NodePool -> KarpenterReader.nodePool(key.name(), object);
            case NodeClaim -> KarpenterReader.nodeClaim(key.name(), object);
            case NodeResourceTopology -> NodeResourceTopologyReader.read(object);
            case ConfigMap -> ClusterAutoscalerStatusReader.read(object);
            case Node, Pod, Lease, Namespace -> throw new IllegalArgumentException(kind + " is not in the catalog");
        };
    }

    private static PriorityClass priorityClass(String name, Field object) {
        boolean preempts = !object.get("preemptionPolicy").textOr("").equals("Never");
        return new PriorityClass(
                new Constraints.Priority(name, object.get("value").integerOr(0), preempts),
                object.get("globalDefault").flagOr(false),
                SpecDigests.ofStored(Kind.PriorityClass.name(), object));
    }

    private static RuntimeClass runtimeClass(Field object) {
        Field scheduling = object.get("scheduling");
        return new RuntimeClass(
                SharedValues.resources(object.get("overhead").get("podFixed")),
                SharedValues.labels(scheduling.get("nodeSelector")),
                scheduling.get("tolerations").each(ConstraintsReader::toleration),
                SpecDigests.ofStored(Kind.RuntimeClass.name(), object));
    }

    private static LimitRange limitRange(String name, Field spec) {
        ResourceList requests = ResourceList.EMPTY;
        ResourceList limits = ResourceList.EMPTY;
        List<LimitRange.Bounds> bounds = new ArrayList<>();
        for (Field item : spec.get("limits").elements()) {
            String type = item.get("type").textOr("");
            ResourceList min = SharedValues.resources(item.get("min"));
            ResourceList max = SharedValues.resources(item.get("max"));
            if (type.equals("Container")) {
                limits = max.overriddenBy(SharedValues.resources(item.get("default")));
                requests = min.overriddenBy(limits).overriddenBy(SharedValues.resources(item.get("defaultRequest")));
            }
            bounds.add(new LimitRange.Bounds(type, min, max, SharedValues.resources(item.get("maxLimitRequestRatio"))));
        }
        return new LimitRange(name, requests, limits, List.copyOf(bounds));
    }

    private static ResourceQuota quota(ObjectKey key, Field object) {
        Field spec = object.get("spec");
        List<Selector.Requirement> scopes = new ArrayList<>(spec.get("scopes")
                .each(scope -> new Selector.Requirement(word(scope), Selector.Operator.Exists, Set.of())));
        scopes.addAll(spec.get("scopeSelector")
                .get("matchExpressions")
                .each(scope -> new Selector.Requirement(
                        word(scope.get("scopeName")),
                        scope.get("operator").oneOf(Selector.Operator.values()),
                        Set.copyOf(words(scope.get("values"))))));
        return new ResourceQuota(
                key,
                SharedValues.resources(spec.get("hard")),
                SharedValues.resources(object.get("status").get("used")),
                new Selector(scopes));
    }

    static PodDisruptionBudget disruptionBudget(ObjectKey key, Field object) {
        Field status = object.get("status");
        boolean alwaysAllow =
                object.get("spec").get("unhealthyPodEvictionPolicy").textOr("").equals("AlwaysAllow");
        return new PodDisruptionBudget(
                key,
                object.get("spec").get("selector").ifPresent(ConstraintsReader::labelSelector),
                status.get("disruptionsAllowed").integerOr(0),
                Math.max(
                        0,
                        status.get("desiredHealthy").integerOr(0)
                                - status.get("currentHealthy").integerOr(0)),
                Set.copyOf(status.get("disruptedPods").entries().keySet()),
                alwaysAllow
                        || (status.get("desiredHealthy").integerOr(0) > 0
                                && status.get("currentHealthy").integerOr(0)
                                        >= status.get("desiredHealthy").integerOr(0)),
                alwaysAllow,
                object.get("spec").get("minAvailable").ifPresent(StrategyReader::share),
                object.get("spec").get("maxUnavailable").ifPresent(StrategyReader::share),
                SharedValues.ignored(object));
    }

    private static HorizontalPodAutoscaler autoscaler(Field spec) {
        Field target = spec.get("scaleTargetRef");
        return new HorizontalPodAutoscaler(
                new Pod.Owner(word(target.get("kind")), target.get("name").textOr("")),
                spec.get("minReplicas").integerOr(1),
                spec.get("maxReplicas").integerOr(Integer.MAX_VALUE));
    }

    /** Reads leniently what only quotas count, so that a mistake there is reported as a refusal and not as an error. */
    private static Service service(Field object) {
        JsonNode spec = object.get("spec").content();
        boolean isLoadBalancer = spec.path("type").asText().equals("LoadBalancer");
        boolean everyPort = spec.path("type").asText().equals("NodePort")
                || (isLoadBalancer && spec.path("allocateLoadBalancerNodePorts").asBoolean(true));
        long nodePorts = spec.path("ports")
                .valueStream()
                .filter(port ->
                        everyPort || (isLoadBalancer && port.path("nodePort").asInt() != 0))
                .count();
        return new Service(
                SharedValues.selector(object.get("spec").get("selector")),
                isLoadBalancer,
                (int) nodePorts,
                everyPort || isLoadBalancer ? nodePortNumbers(spec) : Set.of(),
                SpecDigests.ofStored(Kind.Service.name(), object).packed());
    }

    private static Set<Integer> nodePortNumbers(JsonNode spec) {
        return Stream.concat(
                        spec.path("ports").valueStream().map(port -> port.path("nodePort")),
                        Stream.of(spec.path("healthCheckNodePort")))
                .map(JsonNode::asInt)
                .filter(number -> number != 0)
                .collect(Collectors.toUnmodifiableSet());
    }

    private static ReadinessRule readinessRule(String name, Field object) {
        Field spec = object.get("spec");
        return new ReadinessRule(
                name,
                ConstraintsReader.labelSelector(spec.get("nodeSelector")),
                spec.get("conditions").required().each(CatalogReader::requiredCondition),
                spec.get("conditionPolicy").choice("allOf", "anyOf").equals("anyOf"),
                List.of(),
                Map.of(),
                0,
                spec.get("enforcementMode")
                        .choice("continuous", "bootstrap-only")
                        .equals("bootstrap-only"),
                new ReadinessRule.RuleObject(
                        object.get("metadata").get("uid").textOr(""),
                        NodeReader.taint(spec.get("taint")),
                        spec.get("dryRun").flagOr(false)));
    }

    private static ReadinessRule.RequiredCondition requiredCondition(Field condition) {
        Field fallback = condition.get("defaultStatus");
        return new ReadinessRule.RequiredCondition(
                condition.get("type").text(),
                condition.get("requiredStatus").oneOf(Condition.Status.values()),
                fallback.isPresent() ? fallback.oneOf(Condition.Status.values()) : Condition.Status.Unknown);
    }
}
