package io.plimsoll.engine.cel;

import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The innermost variable of an evaluation, and through {@code outer} the others. */
record Scope(String name, Supplier<Object> value, @Nullable Scope outer, CostBudget budget) {

    Scope with(String variable, Supplier<Object> itsValue) {
        return new Scope(variable, itsValue, this, budget);
    }

    /** The parser has checked that the variable is declared. */
    Object get(String variable) {
        return name.equals(variable)
                ? value.get()
                : Objects.requireNonNull(outer).get(variable);
    }
}
