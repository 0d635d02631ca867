package io.plimsoll.decode.protobuf;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Makes a value of all that is left in a cursor. */
@FunctionalInterface
interface ContentDecoder {
    /** Null for a value that JSON would leave out. */
    @Nullable
    JsonNode decode(ProtobufCursor content) throws IOException;
}
