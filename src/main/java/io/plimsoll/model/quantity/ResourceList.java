package io.plimsoll.model.quantity;

import java.util.HashMap;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.function.Predicate;

/** Exact quantities by resource name, as a manifest states them. Sums are rounded only by {@link Resources#of}. */
public record ResourceList(Map<String, Quantity> quantities) {
    public static final ResourceList EMPTY = new ResourceList(Map.of());

    public ResourceList {
        quantities = Map.copyOf(quantities);
    }

    public boolean isEmpty() {
        return quantities.isEmpty();
    }

    public boolean has(String resource) {
        return quantities.containsKey(resource);
    }

    public boolean hasAllOf(ResourceList other) {
        return quantities.keySet().containsAll(other.quantities.keySet());
    }

    /** Whether some amount has a bound, and is above it. */
    public boolean exceeds(ResourceList bounds) {
        for (Map.Entry<String, Quantity> bound : bounds.quantities.entrySet()) {
            if (has(bound.getKey()) && get(bound.getKey()).compareTo(bound.getValue()) > 0) {
                return true;
            }
        }
        return false;
    }

    /** Zero for a resource that is not listed. */
    public Quantity get(String resource) {
        return quantities.getOrDefault(resource, Quantity.ZERO);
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
                other.filter(this::has),
                (thisAmount, otherAmount) -> thisAmount.minus(otherAmount).max(Quantity.ZERO));
    }

    public ResourceList max(ResourceList other) {
        return merge(other, Quantity::max);
    }

    public ResourceList overriddenBy(ResourceList other) {
        return merge(other, (thisAmount, otherAmount) -> otherAmount);
    }

    public ResourceList filter(Predicate<String> keep) {
        Map<String, Quantity> kept = new HashMap<>(quantities);
        kept.keySet().removeIf(keep.negate());
        return new ResourceList(kept);
    }

    private ResourceList merge(ResourceList other, BinaryOperator<Quantity> combine) {
        if (other.isEmpty() || isEmpty()) {
            return isEmpty() ? other : this;
        }
        Map<String, Quantity> merged = new HashMap<>(quantities);
        other.quantities.forEach((resource, quantity) -> merged.merge(resource, quantity, combine));
        return new ResourceList(merged);
    }
}
