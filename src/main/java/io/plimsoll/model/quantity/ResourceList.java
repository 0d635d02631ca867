package io.plimsoll.model.quantity;

import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.BinaryOperator;
import java.util.function.Predicate;

/**
 * Exact quantities by resource name, as a manifest states them. Sums are rounded only by {@link Resources#of}.
 *
 * @param names sorted
 * @param amounts in the order of the names
 */
public record ResourceList(List<String> names, List<Quantity> amounts) {
    private static final RecentValues<List<String>> NAMES = new RecentValues<>(251);

    public static final ResourceList EMPTY = new ResourceList(List.of(), List.of());

    public ResourceList(Map<String, Quantity> quantities) {
        this(sorted(quantities.keySet()), quantities);
    }

    private ResourceList(List<String> names, Map<String, Quantity> quantities) {
        this(names, amountsOf(names, quantities));
    }

    private static List<String> sorted(Set<String> names) {
        String[] sorted = names.toArray(String[]::new);
        Arrays.sort(sorted);
        return NAMES.shared(List.of(sorted));
    }

    private static List<Quantity> amountsOf(List<String> names, Map<String, Quantity> quantities) {
        Quantity[] amounts = new Quantity[names.size()];
        Arrays.setAll(amounts, index -> quantities.get(names.get(index)));
        return List.of(amounts);
    }

    /** A new map, in the order of the names. */
    public Map<String, Quantity> quantities() {
        Map<String, Quantity> quantities = new LinkedHashMap<>();
        forEach(quantities::put);
        return quantities;
    }

    public void forEach(BiConsumer<String, Quantity> visitor) {
        for (int index = 0; index < names.size(); index++) {
            visitor.accept(names.get(index), amounts.get(index));
        }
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
        for (String name : names) {
            if (!keep.test(name)) {
                Map<String, Quantity> rest = quantities();
                rest.keySet().removeIf(keep.negate());
                return rest.isEmpty() ? EMPTY : new ResourceList(rest);
            }
        }
        return this;
    }

    private ResourceList merge(ResourceList other, BinaryOperator<Quantity> combine) {
        if (other.isEmpty() || isEmpty()) {
            return isEmpty() ? other : this;
        }
        if (names.equals(other.names)) {
            Quantity[] combined = new Quantity[names.size()];
            Arrays.setAll(combined, index -> combine.apply(amounts.get(index), other.amounts.get(index)));
            return new ResourceList(names, List.of(combined));
        }
        Map<String, Quantity> merged = quantities();
        other.quantities().forEach((resource, quantity) -> merged.merge(resource, quantity, combine));
        return new ResourceList(merged);
    }

    @Override
    public String toString() {
        return quantities().toString();
    }
}
