package io.plimsoll.decode.protobuf;

import com.fasterxml.jackson.databind.JsonNode;
import io.plimsoll.model.collection.SetView;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The fields of a decoded message. Its schema has their names, so this takes a quarter of a hash map's memory. */
final class MessageFields extends AbstractMap<String, JsonNode> {
    private final FieldNames names;
    private final @Nullable JsonNode[] values;
    private int size;

    MessageFields(FieldNames names) {
        this.names = names;
        values = new JsonNode[names.size()];
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public @Nullable JsonNode get(@Nullable Object name) {
        int position = name instanceof String text ? names.positionOf(text) : FieldNames.UNKNOWN;
        return position == FieldNames.UNKNOWN ? null : values[position];
    }

    /** The name must be one of the schema's. */
    @Override
    public @Nullable JsonNode put(String name, JsonNode value) {
        int position = names.positionOf(name);
        JsonNode previous = values[position];
        values[position] = value;
        size += previous == null ? 1 : 0;
        return previous;
    }

    @Override
    public Set<Entry<String, JsonNode>> entrySet() {
        List<Entry<String, JsonNode>> entries = new ArrayList<>(size);
        for (int position = 0; position < values.length; position++) {
            JsonNode value = values[position];
            if (value != null) {
                entries.add(Map.entry(names.at(position), value));
            }
        }
        return new SetView<>(size, entries);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        if (other instanceof MessageFields that && names.equals(that.names)) {
            return Arrays.equals(values, that.values);
        }
        return super.equals(other);
    }

    @Override
    @SuppressWarnings("RedundantOverride") // The inherited hash fits this equals too.
    public int hashCode() {
        return super.hashCode();
    }
}
