package io.plimsoll.decode.protobuf;

import static io.plimsoll.decode.protobuf.ValueDecoder.NUMBER;
import static io.plimsoll.decode.protobuf.ValueDecoder.TEXT;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Map;
import java.util.function.Consumer;

/** Reads lists of pods, nodes and ReplicaSets, and watches of pods, as they arrive. Only one object is in memory at a time. */
public final class ProtobufStream {
    public static final String MEDIA_TYPE = "application/vnd.kubernetes.protobuf";

    /** Several times the largest object that etcd stores. */
    private static final int MAX_OBJECT_BYTES = 16 << 20;

    private static final byte[] MAGIC = {'k', '8', 's', 0};
    private static final int FIRST_FIELD = 1 << 3 | ProtobufCursor.DELIMITED;
    private static final int SECOND_FIELD = 2 << 3 | ProtobufCursor.DELIMITED;

    private static final MessageSchema TYPE = new MessageSchema().field(2, "kind", TEXT);
    private static final MessageSchema LIST_METADATA =
            new MessageSchema().field(2, "resourceVersion", TEXT).field(3, "continue", TEXT);
    private static final MessageSchema STATUS =
            new MessageSchema().field(3, "message", TEXT).field(6, "code", NUMBER);
    private static final MessageSchema EVENT = new MessageSchema()
            .field(1, "type", TEXT)
            .inline(2, new MessageSchema().field(1, "object", wire -> readObject(wire.bytes())));

    private static final Map<String, MessageSchema> ITEMS_BY_LIST_KIND = Map.of(
            "PodList", PodSchema.POD, "NodeList", NodeSchema.NODE, "ReplicaSetList", ReplicaSetSchema.REPLICA_SET);

    private final InputStream bytes;
    private long position;

    private ProtobufStream(InputStream bytes) {
        this.bytes = bytes;
    }

    /** A list or an object starts with the magic number, and a watch with the top byte of a length. */
    public static boolean startsWith(int firstByte) {
        return firstByte == MAGIC[0] || firstByte == 0;
    }

    /** Passes on each item of a list, and returns the list's metadata. */
    public static JsonNode readList(InputStream list, Consumer<JsonNode> items) throws IOException {
        return new ProtobufStream(list).list(items);
    }

    /** Passes on each event of a watch, until the server ends it. */
    public static void readEvents(InputStream watch, Consumer<JsonNode> events) throws IOException {
        ProtobufStream frames = new ProtobufStream(watch);
        for (int first = watch.read(); first >= 0; first = watch.read()) {
            long length = (long) first << 24 | frames.nextByte() << 16 | frames.nextByte() << 8 | frames.nextByte();
            events.accept(EVENT.decode(new ProtobufCursor(frames.take(length))));
        }
    }

    /** A pod, or the Status with which the server reports an error. */
    public static JsonNode readObject(byte[] enveloped) throws IOException {
        ProtobufStream stream = new ProtobufStream(new ByteArrayInputStream(enveloped));
        MessageSchema schema = stream.openEnvelope().equals("Status") ? STATUS : PodSchema.POD;
        return schema.decode(new ProtobufCursor(stream.take(stream.varint())));
    }

    /** A list that lacked some items would delete them from the cache, so anything unexpected is an error. */
    private JsonNode list(Consumer<JsonNode> items) throws IOException {
        MessageSchema item = ITEMS_BY_LIST_KIND.get(openEnvelope());
        if (item == null) {
            throw ProtobufCursor.malformed("it is not a list of pods, nodes or ReplicaSets");
        }
        long length = varint();
        long end = position + length;
        require(varint() == FIRST_FIELD, "the list has no metadata");
        JsonNode metadata = LIST_METADATA.decode(new ProtobufCursor(take(varint())));
        RecurringValues repeats = new RecurringValues();
        while (position < end) {
            require(varint() == SECOND_FIELD, "the list has something other than items");
            items.accept(item.decode(new ProtobufCursor(take(varint()), repeats)));
        }
        require(position == end, "an item runs past the end of the list");
        // The checksum of a compressed reply comes last.
        bytes.transferTo(OutputStream.nullOutputStream());
        return metadata;
    }

    /** Returns the kind of what is inside, whose length comes next. */
    private String openEnvelope() throws IOException {
        require(Arrays.equals(take(MAGIC.length), MAGIC) && varint() == FIRST_FIELD, "it has no envelope");
        String kind =
                TYPE.decode(new ProtobufCursor(take(varint()))).path("kind").asText();
        require(varint() == SECOND_FIELD, "the envelope is empty");
        return kind;
    }

    private byte[] take(long length) throws IOException {
        require(length >= 0 && length <= MAX_OBJECT_BYTES, "an object is too large");
        byte[] taken = new byte[(int) length];
        if (bytes.readNBytes(taken, 0, taken.length) < length) {
            throw cutShort();
        }
        position += length;
        return taken;
    }

    private long varint() throws IOException {
        long value = 0;
        for (int shift = 0; shift < Long.SIZE; shift += 7) {
            int next = nextByte();
            value |= (long) (next & 0x7F) << shift;
            if (next < 0x80) {
                return value;
            }
        }
        throw ProtobufCursor.malformed("a number is too long");
    }

    private int nextByte() throws IOException {
        int next = bytes.read();
        if (next < 0) {
            throw cutShort();
        }
        position++;
        return next;
    }

    private static void require(boolean met, String otherwise) throws IOException {
        if (!met) {
            throw ProtobufCursor.malformed(otherwise);
        }
    }

    private static EOFException cutShort() {
        return new EOFException("the reply was cut short");
    }
}
