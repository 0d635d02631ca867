package io.plimsoll.decode.object;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.plimsoll.decode.document.Field;
import io.plimsoll.model.pod.ScaleDownRules;
import io.plimsoll.model.pod.SecuritySettings;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** What a snapshot keeps of a pod. Where a rule inspects a command or a header, a stand-in gives it the same result. */
final class SavedPods {
    private static final String OTHER_TARGET = "[left out: differs from the liveness probe]";
    private static final Set<String> ANNOTATIONS =
            Set.of(SharedValues.IGNORE, PodReader.MIRROR_ANNOTATION, PodReader.SOURCE_ANNOTATION);

    /** The volume types that only Pod Security admission reads. */
    private static final List<String> OTHER_RESTRICTED_VOLUMES = List.of(
            "gitRepo",
            "glusterfs",
            "flexVolume",
            "cephfs",
            "flocker",
            "fc",
            "azureFile",
            "quobyte",
            "photonPersistentDisk",
            "scaleIO",
            "storageos");

    static final KeptFields CLAIM_SPEC =
            KeptFields.of("accessModes", "resources.requests", "selector", "storageClassName", "volumeMode");

    private static final KeptFields CLAIM = KeptFields.NONE
            .with("spec", CLAIM_SPEC)
            .with("metadata.annotations", KeptFields.keys(StorageReader.OLD_CLASS_ANNOTATION::equals));

    /** The part of a pod's spec that {@link ConstraintsReader} reads. */
    static final KeptFields CONSTRAINTS = KeptFields.of(
                    "activeDeadlineSeconds",
                    "affinity",
                    "hostNetwork",
                    "nodeSelector",
                    "preemptionPolicy",
                    "priority",
                    "priorityClassName",
                    "schedulerName",
                    "schedulingGates",
                    "tolerations",
                    "topologySpreadConstraints")
            .and("resourceClaims")
            .with("schedulingGroup", KeptFields.NONE)
            .with("volumes", volume());

    private static final KeptFields RESOURCES = KeptFields.of("limits", "requests");

    /** What decides a pod template's requests. */
    static final KeptFields REQUESTING_CONTAINER =
            KeptFields.of("name", "restartPolicy", "restartPolicyRules.action").with("resources", RESOURCES);

    private static final KeptFields PROBE = KeptFields.of(
                    "failureThreshold",
                    "initialDelaySeconds",
                    "periodSeconds",
                    "terminationGracePeriodSeconds",
                    "timeoutSeconds",
                    "grpc.port",
                    "httpGet.host",
                    "httpGet.port",
                    "tcpSocket.host",
                    "tcpSocket.port")
            .with("httpGet.path", path -> TextNode.valueOf(LifecycleReader.withoutQuery(path.asText())))
            .with("exec", KeptFields.NONE);

    private static final KeptFields HOOK = KeptFields.of("httpGet.host", "tcpSocket.host");

    private static final KeptFields SECURITY_CONTEXT = KeptFields.of(
            "allowPrivilegeEscalation",
            "appArmorProfile.type",
            "capabilities",
            "privileged",
            "procMount",
            "runAsNonRoot",
            "runAsUser",
            "seLinuxOptions",
            "seccompProfile.type",
            "sysctls.name",
            "windowsOptions.hostProcess");

    private static final KeptFields CONTAINER = KeptFields.of(
                    "name", "image", "ports", "restartPolicy", "restartPolicyRules.action")
            .with("resources", RESOURCES)
            .with("securityContext", SECURITY_CONTEXT)
            .with("startupProbe", PROBE)
            .with("livenessProbe", PROBE)
            .with("readinessProbe", PROBE)
            .with("lifecycle.postStart", SavedPods::hook)
            .with("lifecycle.preStop", SavedPods::hook);

    private static final KeptFields CONDITION = KeptFields.of("type", "status", "reason", "lastTransitionTime");
    private static final KeptFields EXIT = KeptFields.of("exitCode", "reason", "startedAt", "finishedAt");

    private static final KeptFields STATE = KeptFields.of("running.startedAt", "waiting.reason")
            .with("waiting.message", SavedPods::redacted)
            .with("terminated", SavedPods::exit);

    private static final KeptFields CONTAINER_STATUS = KeptFields.of(
                    "name", "ready", "started", "restartCount", "allocatedResources")
            .with("resources", RESOURCES)
            .with("state", STATE)
            .with("lastState", STATE);

    private SavedPods() {}

    static KeptFields addedTo(KeptFields common) {
        return common.and("metadata.uid", "metadata.labels", "metadata.finalizers")
                .with(
                        "metadata.annotations",
                        KeptFields.keys(key -> ANNOTATIONS.contains(key)
                                || ScaleDownRules.ANNOTATIONS.contains(key)
                                || SecuritySettings.isProfileAnnotation(key)))
                .with(
                        "spec",
                        CONSTRAINTS
                                .and("nodeName", "overhead", "restartPolicy", "terminationGracePeriodSeconds")
                                .and(
                                        "serviceAccountName",
                                        "runtimeClassName",
                                        "hostPID",
                                        "hostIPC",
                                        "hostUsers",
                                        "os.name")
                                .with("securityContext", SECURITY_CONTEXT)
                                .with("resources", RESOURCES)
                                .with("initContainers", each(SavedPods::container))
                                .with("containers", each(SavedPods::container)))
                .and("status.phase", "status.reason", "status.startTime", "status.qosClass", "status.nominatedNodeName")
                .and("status.allocatedResources", "status.resourceClaimStatuses")
                .with("status.resources", RESOURCES)
                .with("status.message", SavedPods::redacted)
                .with("status.conditions", each(SavedPods::condition))
                .with("status.initContainerStatuses", CONTAINER_STATUS)
                .with("status.containerStatuses", CONTAINER_STATUS);
    }

    private static KeptFields volume() {
        KeptFields volume = KeptFields.of("name");
        for (String source : Stream.of(
                        LifecycleReader.MOUNTED,
                        StorageReader.CLOUD_DISKS,
                        StorageReader.EXCLUSIVE_DISKS,
                        OTHER_RESTRICTED_VOLUMES)
                .flatMap(List::stream)
                .toList()) {
            volume = volume.with(source, KeptFields.NONE);
        }
        return volume.and("persistentVolumeClaim.claimName", "emptyDir.medium")
                .with("ephemeral.volumeClaimTemplate", CLAIM);
    }

    /** Two probes that differ only in what is left out must still differ. */
    private static JsonNode container(JsonNode container) {
        ObjectNode kept = CONTAINER.ofObject(container);
        if (LifecycleReader.hasEqualProbes(field(kept)) && !LifecycleReader.hasEqualProbes(field(container))) {
            ObjectNode probe = kept.withObjectProperty("readinessProbe");
            probe.withObjectProperty(LifecycleReader.kindOf(field(probe))).put("service", OTHER_TARGET);
        }
        return kept;
    }

    /** All that is read of a hook is its host, and how long it sleeps. */
    private static JsonNode hook(JsonNode hook) {
        ObjectNode kept = HOOK.ofObject(hook);
        Long seconds = LifecycleReader.sleepSeconds(field(hook));
        if (seconds != null) {
            kept.putObject("sleep").put("seconds", seconds);
        }
        return kept;
    }

    private static JsonNode condition(JsonNode condition) {
        ObjectNode kept = CONDITION.ofObject(condition);
        if (condition.path("type").asText().equals(PodReportReader.DISRUPTION_TARGET)) {
            return kept.set("message", redacted(condition.path("message")));
        }
        boolean isMessageRead = condition.path("type").asText().equals("PodScheduled")
                || condition.path("reason").asText().equals("ReadinessGatesNotReady");
        return isMessageRead && condition.has("message") ? kept.set("message", condition.get("message")) : kept;
    }

    private static JsonNode exit(JsonNode exit) {
        ObjectNode kept = EXIT.ofObject(exit);
        return PodReportReader.TOLD_BY_RUNTIME.contains(exit.path("reason").asText())
                ? kept.set("message", redacted(exit.path("message")))
                : kept;
    }

    private static JsonNode redacted(JsonNode message) {
        return TextNode.valueOf(Redaction.of(message.asText("")));
    }

    private static UnaryOperator<JsonNode> each(Function<JsonNode, JsonNode> element) {
        return list -> {
            ArrayNode kept = JsonNodeFactory.instance.arrayNode();
            list.forEach(value -> kept.add(element.apply(value)));
            return kept;
        };
    }

    private static Field field(JsonNode value) {
        return Field.root(value, () -> "Pod");
    }
}
