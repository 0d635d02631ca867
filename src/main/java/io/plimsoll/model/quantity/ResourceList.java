package io.plimsoll.model.quantity;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Exact quantities by resource name, as a manifest states them. Sums are rounded only by {@link Resources#of}.
 *
 * <p>Most containers have lists of their own, so they are kept as two short lists, in a third of a map's memory.
 */
public final class ResourceList {
    private static final RecentValues<List<String>> NAMES = new RecentValues<>(251);

    public static final ResourceList EMPTY = new ResourceList(Map.of());

    private final List<String> names;
    private final List<Quantity> amounts;

    public ResourceList(Map<String, Quantity> quantities) {
        List<String> sorted = new ArrayList<>(quantities.keySet());
        Collections.sort(sorted);
        names = NAMES.shared(List.copyOf(sorted));
        Quantity[] inOrder = new Quantity[sorted.size()];
        Arrays.setAll(inOrder, index -> quantities.get(sorted.get(index)));
        amounts = List.of(inOrder);
    }

    private ResourceList(List<String> names, Quantity[] amounts) {
        this.names = names;
        this.amounts = List.of(amounts);
    }

    /** A new map, in the order of the names. */
    public Map<String, Quantity> quantities() {
        Map<String, Quantity> quantities = new LinkedHashMap<>();
        for (int index = 0; index < names.size(); index++) {
            quantities.put(names.get(index), amounts.get(index));
        }
        return quantities;
    }

    /** Sorted. */
    public List<String> names() {
        return names;
    }

    public boolean isEmpty() {
        return names.isEmpty();
    }

    public boolean has(String resource) {
        return Collections.binarySearch(names, resource) >= 0;
    }

    /** Zero for a resource that is not listed. */
    public Quantity get(String resource) {
        int index = Collections.binarySearch(names, resource);
        return index < 0 ? Quantity.ZERO : amounts.get(index);
    }

    public boolean hasAllOf(ResourceList other) {
        return names.containsAll(other.names);
    }

    /** Whether it has more of any resource that the bounds list too. */
    public boolean exceeds(ResourceList bounds) {
        for (int index = 0; index < names.size(); index++) {
            String name = names.get(index);
            if (bounds.has(name) && amounts.get(index).compareTo(bounds.get(name)) > 0) {
                return true;
            }
        }
        return false;
    }

    public ResourceList with(String resource, Quantity quantity) {
        return overriddenBy(new ResourceList(Map.of(resource, quantity)));
    }

    public ResourceList plus(ResourceList other) {
        return merge(other, Quantity::plus);
    }

    /** The result has only the resources of this list. */
    public ResourceList minusDownToZero(ResourceList other) {
        return merge(
                hasAllOf(other) ? other : other.filter(this::has),
                (thisAmount, otherAmount) -> thisAmount.minus(otherAmount).max(Quantity.ZERO));
    }

    public ResourceList max(ResourceList other) {
        return merge(other, Quantity::max);
    }

    public ResourceList overriddenBy(ResourceList other) {
        return merge(other, (thisAmount, otherAmount) -> otherAmount);
    }

    public ResourceList filter(Predicate<String> keep) {
        Map<String, Quantity> kept = quantities();
        kept.keySet().removeIf(keep.negate());
        return new ResourceList(kept);
    }

    private ResourceList merge(ResourceList other, BinaryOperator<Quantity> combine) {
        if (other.isEmpty() || isEmpty()) {
            return isEmpty() ? other : this;
        }
        if (names.equals(other.names)) {
            Quantity[] combined = new Quantity[names.size()];
            Arrays.setAll(combined, index -> combine.apply(amounts.get(index), other.amounts.get(index)));
            return new ResourceList(names, combined);
        }
        Map<String, Quantity> merged = quantities();
        other.quantities().forEach((resource, quantity) -> merged.merge(resource, quantity, combine));
        return new ResourceList(merged);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ResourceList that && names.equals(that.names) && amounts.equals(that.amounts);
    }

    @Override
    public int hashCode() {
        return 31 * names.hashCode() + amounts.hashCode();
    }

    @Override
    public String toString() {
        return quantities().toString();
    }
}
