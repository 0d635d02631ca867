package io.plimsoll.engine.cel;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;

/** The forms that do not simply evaluate all their arguments first. */
final class Macros {
    static final Set<String> OVER_ELEMENTS = Set.of("all", "exists", "exists_one", "filter", "map");

    private Macros() {}

    static Expression overElements(String name, Expression target, String variable, Expression body) {
        return scope -> {
            Collection<?> elements = elementsOf(target.valueIn(scope));
            Function<Object, Object> valueFor = element -> body.valueIn(scope.with(variable, () -> element));
            Predicate<Object> passes = element -> Operators.bool(valueFor.apply(element));
            return switch (name) {
                case "all", "exists" -> Operators.logical(name.equals("exists"), elements, valueFor);
                case "exists_one" -> elements.stream().filter(passes).count() == 1;
                case "filter" -> elements.stream().filter(passes).toList();
                default -> Operators.paidFor(elements.stream().map(valueFor).toList(), scope.budget());
            };
        };
    }

    /** The value is computed when it is first used, so an error in a value that is not used does not count. */
    static Expression bind(String variable, Expression value, Expression body) {
        return scope -> {
            List<Object> computed = new ArrayList<>(1);
            return body.valueIn(scope.with(variable, () -> {
                if (computed.isEmpty()) {
                    computed.add(value.valueIn(scope));
                }
                return computed.get(0);
            }));
        };
    }

    /** {@code orValue} unwraps the optional, and {@code or} does not. */
    static Expression orElse(Expression target, Expression fallback, boolean unwraps) {
        return scope -> {
            if (!(target.valueIn(scope) instanceof Optional<?> optional)) {
                throw EvaluationException.noSuchOverload();
            }
            if (optional.isEmpty()) {
                return fallback.valueIn(scope);
            }
            return unwraps ? optional.get() : optional;
        };
    }

    private static Collection<?> elementsOf(Object value) {
        if (value instanceof List<?> list) {
            return list;
        }
        if (value instanceof Map<?, ?> map) {
            return map.keySet();
        }
        throw EvaluationException.noSuchOverload();
    }
}
