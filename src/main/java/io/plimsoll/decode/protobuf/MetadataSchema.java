package io.plimsoll.decode.protobuf;

import static io.plimsoll.decode.protobuf.ValueDecoder.ANY_TEXT;
import static io.plimsoll.decode.protobuf.ValueDecoder.FLAG;
import static io.plimsoll.decode.protobuf.ValueDecoder.TEXT;
import static io.plimsoll.decode.protobuf.ValueDecoder.TIME;
import static io.plimsoll.decode.protobuf.ValueDecoder.word;

import io.plimsoll.model.node.NodeAnnotations;
import io.plimsoll.model.pod.ScaleDownRules;
import io.plimsoll.model.pod.SecuritySettings;

/** The fields of {@code metadata} that are read of every kind. A kind's schema adds its own. */
final class MetadataSchema {
    private static final ValueDecoder OWNER = new MessageSchema()
            .field(1, "kind", TEXT)
            .field(3, "name", TEXT)
            .field(6, "controller", FLAG)
            .recurring();

    static final MessageSchema COMMON = new MessageSchema()
            .field(1, "name", TEXT)
            .field(3, "namespace", word())
            .field(8, "creationTimestamp", TIME)
            .field(9, "deletionTimestamp", TIME)
            .map(12, "annotations", ANY_TEXT, MetadataSchema::isRead)
            .list(13, "ownerReferences", OWNER);

    private MetadataSchema() {}

    private static boolean isRead(String annotation) {
        return annotation.startsWith("plimsoll/")
                || ScaleDownRules.ANNOTATIONS.contains(annotation)
                || annotation.equals(NodeAnnotations.SCALE_DOWN_DISABLED)
                || annotation.startsWith(NodeAnnotations.COMPLETED_UPSTREAM)
                || SecuritySettings.isProfileAnnotation(annotation)
                || annotation.startsWith("kubernetes.io/config.")
                || annotation.startsWith("volume.beta.kubernetes.io/");
    }
}
