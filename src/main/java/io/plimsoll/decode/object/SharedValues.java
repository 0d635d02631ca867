package io.plimsoll.decode.object;

import static io.plimsoll.decode.object.Interner.shared;
import static io.plimsoll.decode.object.Interner.sharedIfRecent;

import io.plimsoll.decode.document.Field;
import io.plimsoll.model.Selector;
import io.plimsoll.model.collection.LabelKeys;
import io.plimsoll.model.collection.Labels;
import io.plimsoll.model.quantity.Quantity;
import io.plimsoll.model.quantity.ResourceList;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;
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
        return labels(field, (keys, values) -> sharedIfRecent(Labels.packed(keys, values)));
    }

    /** Nodes have many labels, every placement reads them, and most of their values are those of other nodes. */
    static Map<String, String> nodeLabels(Field field) {
        return labels(
                field,
                (keys, values) ->
                        Labels.of(keys, values.stream().map(Interner::shared).toList()));
    }

    private static Map<String, String> labels(Field field, BiFunction<LabelKeys, List<String>, Labels> labels) {
        Map<String, Field> entries = field.entries();
        if (entries.isEmpty()) {
            return Map.of();
        }
        List<String> keys = new ArrayList<>(entries.keySet());
        Collections.sort(keys);
        List<String> values = new ArrayList<>(keys.size());
        keys.forEach(key -> values.add(Objects.requireNonNull(entries.get(key)).textOr("")));
        return labels.apply(shared(new LabelKeys(keys)), values);
    }

    static Selector selector(Field matchLabels) {
        return Selector.of(labels(matchLabels, Labels::of));
    }

    /** Rounded up to thousandths, as the API server stores them. A key without a value is zero there too. */
    static ResourceList resources(Field field) {
        if (!field.isPresent()) {
            return ResourceList.EMPTY;
        }
        Map<String, Quantity> quantities = new HashMap<>();
        field.entries().forEach((name, amount) -> quantities.put(name, nonNegative(amount)));
        return new ResourceList(quantities);
    }

    private static Quantity nonNegative(Field amount) {
        Quantity quantity = amount.isPresent() ? amount.quantity() : Quantity.ZERO;
        if (quantity.signum() < 0) {
            throw amount.refused("must not be negative, but is " + amount.describe());
        }
        return quantity.roundedUpToMillis();
    }
}
