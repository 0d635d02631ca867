package io.plimsoll.decode.protobuf;

import java.util.Arrays;
import java.util.List;

/** Finds a field's position by its name. Listing the pods does this millions of times, and a HashMap is several times slower. */
final class FieldNames {
    static final int UNKNOWN = -1;

    private final String[] names;

    /** A hash table of positions, with linear probing. It is mostly empty, so collisions are rare. */
    private final int[] slots;

    FieldNames(List<String> names) {
        this.names = names.toArray(String[]::new);
        slots = new int[Integer.highestOneBit(8 * names.size() + 1)];
        Arrays.fill(slots, UNKNOWN);
        for (int position = 0; position < names.size(); position++) {
            slots[slotOf(names.get(position))] = position;
        }
    }

    List<String> all() {
        return List.of(names);
    }

    int size() {
        return names.length;
    }

    String at(int position) {
        return names[position];
    }

    /** {@link #UNKNOWN} if the message has no such field. */
    int positionOf(String name) {
        return slots[slotOf(name)];
    }

    private int slotOf(String name) {
        int slot = name.hashCode() & (slots.length - 1);
        while (slots[slot] != UNKNOWN && !names[slots[slot]].equals(name)) {
            slot = (slot + 1) & (slots.length - 1);
        }
        return slot;
    }
}
