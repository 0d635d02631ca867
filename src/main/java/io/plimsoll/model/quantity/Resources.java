package io.plimsoll.model.quantity;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongBinaryOperator;
import java.util.stream.Stream;
import jdk.internal.ValueBased;
import org.jspecify.annotations.Nullable;

/**
 * Whole amounts by resource name (millicores, bytes, counts), compact and quick to add. A sum that would overflow is
 * capped.
 */
@ValueBased
public final class Resources {
    /** A cluster has few distinct lists of names. Sharing them keeps them in the CPU cache. */
    private static final RecentValues<List<String>> NAMES = new RecentValues<>(251);

    public static final Resources NONE = new Resources(List.of(), new long[0]);

    private final List<String> names;
    private final long[] amounts;

    private Resources(List<String> sortedNames, long[] amounts) {
        this.names = sortedNames;
        this.amounts = amounts;
    }

    public static Resources of(ResourceList exact) {
        List<String> names = exact.names();
        long[] amounts = new long[names.size()];
        Arrays.setAll(amounts, i -> ResourceNames.amount(names.get(i), exact.get(names.get(i))));
        return new Resources(names, amounts);
    }

    /** Sorted, and including resources whose amount is zero. */
    public List<String> names() {
        return names;
    }

    /** Zero for a resource that is not listed. */
    public long get(String resource) {
        for (int i = 0; i < amounts.length; i++) {
            if (names.get(i).equals(resource)) {
                return amounts[i];
            }
        }
        return 0;
    }

    /** The amount of the resource at this index of {@link #names()}. */
    public long amountAt(int index) {
        return amounts[index];
    }

    public Quantity quantity(String resource) {
        return ResourceNames.quantity(resource, get(resource));
    }

    public Resources plus(Resources other) {
        return other.amounts.length == 0 ? this : combine(other, namesWith(other), Resources::saturatedSum);
    }

    /** The result has only the resources of this vector. An amount may be negative. */
    public Resources minus(Resources other) {
        return combine(other, names, (thisAmount, otherAmount) -> saturatedSum(thisAmount, -otherAmount));
    }

    public Resources times(int factor) {
        return combine(
                NONE,
                names,
                (amount, none) -> factor > 0 && amount > Long.MAX_VALUE / factor ? Long.MAX_VALUE : amount * factor);
    }

    /** True once a sum has hit the cap, after which subtracting no longer undoes adding. */
    public boolean isSaturated() {
        return hasAmount(Long.MAX_VALUE);
    }

    private boolean hasAmount(long wanted) {
        for (long amount : amounts) {
            if (amount == wanted) {
                return true;
            }
        }
        return false;
    }

    public Resources withoutZeros() {
        if (!hasAmount(0)) {
            return this;
        }
        return combine(NONE, shared(names.stream().filter(name -> get(name) != 0)), Long::sum);
    }

    /** These amounts, with a zero for each further resource that {@code other} lists. */
    public Resources paddedTo(Resources other) {
        return combine(other, namesWith(other), (thisAmount, otherAmount) -> thisAmount);
    }

    public ResourceList toResourceList() {
        Map<String, Quantity> quantities = new HashMap<>();
        names.forEach(name -> quantities.put(name, quantity(name)));
        return new ResourceList(quantities);
    }

    public Map<String, BigDecimal> inBaseUnits() {
        Map<String, BigDecimal> values = new LinkedHashMap<>();
        names.forEach(name -> values.put(name, quantity(name).value()));
        return values;
    }

    private List<String> namesWith(Resources other) {
        if (covers(names, other.names)) {
            return names;
        }
        if (covers(other.names, names)) {
            return other.names;
        }
        return shared(Stream.concat(names.stream(), other.names.stream()).distinct());
    }

    private static List<String> shared(Stream<String> names) {
        return NAMES.shared(List.copyOf(names.sorted().toList()));
    }

    /** Both lists are sorted, so one pass is enough. */
    private static boolean covers(List<String> all, List<String> some) {
        int found = 0;
        for (int i = 0; i < all.size() && found < some.size(); i++) {
            found += all.get(i).equals(some.get(found)) ? 1 : 0;
        }
        return found == some.size();
    }

    private Resources combine(Resources other, List<String> resultNames, LongBinaryOperator operator) {
        long[] result = new long[resultNames.size()];
        for (int i = 0; i < result.length; i++) {
            result[i] = operator.applyAsLong(get(resultNames.get(i), i), other.get(resultNames.get(i), i));
        }
        return new Resources(resultNames, result);
    }

    /** Most vectors list the same resources, so the resource's index in the other vector is tried first. */
    private long get(String resource, int likelyIndex) {
        return likelyIndex < amounts.length && names.get(likelyIndex).equals(resource)
                ? amounts[likelyIndex]
                : get(resource);
    }

    public static long saturatedSum(long left, long right) {
        long sum = left + right;
        boolean overflowed = ((left ^ sum) & (right ^ sum)) < 0;
        if (!overflowed) {
            return sum;
        }
        return left < 0 ? -Long.MAX_VALUE : Long.MAX_VALUE;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Resources that && names.equals(that.names) && Arrays.equals(amounts, that.amounts);
    }

    @Override
    public int hashCode() {
        return 31 * names.hashCode() + Arrays.hashCode(amounts);
    }

    @Override
    public String toString() {
        return inBaseUnits().toString();
    }
}
