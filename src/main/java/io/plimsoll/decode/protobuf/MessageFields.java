package io.plimsoll.decode.protobuf;

import com.fasterxml.jackson.databind.JsonNode;
import io.plimsoll.model.collection.SetView;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The fields of a decoded message. Its schema has their names, so this takes a quarter of a hash map's memory. */
final class MessageFields extends AbstractMap<String, JsonNode> {
    private final List<String> names;
    private final Map<String, Integer> positions;
    private final @Nullable JsonNode[] values;
    private int size;

    /** {@code positions} has the index of each name. */
    MessageFields(List<String> names, Map<String, Integer> positions) {
        this.names = names;
        this.positions = positions;
        values = new JsonNode[names.size()];
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public @Nullable JsonNode get(@Nullable Object name) {
        Integer position = positions.get(name);
        return position == null ? null : values[position];
    }

    /** The name must be one of the schema's. */
    @Override
    public @Nullable JsonNode put(String name, JsonNode value) {
        int position = Objects.requireNonNull(positions.get(name), name);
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
                entries.add(Map.entry(names.get(position), value));
            }
        }
        return new SetView<>(size, entries);
    }
}
