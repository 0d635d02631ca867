package io.plimsoll.manifest;

import java.io.IOException;
import java.io.InputStream;
import java.util.function.Consumer;

/** Reads the API server's JSON as it arrives, so that no more than one object is ever held. */
public final class ApiStream {
    private ApiStream() {}

    /** Hands over each item of a list, and returns the list's metadata. */
    public static Field readList(InputStream json, Consumer<Field> items) throws IOException {
        JsonCursor cursor = new JsonCursor(json);
        if (!cursor.nextDocument()) {
            throw new IOException("the reply is empty");
        }
        return new ObjectWalk(cursor, items).document().get("metadata");
    }

    /** Hands over each event of a watch, until the server ends it. */
    public static void readEvents(InputStream json, Consumer<Field> events) throws IOException {
        JsonCursor cursor = new JsonCursor(json);
        while (cursor.nextDocument()) {
            events.accept(Field.root(cursor.value(), () -> "watch event"));
        }
    }
}
