package io.plimsoll.decode.protobuf;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Remembers the last few values that each decoder read from one list. Replicas are adjacent there, and most of their
 * parts are byte for byte the same.
 */
final class RecurringValues {
    /** Enough for the containers or the conditions of one pod. */
    private static final int KEPT_PER_DECODER = 8;

    private record Decoded(ProtobufCursor content, @Nullable JsonNode value) {}

    private static final class Latest {
        private final @Nullable Decoded[] values = new Decoded[KEPT_PER_DECODER];
        private int newest;
    }

    private final IdentityHashMap<ContentDecoder, Latest> byDecoder = new IdentityHashMap<>();

    /** The result is shared, so nobody may change it. */
    @Nullable
    JsonNode decode(ContentDecoder decoder, ProtobufCursor content) throws IOException {
        Latest latest = byDecoder.computeIfAbsent(decoder, first -> new Latest());
        for (int age = 0; age < KEPT_PER_DECODER; age++) {
            Decoded known = latest.values[(latest.newest + age) % KEPT_PER_DECODER];
            if (known != null && known.content().hasSameBytes(content)) {
                return known.value();
            }
        }
        JsonNode value = decoder.decode(content);
        latest.newest = (latest.newest + KEPT_PER_DECODER - 1) % KEPT_PER_DECODER;
        latest.values[latest.newest] = new Decoded(content, value);
        return value;
    }
}
