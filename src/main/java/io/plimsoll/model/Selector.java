package io.plimsoll.model;

import static java.util.stream.Collectors.joining;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import jdk.internal.ValueBased;
import org.jspecify.annotations.Nullable;

/** Matches the label sets that meet every requirement. */
@ValueBased
public record Selector(List<Requirement> requirements) {
    public static final Selector EVERYTHING = new Selector(List.of());

    public Selector {
        requirements = List.copyOf(requirements);
    }

    /** Requires each of these labels. */
    public static Selector of(Map<String, String> labels) {
        return new Selector(new TreeMap<>(labels)
                .entrySet().stream()
                        .map(label -> new Requirement(label.getKey(), Operator.In, Set.of(label.getValue())))
                        .toList());
    }

    public boolean isEmpty() {
        return requirements.isEmpty();
    }

    public Selector and(Selector other) {
        if (other.isEmpty() && isDistinct()) {
            return this;
        }
        return new Selector(Stream.concat(requirements.stream(), other.requirements.stream())
                .distinct()
                .toList());
    }

    /**
     * Adds a requirement for each of {@code keys} that {@code labels} has, with that label's value. This implements
     * matchLabelKeys.
     */
    public Selector andKeys(List<String> keys, Operator operator, Map<String, String> labels) {
        if (keys.isEmpty()) {
            return this;
        }
        return and(new Selector(keys.stream()
                .filter(labels::containsKey)
                .map(key -> new Requirement(key, operator, Set.of(labels.getOrDefault(key, ""))))
                .toList()));
    }

    private boolean isDistinct() {
        return requirements.size() < 2 || new HashSet<>(requirements).size() == requirements.size();
    }

    /** In the syntax of {@code kubectl --selector}. */
    @Override
    public String toString() {
        return requirements.stream().map(Requirement::toString).collect(joining(","));
    }

    public boolean matches(Map<String, String> labels) {
        for (Requirement requirement : requirements) {
            if (!requirement.matches(labels.get(requirement.key()))) {
                return false;
            }
        }
        return true;
    }

    public enum Operator {
        In,
        NotIn,
        Exists,
        DoesNotExist,
        Gt,
        Lt
    }

    @ValueBased
    public record Requirement(String key, Operator operator, Set<String> values) {
        public Requirement {
            values = Set.copyOf(values);
        }

        @Override
        public String toString() {
            String listed = String.join(",", new TreeSet<>(values));
            return switch (operator) {
                case In -> values.size() == 1 ? key + "=" + listed : key + " in (" + listed + ")";
                case NotIn -> values.size() == 1 ? key + "!=" + listed : key + " notin (" + listed + ")";
                case Exists -> key;
                case DoesNotExist -> "!" + key;
                case Gt -> key + ">" + listed;
                case Lt -> key + "<" + listed;
            };
        }

        public boolean matches(@Nullable String label) {
            return switch (operator) {
                case In -> label != null && values.contains(label);
                case NotIn -> label == null || !values.contains(label);
                case Exists -> label != null;
                case DoesNotExist -> label == null;
                case Gt -> compareToBound(label) > 0;
                case Lt -> compareToBound(label) < 0;
            };
        }

        /** Zero, which satisfies neither operator, unless both sides are integers. */
        private int compareToBound(@Nullable String label) {
            if (label == null || values.size() != 1) {
                return 0;
            }
            try {
                return Long.compare(
                        Long.parseLong(label), Long.parseLong(values.iterator().next()));
            } catch (NumberFormatException notAnInteger) {
                return 0;
            }
        }
    }
}
