package io.plimsoll.model.workload;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The values in a live object's immutable fields, in eight bytes each.
 *
 * @param fields one bit for each field that may not change
 */
@SuppressWarnings("EnumOrdinal") // The packed values never leave this process.
public record ImmutableValues(long fields, List<Long> sorted) {
    public static final ImmutableValues NONE = new ImmutableValues(Map.of());

    // From the highest bit: 6 for the field, 27 for the path, 30 for the value, and 1 for removedIfLeftOut.
    private static final int FIELD_SHIFT = 58;
    private static final long FIELD = -1L << FIELD_SHIFT;
    private static final long FIELD_AND_PATH = -1L << 31;
    private static final long REMOVED_IF_LEFT_OUT = 1;
    private static final long VALUE = ~FIELD_AND_PATH & ~REMOVED_IF_LEFT_OUT;

    /** A path may have several entries, if a manifest may give it any of those values. */
    public record Entry(Digest path, Digest value, boolean removedIfLeftOut) {}

    /** A field that is not among the keys may change. One without entries must stay unset. */
    public ImmutableValues(Map<ImmutableField, List<Entry>> entries) {
        this(
                entries.keySet().stream().mapToLong(ImmutableValues::bit).sum(),
                entries.entrySet().stream()
                        .flatMap(field -> field.getValue().stream().map(entry -> packed(field.getKey(), entry)))
                        .sorted()
                        .toList());
    }

    boolean isChangedBy(ImmutableField field, List<ValueDigest> manifest) {
        return (fields & bit(field)) != 0
                && (manifest.stream().anyMatch(value -> differs(field, value)) || losesAValue(field, manifest));
    }

    private boolean differs(ImmutableField field, ValueDigest applied) {
        long key = key(field, applied.path());
        boolean isStored = has(key, FIELD_AND_PATH);
        boolean isEqual = isStored
                ? has(key | (applied.value().bits() & VALUE), FIELD_AND_PATH | VALUE)
                : !applied.value().isSet();
        return switch (applied.compared()) {
            case ALWAYS -> !isEqual;
            case IF_STORED -> isStored && !isEqual;
            case NEVER -> false;
        };
    }

    private boolean losesAValue(ImmutableField field, List<ValueDigest> manifest) {
        Set<Long> named =
                manifest.stream().map(value -> key(field, value.path())).collect(Collectors.toSet());
        return sorted.stream()
                .filter(entry -> entry >>> FIELD_SHIFT == field.ordinal() && (entry & REMOVED_IF_LEFT_OUT) != 0)
                .anyMatch(entry -> !named.contains(entry & FIELD_AND_PATH));
    }

    private boolean has(long prefix, long mask) {
        int found = Collections.binarySearch(sorted, prefix);
        int next = found >= 0 ? found : -found - 1;
        return next < sorted.size() && (sorted.get(next) & mask) == prefix;
    }

    private static long packed(ImmutableField field, Entry entry) {
        return key(field, entry.path())
                | (entry.value().bits() & VALUE)
                | (entry.removedIfLeftOut() ? REMOVED_IF_LEFT_OUT : 0);
    }

    private static long key(ImmutableField field, Digest path) {
        return ((long) field.ordinal() << FIELD_SHIFT) | (path.bits() & FIELD_AND_PATH & ~FIELD);
    }

    private static long bit(ImmutableField field) {
        return 1L << field.ordinal();
    }
}
