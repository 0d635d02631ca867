package io.plimsoll.decode.object;

import static io.plimsoll.decode.object.Interner.shared;
import static io.plimsoll.decode.object.Interner.sharedIfRecent;

import io.plimsoll.decode.document.Field;
import io.plimsoll.model.Selector;
import io.plimsoll.model.collection.Labels;
import io.plimsoll.model.quantity.Quantity;
import io.plimsoll.model.quantity.ResourceList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads the small values that many objects have in common, as shared instances. */
final class SharedValues {
    static final String IGNORE = "plimsoll/ignore";

    private SharedValues() {}

    /** Empty if absent. */
    static String word(Field field) {
        return shared(field.textOr(""));
    }

    static List<String> words(Field field) {
        return shared(field.each(SharedValues::word));
    }

    /** The items of a comma-separated annotation. */
    static Set<String> listed(Field annotation) {
        if (!annotation.isPresent()) {
            return Set.of();
        }
        return Stream.of(annotation.textOr("").split(","))
                .map(String::strip)
                .filter(item -> !item.isEmpty())
                .collect(Collectors.toUnmodifiableSet());
    }

    /** The finding codes that an object's annotation silences. */
    static Set<String> ignored(Field object) {
        return listed(object.get("metadata").get("annotations").get(IGNORE));
    }

    static Map<String, String> labels(Field field) {
        return labels(field, SharedValues::name);
    }

    /** Nodes have many labels, and most of their values are those of other nodes. */
    static Map<String, String> nodeLabels(Field field) {
        return labels(field, SharedValues::word);
    }

    private static Map<String, String> labels(Field field, Function<Field, String> value) {
        SortedMap<String, Field> entries = new TreeMap<>(field.entries());
        if (entries.isEmpty()) {
            return Map.of();
        }
        List<String> values = new ArrayList<>(entries.size());
        entries.values().forEach(entry -> values.add(value.apply(entry)));
        return sharedIfRecent(new Labels(shared(Labels.Keys.of(List.copyOf(entries.keySet()))), values));
    }

    /** A workload, its Service, its PodDisruptionBudget and its pods' affinity terms mostly have the same selector. */
    static Selector selector(Field matchLabels) {
        Selector selector = Selector.of(labels(matchLabels));
        return matchLabels.get("pod-template-hash").isPresent() ? selector : shared(selector);
    }

    /** Text that only one workload or a few have, unlike a {@link #word}. */
    static String name(Field field) {
        return sharedIfRecent(field.textOr(""));
    }

    /** Rounded up to thousandths, as the API server stores them. A key without a value is zero there too. */
    static ResourceList resources(Field field) {
        if (!field.isPresent()) {
            return ResourceList.EMPTY;
        }
        Map<String, Quantity> quantities = new HashMap<>();
        field.entries().forEach((name, amount) -> quantities.put(shared(name), sharedIfRecent(nonNegative(amount))));
        return sharedIfRecent(new ResourceList(quantities));
    }

    private static Quantity nonNegative(Field amount) {
        Quantity quantity = amount.isPresent() ? amount.quantity() : Quantity.ZERO;
        if (quantity.signum() < 0) {
            throw amount.refused("must not be negative, but is " + amount.describe());
        }
        return quantity.roundedUpToMillis();
    }
}
