package io.plimsoll.decode.protobuf;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.POJONode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.io.IOException;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** How the value of a field is read. */
@FunctionalInterface
interface ValueDecoder {
    /** Protobuf writes empty strings, where JSON omits the field. */
    ValueDecoder TEXT = wire -> unlessEmpty(wire.text());

    /** For places where an empty string differs from a missing one, as in a list or a map. */
    ValueDecoder ANY_TEXT = wire -> TextNode.valueOf(wire.text());

    ValueDecoder NUMBER = wire -> LongNode.valueOf(wire.number());
    /** Protobuf writes a zero, where JSON omits the field. */
    ValueDecoder NUMBER_UNLESS_ZERO = wire -> {
        long number = wire.number();
        return number == 0 ? null : LongNode.valueOf(number);
    };

    ValueDecoder FLAG = wire -> BooleanNode.valueOf(wire.number() != 0);

    /** For a boolean that JSON omits when it is false. Protobuf always writes it. */
    ValueDecoder FLAG_UNLESS_FALSE = wire -> wire.number() == 0 ? null : BooleanNode.TRUE;

    ValueDecoder TIME = wire -> time(wire.message());
    ValueDecoder QUANTITY = new MessageSchema().field(1, "string", TEXT).unwrapped(quantity -> quantity.get("string"));
    ValueDecoder NUMBER_OR_TEXT = new MessageSchema()
            .field(1, "isText", FLAG)
            .field(2, "number", NUMBER)
            .field(3, "text", ANY_TEXT)
            .unwrapped(either -> either.get(either.path("isText").asBoolean() ? "text" : "number"));

    /** Null for a value that JSON would leave out. */
    @Nullable
    JsonNode read(ProtobufCursor wire) throws IOException;

    /** For a delimited value that is mostly the same as in the object before. It is then decoded only once. */
    static ValueDecoder recurring(ContentDecoder decoder) {
        return wire -> wire.message().asRecurring(decoder);
    }

    /** For text that is mostly one of a few words, or the same as in the object before. */
    static ValueDecoder word() {
        return recurring(content -> unlessEmpty(content.asText()));
    }

    private static @Nullable JsonNode unlessEmpty(String text) {
        return text.isEmpty() ? null : TextNode.valueOf(text);
    }

    /** An {@link Instant}, which saves writing it out only to parse it again. */
    private static @Nullable JsonNode time(ProtobufCursor time) throws IOException {
        JsonNode instant = null;
        while (time.next()) {
            if (time.fieldNumber() == 1) {
                long seconds = time.number();
                instant = Math.abs((double) seconds) < Instant.MAX.getEpochSecond() / 2.0
                        ? new POJONode(Instant.ofEpochSecond(seconds))
                        : LongNode.valueOf(seconds);
            } else {
                time.skip();
            }
        }
        return instant;
    }
}
