package io.plimsoll.decode.protobuf;

import static io.plimsoll.decode.protobuf.ValueDecoder.NUMBER;
import static io.plimsoll.decode.protobuf.ValueDecoder.NUMBER_UNLESS_ZERO;
import static io.plimsoll.decode.protobuf.ValueDecoder.TEXT;
import static io.plimsoll.decode.protobuf.ValueDecoder.TIME;

/** The fields that are read of a ReplicaSet that has a controller. Its labels and its pod template are not among them. */
final class ReplicaSetSchema {
    private static final MessageSchema METADATA = MetadataSchema.COMMON.field(7, "generation", NUMBER_UNLESS_ZERO);

    private static final MessageSchema CONDITION = new MessageSchema()
            .field(1, "type", TEXT)
            .field(2, "status", TEXT)
            .field(3, "lastTransitionTime", TIME)
            .field(4, "reason", TEXT)
            .field(5, "message", TEXT);

    static final MessageSchema REPLICA_SET = new MessageSchema()
            .field(1, "metadata", METADATA)
            .field(2, "spec", new MessageSchema().field(1, "replicas", NUMBER).field(2, "selector", PodSchema.SELECTOR))
            .field(
                    3,
                    "status",
                    new MessageSchema()
                            .field(1, "replicas", NUMBER)
                            .field(3, "observedGeneration", NUMBER_UNLESS_ZERO)
                            .list(6, "conditions", CONDITION)
                            .recurring());

    private ReplicaSetSchema() {}
}
