package io.plimsoll.model;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Matches the label sets that meet every requirement. */
public record Selector(List<Requirement> requirements) {
    public static final Selector EVERYTHING = new Selector(List.of());

    public Selector {
        requirements = List.copyOf(requirements);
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

    public record Requirement(String key, Operator operator, Set<String> values) {
        public Requirement {
            values = Set.copyOf(values);
        }

        boolean matches(@Nullable String label) {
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
