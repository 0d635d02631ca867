package io.plimsoll.decode.protobuf;

import static io.plimsoll.decode.protobuf.ValueDecoder.ANY_TEXT;
import static io.plimsoll.decode.protobuf.ValueDecoder.FLAG_UNLESS_FALSE;
import static io.plimsoll.decode.protobuf.ValueDecoder.NUMBER;
import static io.plimsoll.decode.protobuf.ValueDecoder.NUMBER_UNLESS_ZERO;
import static io.plimsoll.decode.protobuf.ValueDecoder.QUANTITY;
import static io.plimsoll.decode.protobuf.ValueDecoder.TEXT;
import static io.plimsoll.decode.protobuf.ValueDecoder.TIME;

/**
 * The fields of a node that our readers look at.
 *
 * <p>A reader that needs another field needs it here too, and in the node of {@code every-saved-field.yaml}.
 */
final class NodeSchema {
    private static final MessageSchema METADATA = MetadataSchema.COMMON
            .field(5, "uid", TEXT)
            .field(6, "resourceVersion", TEXT)
            .map(11, "labels", ANY_TEXT);

    static final MessageSchema NODE = new MessageSchema()
            .field(1, "metadata", METADATA)
            .field(2, "spec", spec())
            .field(3, "status", status());

    private NodeSchema() {}

    private static MessageSchema spec() {
        MessageSchema taint = new MessageSchema()
                .field(1, "key", ANY_TEXT)
                .field(2, "value", TEXT)
                .field(3, "effect", ANY_TEXT)
                .field(4, "timeAdded", TIME);
        return new MessageSchema()
                .field(1, "podCIDR", TEXT)
                .field(4, "unschedulable", FLAG_UNLESS_FALSE)
                .list(5, "taints", taint)
                .list(7, "podCIDRs", ANY_TEXT);
    }

    private static MessageSchema status() {
        MessageSchema condition = new MessageSchema()
                .field(1, "type", TEXT)
                .field(2, "status", TEXT)
                .field(3, "lastHeartbeatTime", TIME)
                .field(4, "lastTransitionTime", TIME)
                .field(5, "reason", TEXT)
                .field(6, "message", TEXT);
        MessageSchema endpoints =
                new MessageSchema().field(1, "kubeletEndpoint", new MessageSchema().field(1, "Port", NUMBER));
        return new MessageSchema()
                .map(1, "capacity", QUANTITY)
                .map(2, "allocatable", QUANTITY)
                .list(4, "conditions", condition)
                .list(5, "addresses", new MessageSchema().field(1, "type", TEXT).field(2, "address", TEXT))
                .field(6, "daemonEndpoints", endpoints)
                .field(7, "nodeInfo", nodeInfo())
                .list(
                        8,
                        "images",
                        new MessageSchema().list(1, "names", ANY_TEXT).field(2, "sizeBytes", NUMBER_UNLESS_ZERO))
                .list(14, "declaredFeatures", ANY_TEXT);
    }

    private static MessageSchema nodeInfo() {
        return new MessageSchema()
                .field(3, "bootID", TEXT)
                .field(4, "kernelVersion", TEXT)
                .field(5, "osImage", TEXT)
                .field(6, "containerRuntimeVersion", TEXT)
                .field(7, "kubeletVersion", TEXT)
                .field(9, "operatingSystem", TEXT)
                .field(10, "architecture", TEXT)
                .field(11, "swap", new MessageSchema().field(1, "capacity", NUMBER));
    }
}
