package io.plimsoll.decode.protobuf;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The fields that we keep of one message, by number, under their JSON names. All others are skipped. */
final class MessageSchema implements ValueDecoder {
    private interface Slot {
        void fill(ObjectNode object, ProtobufCursor wire) throws IOException;
    }

    private final @Nullable Slot[] slots;
    private final FieldNames names;

    MessageSchema() {
        this(new Slot[0], List.of());
    }

    private MessageSchema(@Nullable Slot[] slots, List<String> names) {
        this.slots = slots;
        this.names = new FieldNames(names);
    }

    MessageSchema field(int number, String name, ValueDecoder value) {
        return with(number, List.of(name), (object, wire) -> {
            JsonNode read = value.read(wire);
            if (read != null) {
                object.set(name, read);
            }
        });
    }

    MessageSchema list(int number, String name, ValueDecoder element) {
        return with(
                number,
                List.of(name),
                (object, wire) -> object.withArrayProperty(name).add(element.read(wire)));
    }

    MessageSchema map(int number, String name, ValueDecoder value) {
        return map(number, name, value, key -> true);
    }

    /** The values of unwanted keys are not even decoded, since an annotation can hold a whole manifest. */
    MessageSchema map(int number, String name, ValueDecoder value, Predicate<String> wanted) {
        ContentDecoder map = entries -> entriesOf(entries, value, wanted);
        return with(number, List.of(name), (object, wire) -> {
            if (wire.repeatedFields().asRecurring(map) instanceof ObjectNode read) {
                // Protobuf allows other fields between the entries.
                object.set(
                        name,
                        object.get(name) instanceof ObjectNode earlier
                                ? earlier.deepCopy().setAll(read)
                                : read);
            }
        });
    }

    private static @Nullable ObjectNode entriesOf(ProtobufCursor entries, ValueDecoder value, Predicate<String> wanted)
            throws IOException {
        ObjectNode map = JsonNodeFactory.instance.objectNode();
        while (entries.next()) {
            ProtobufCursor entry = entries.message();
            String key = "";
            while (entry.next()) {
                if (entry.fieldNumber() == 1) {
                    key = entry.text();
                } else if (entry.fieldNumber() == 2 && wanted.test(key)) {
                    map.set(key, value.read(entry));
                } else {
                    entry.skip();
                }
            }
        }
        return map.isEmpty() ? null : map;
    }

    /** For a nested message whose fields are inlined in JSON. */
    MessageSchema inline(int number, MessageSchema inner) {
        return with(number, inner.names.all(), (object, wire) -> inner.fill(object, wire.message()));
    }

    /** For a message that JSON writes as a single value. */
    ValueDecoder unwrapped(Function<JsonNode, @Nullable JsonNode> content) {
        return ValueDecoder.recurring(message -> content.apply(decode(message)));
    }

    /** For a message that is mostly the same as in the object before. It is then decoded only once. */
    ValueDecoder recurring() {
        return ValueDecoder.recurring(this::decode);
    }

    @Override
    public ObjectNode read(ProtobufCursor field) throws IOException {
        return decode(field.message());
    }

    ObjectNode decode(ProtobufCursor message) throws IOException {
        ObjectNode object = new ObjectNode(JsonNodeFactory.instance, new MessageFields(names));
        fill(object, message);
        return object;
    }

    private void fill(ObjectNode object, ProtobufCursor message) throws IOException {
        while (message.next()) {
            Slot slot = message.fieldNumber() < slots.length ? slots[(int) message.fieldNumber()] : null;
            if (slot == null) {
                message.skip();
            } else {
                slot.fill(object, message);
            }
        }
    }

    private MessageSchema with(int number, List<String> moreNames, Slot slot) {
        @Nullable Slot[] more = Arrays.copyOf(slots, Math.max(slots.length, number + 1));
        more[number] = slot;
        return new MessageSchema(
                more,
                Stream.concat(names.all().stream(), moreNames.stream())
                        .distinct()
                        .toList());
    }
}
