package io.plimsoll.decode;

import com.fasterxml.jackson.databind.JsonNode;
import io.plimsoll.decode.document.Documents;
import io.plimsoll.decode.document.Field;
import io.plimsoll.decode.document.JsonCursor;
import io.plimsoll.decode.document.ObjectFinder;
import io.plimsoll.decode.protobuf.ProtobufStream;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.Consumer;

/**
 * Reads the API server's replies as they arrive, so that only one object is in memory at a time. They are JSON or
 * protobuf.
 */
public final class ApiStream {
    private static final int LIST_BUFFER_BYTES = 64 << 10;

    private ApiStream() {}

    /** Passes on each item of a list, and returns the list's metadata. */
    public static Field readList(InputStream reply, Consumer<Field> items) throws IOException {
        InputStream bytes = new BufferedInputStream(reply, LIST_BUFFER_BYTES);
        if (isProtobuf(bytes)) {
            return Field.root(
                    ProtobufStream.readList(bytes, item -> items.accept(Field.root(item, () -> "list item"))),
                    () -> "list");
        }
        JsonCursor cursor = new JsonCursor(bytes);
        if (!cursor.nextDocument()) {
            throw new IOException("the reply is empty");
        }
        return new ObjectFinder(cursor, items).document().get("metadata");
    }

    /** Passes on each event of a watch, until the server ends it. */
    public static void readEvents(InputStream reply, Consumer<Field> events) throws IOException {
        Consumer<JsonNode> sink = event -> events.accept(Field.root(event, () -> "watch event"));
        InputStream bytes = new BufferedInputStream(reply);
        if (isProtobuf(bytes)) {
            ProtobufStream.readEvents(bytes, sink);
            return;
        }
        JsonCursor cursor = new JsonCursor(bytes);
        while (cursor.nextDocument()) {
            sink.accept(cursor.value());
        }
    }

    /** For a reply of one object, such as the Status of an error. */
    public static Field readObject(byte[] reply) throws IOException {
        return reply.length > 0 && ProtobufStream.startsWith(reply[0])
                ? Field.root(ProtobufStream.readObject(reply), () -> "reply")
                : Documents.single(reply, "reply");
    }

    private static boolean isProtobuf(InputStream bytes) throws IOException {
        bytes.mark(1);
        int first = bytes.read();
        bytes.reset();
        return ProtobufStream.startsWith(first);
    }
}
