package io.plimsoll.decode.document;

import org.jspecify.annotations.Nullable;

/** Counts an input's values while it is read, to enforce the {@link InputLimits} and to estimate its memory. */
final class ValueCounter {
    // An object's tree is copied for its validation and its digests. These sizes include the copies.
    private static final int BYTES_PER_VALUE = 300;
    private static final int MORE_BYTES_PER_MAP = 1200;

    // What the model keeps once the tree is gone.
    private static final int MODEL_BYTES_PER_VALUE = 48;
    private static final int MODEL_BYTES_PER_OBJECT = 2000;

    private static final int VALUES_PER_CHARGE = 256;

    private record Limits(long entries, long heldValues, long allValues, boolean expandsAliases) {}

    private final Limits limits;
    private final ReadingBudget budget;
    private long held;
    private long heldMaps;
    private long kept;
    private long all;
    private long objects;
    private long chargedValues;
    private long chargedTreeBytes;

    private ValueCounter(Limits limits, ReadingBudget budget) {
        this.limits = limits;
        this.budget = budget;
    }

    /** One for all the files in a body, and for the texts that its fields hold. */
    static ValueCounter ofBody(ReadingBudget budget) {
        return new ValueCounter(
                new Limits(InputLimits.ENTRIES, InputLimits.OBJECT_VALUES, InputLimits.BODY_VALUES, true), budget);
    }

    static ValueCounter ofFile() {
        return withLimit(InputLimits.FILE_VALUES);
    }

    /** For objects from a cluster, which must be read whatever their size. */
    static ValueCounter unlimited() {
        return withLimit(Long.MAX_VALUE);
    }

    private static ValueCounter withLimit(long heldValues) {
        return new ValueCounter(new Limits(Long.MAX_VALUE, heldValues, Long.MAX_VALUE, false), ReadingBudget.UNLIMITED);
    }

    void add() {
        add(1, "");
    }

    /** For a value that is a map, in addition to {@link #add}. */
    void addMap() {
        heldMaps++;
    }

    /** An alias shares its anchor's values, but a copy of the tree does not. Any of them may be a map. */
    void addAliased(long values) {
        if (limits.expandsAliases()) {
            heldMaps += values;
            add(values, ", with its aliases expanded");
        }
    }

    private void add(long values, String how) {
        held += values;
        all += values;
        if (held > limits.heldValues()) {
            throw new InputTooLargeException("an object has more than " + limits.heldValues() + " values" + how);
        }
        if (all > limits.allValues()) {
            throw new InputTooLargeException("the body has more than " + limits.allValues() + " values" + how);
        }
        if (all - chargedValues >= VALUES_PER_CHARGE) {
            charge();
        }
    }

    /** Only the largest tree is charged, since each one is dropped before the next is read. */
    private void charge() {
        long treeBytes = Math.max(chargedTreeBytes, held * BYTES_PER_VALUE + heldMaps * MORE_BYTES_PER_MAP);
        budget.charge(treeBytes - chargedTreeBytes, (all - chargedValues) * MODEL_BYTES_PER_VALUE);
        chargedTreeBytes = treeBytes;
        chargedValues = all;
    }

    /** For each Kubernetes object of a body. */
    void addObject() {
        if (++objects > InputLimits.OBJECTS) {
            throw new InputTooLargeException("the body has more than " + InputLimits.OBJECTS + " objects");
        }
        budget.charge(0, MODEL_BYTES_PER_OBJECT);
    }

    /** {@code key} is the one under which the list or map stands, if there is any. */
    void checkEntries(int entries, @Nullable String key, Cursor cursor) {
        if (entries > limits.entries()) {
            throw new InputTooLargeException("line %d: %s has more than %d entries"
                    .formatted(cursor.line(), key == null ? "a list or map" : Field.quote(key), limits.entries()));
        }
    }

    /** Keeps the current values counted after {@link #release}. */
    void keep() {
        kept = held;
    }

    /** Keeps only so many of them. A YAML anchor's value stays in memory, for example. */
    void keep(long values) {
        kept = Math.min(held, kept + values);
    }

    void release() {
        held = kept;
        heldMaps = Math.min(heldMaps, kept);
    }
}
