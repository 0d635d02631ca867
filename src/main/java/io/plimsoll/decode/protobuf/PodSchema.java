package io.plimsoll.decode.protobuf;

import static io.plimsoll.decode.protobuf.ValueDecoder.ANY_TEXT;
import static io.plimsoll.decode.protobuf.ValueDecoder.FLAG;
import static io.plimsoll.decode.protobuf.ValueDecoder.NUMBER;
import static io.plimsoll.decode.protobuf.ValueDecoder.NUMBER_OR_TEXT;
import static io.plimsoll.decode.protobuf.ValueDecoder.QUANTITY;
import static io.plimsoll.decode.protobuf.ValueDecoder.TEXT;
import static io.plimsoll.decode.protobuf.ValueDecoder.TIME;
import static io.plimsoll.decode.protobuf.ValueDecoder.word;

/**
 * The fields of a pod that our readers look at, by their protobuf field numbers, which never change.
 *
 * <p>A reader that needs another field needs it here too, and in the pods of {@code ProtobufAgreesWithJsonIT}.
 */
final class PodSchema {
    private static final String REQUIRED = "requiredDuringSchedulingIgnoredDuringExecution";
    private static final String PREFERRED = "preferredDuringSchedulingIgnoredDuringExecution";

    /** For messages whose presence matters, but not their content. */
    private static final MessageSchema OPAQUE = new MessageSchema();

    private static final MessageSchema METADATA = MetadataSchema.COMMON
            .field(5, "uid", TEXT)
            .field(6, "resourceVersion", TEXT)
            .map(11, "labels", ANY_TEXT)
            .list(14, "finalizers", ANY_TEXT);

    private static final ValueDecoder RESOURCES = new MessageSchema()
            .map(1, "limits", QUANTITY)
            .map(2, "requests", QUANTITY)
            .recurring();
    private static final MessageSchema REQUIREMENT =
            new MessageSchema().field(1, "key", TEXT).field(2, "operator", TEXT).list(3, "values", ANY_TEXT);
    static final MessageSchema SELECTOR =
            new MessageSchema().map(1, "matchLabels", ANY_TEXT).list(2, "matchExpressions", REQUIREMENT);

    static final MessageSchema POD = new MessageSchema()
            .field(1, "metadata", METADATA)
            .field(2, "spec", spec())
            .field(3, "status", status());

    private PodSchema() {}

    private static MessageSchema spec() {
        return new MessageSchema()
                .list(
                        1,
                        "volumes",
                        new MessageSchema()
                                .field(1, "name", TEXT)
                                .inline(2, volumeSource())
                                .recurring())
                .list(2, "containers", container().recurring())
                .field(3, "restartPolicy", word())
                .field(4, "terminationGracePeriodSeconds", NUMBER)
                .field(5, "activeDeadlineSeconds", NUMBER)
                .map(7, "nodeSelector", ANY_TEXT)
                .field(8, "serviceAccountName", word())
                .field(10, "nodeName", TEXT)
                .field(11, "hostNetwork", FLAG)
                .field(12, "hostPID", FLAG)
                .field(13, "hostIPC", FLAG)
                .field(14, "securityContext", SecurityContextSchema.OF_POD.recurring())
                .field(18, "affinity", affinity().recurring())
                .field(19, "schedulerName", word())
                .list(20, "initContainers", container().recurring())
                .list(22, "tolerations", toleration().recurring())
                .field(24, "priorityClassName", word())
                .field(25, "priority", NUMBER)
                .field(29, "runtimeClassName", TEXT)
                .field(31, "preemptionPolicy", word())
                .map(32, "overhead", QUANTITY)
                .list(33, "topologySpreadConstraints", spread().recurring())
                .field(36, "os", new MessageSchema().field(1, "name", TEXT))
                .field(37, "hostUsers", FLAG)
                .list(38, "schedulingGates", new MessageSchema().field(1, "name", TEXT))
                .list(
                        39,
                        "resourceClaims",
                        new MessageSchema()
                                .field(1, "name", TEXT)
                                .field(3, "resourceClaimName", TEXT)
                                .field(4, "resourceClaimTemplateName", TEXT))
                .field(40, "resources", RESOURCES)
                .field(43, "schedulingGroup", OPAQUE);
    }

    private static MessageSchema container() {
        MessageSchema port = new MessageSchema()
                .field(1, "name", TEXT)
                .field(2, "hostPort", NUMBER)
                .field(3, "containerPort", NUMBER)
                .field(4, "protocol", TEXT)
                .field(5, "hostIP", TEXT);
        ValueDecoder probe = new MessageSchema()
                .inline(
                        1,
                        action().field(
                                        4,
                                        "grpc",
                                        new MessageSchema()
                                                .field(1, "port", NUMBER)
                                                .field(2, "service", TEXT)))
                .field(2, "initialDelaySeconds", NUMBER)
                .field(3, "timeoutSeconds", NUMBER)
                .field(4, "periodSeconds", NUMBER)
                .field(6, "failureThreshold", NUMBER)
                .field(7, "terminationGracePeriodSeconds", NUMBER)
                .recurring();
        MessageSchema hook = action().field(4, "sleep", new MessageSchema().field(1, "seconds", NUMBER));
        return new MessageSchema()
                .field(1, "name", ANY_TEXT)
                .field(2, "image", TEXT)
                .list(6, "ports", port.recurring())
                .field(8, "resources", RESOURCES)
                .field(10, "livenessProbe", probe)
                .field(11, "readinessProbe", probe)
                .field(
                        12,
                        "lifecycle",
                        new MessageSchema().field(1, "postStart", hook).field(2, "preStop", hook))
                .field(15, "securityContext", SecurityContextSchema.OF_CONTAINER.recurring())
                .field(22, "startupProbe", probe)
                .field(24, "restartPolicy", word())
                .list(25, "restartPolicyRules", new MessageSchema().field(1, "action", TEXT));
    }

    private static MessageSchema action() {
        MessageSchema httpGet = new MessageSchema()
                .field(1, "path", TEXT)
                .field(2, "port", NUMBER_OR_TEXT)
                .field(3, "host", TEXT)
                .list(
                        5,
                        "httpHeaders",
                        new MessageSchema().field(1, "name", TEXT).field(2, "value", TEXT));
        return new MessageSchema()
                .field(1, "exec", new MessageSchema().list(1, "command", ANY_TEXT))
                .field(2, "httpGet", httpGet)
                .field(
                        3,
                        "tcpSocket",
                        new MessageSchema().field(1, "port", NUMBER_OR_TEXT).field(2, "host", TEXT));
    }

    private static MessageSchema volumeSource() {
        MessageSchema claim = new MessageSchema()
                .list(1, "accessModes", ANY_TEXT)
                .field(2, "resources", RESOURCES)
                .field(4, "selector", SELECTOR)
                .field(5, "storageClassName", ANY_TEXT)
                .field(6, "volumeMode", TEXT);
        MessageSchema template =
                new MessageSchema().field(1, "metadata", METADATA).field(2, "spec", claim);
        return new MessageSchema()
                .field(1, "hostPath", OPAQUE)
                .field(2, "emptyDir", new MessageSchema().field(1, "medium", TEXT))
                .field(3, "gcePersistentDisk", OPAQUE)
                .field(4, "awsElasticBlockStore", OPAQUE)
                .field(5, "gitRepo", OPAQUE)
                .field(6, "secret", OPAQUE)
                .field(7, "nfs", OPAQUE)
                .field(8, "iscsi", OPAQUE)
                .field(10, "persistentVolumeClaim", new MessageSchema().field(1, "claimName", ANY_TEXT))
                .field(9, "glusterfs", OPAQUE)
                .field(11, "rbd", OPAQUE)
                .field(12, "flexVolume", OPAQUE)
                .field(13, "cinder", OPAQUE)
                .field(14, "cephfs", OPAQUE)
                .field(15, "flocker", OPAQUE)
                .field(17, "fc", OPAQUE)
                .field(18, "azureFile", OPAQUE)
                .field(19, "configMap", OPAQUE)
                .field(20, "vsphereVolume", OPAQUE)
                .field(21, "quobyte", OPAQUE)
                .field(22, "azureDisk", OPAQUE)
                .field(23, "photonPersistentDisk", OPAQUE)
                .field(24, "portworxVolume", OPAQUE)
                .field(25, "scaleIO", OPAQUE)
                .field(27, "storageos", OPAQUE)
                .field(28, "csi", OPAQUE)
                .field(29, "ephemeral", new MessageSchema().field(1, "volumeClaimTemplate", template));
    }

    private static MessageSchema affinity() {
        MessageSchema nodeTerm =
                new MessageSchema().list(1, "matchExpressions", REQUIREMENT).list(2, "matchFields", REQUIREMENT);
        MessageSchema toNodes = new MessageSchema()
                .field(1, REQUIRED, new MessageSchema().list(1, "nodeSelectorTerms", nodeTerm))
                .list(
                        2,
                        PREFERRED,
                        new MessageSchema().field(1, "weight", NUMBER).field(2, "preference", nodeTerm));
        MessageSchema podTerm = new MessageSchema()
                .field(1, "labelSelector", SELECTOR)
                .list(2, "namespaces", ANY_TEXT)
                .field(3, "topologyKey", TEXT)
                .field(4, "namespaceSelector", SELECTOR)
                .list(5, "matchLabelKeys", ANY_TEXT)
                .list(6, "mismatchLabelKeys", ANY_TEXT);
        MessageSchema toPods = new MessageSchema()
                .list(1, REQUIRED, podTerm)
                .list(
                        2,
                        PREFERRED,
                        new MessageSchema().field(1, "weight", NUMBER).field(2, "podAffinityTerm", podTerm));
        return new MessageSchema()
                .field(1, "nodeAffinity", toNodes)
                .field(2, "podAffinity", toPods)
                .field(3, "podAntiAffinity", toPods);
    }

    private static MessageSchema toleration() {
        return new MessageSchema()
                .field(1, "key", TEXT)
                .field(2, "operator", TEXT)
                .field(3, "value", TEXT)
                .field(4, "effect", TEXT)
                .field(5, "tolerationSeconds", NUMBER);
    }

    private static MessageSchema spread() {
        return new MessageSchema()
                .field(1, "maxSkew", NUMBER)
                .field(2, "topologyKey", TEXT)
                .field(3, "whenUnsatisfiable", TEXT)
                .field(4, "labelSelector", SELECTOR)
                .field(5, "minDomains", NUMBER)
                .field(6, "nodeAffinityPolicy", TEXT)
                .field(7, "nodeTaintsPolicy", TEXT)
                .list(8, "matchLabelKeys", ANY_TEXT);
    }

    private static MessageSchema status() {
        MessageSchema condition = new MessageSchema()
                .field(1, "type", word())
                .field(2, "status", word())
                .field(4, "lastTransitionTime", TIME)
                .field(5, "reason", TEXT)
                .field(6, "message", TEXT);
        return new MessageSchema()
                .field(1, "phase", word())
                .list(2, "conditions", condition)
                .field(3, "message", TEXT)
                .field(4, "reason", TEXT)
                .field(7, "startTime", TIME)
                .list(8, "containerStatuses", containerStatus())
                .field(9, "qosClass", word())
                .list(10, "initContainerStatuses", containerStatus())
                .field(11, "nominatedNodeName", TEXT)
                .list(
                        15,
                        "resourceClaimStatuses",
                        new MessageSchema().field(1, "name", TEXT).field(2, "resourceClaimName", TEXT))
                .map(19, "allocatedResources", QUANTITY)
                .field(20, "resources", RESOURCES);
    }

    private static MessageSchema containerStatus() {
        MessageSchema terminated = new MessageSchema()
                .field(1, "exitCode", NUMBER)
                .field(3, "reason", TEXT)
                .field(4, "message", TEXT)
                .field(5, "startedAt", TIME)
                .field(6, "finishedAt", TIME);
        MessageSchema state = new MessageSchema()
                .field(
                        1,
                        "waiting",
                        new MessageSchema().field(1, "reason", TEXT).field(2, "message", TEXT))
                .field(2, "running", new MessageSchema().field(1, "startedAt", TIME))
                .field(3, "terminated", terminated);
        return new MessageSchema()
                .field(1, "name", word())
                .field(2, "state", state)
                .field(3, "lastState", state.recurring())
                .field(4, "ready", FLAG)
                .field(5, "restartCount", NUMBER)
                .field(9, "started", FLAG)
                .map(10, "allocatedResources", QUANTITY)
                .field(11, "resources", RESOURCES);
    }
}
