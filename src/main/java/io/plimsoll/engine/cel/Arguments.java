package io.plimsoll.engine.cel;

import io.plimsoll.model.device.Semver;
import io.plimsoll.model.quantity.Quantity;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/** The values that a function is called with. A method's target is the first. */
record Arguments(String function, List<Object> values, CostBudget budget) {

    Object get(int index) {
        return values.get(index);
    }

    String text(int index) {
        return as(String.class, index);
    }

    long integer(int index) {
        return as(Long.class, index);
    }

    Quantity quantity(int index) {
        return as(Quantity.class, index);
    }

    Semver semver(int index) {
        return as(Semver.class, index);
    }

    List<?> list(int index) {
        return as(List.class, index);
    }

    Optional<?> optional(int index) {
        return as(Optional.class, index);
    }

    /** An attribute of the wrong type fails in Kubernetes too. For a list, Kubernetes may have a function of the same name. */
    private <T> T as(Class<T> type, int index) {
        Object value = get(index);
        if (type.isInstance(value)) {
            return type.cast(value);
        }
        throw value instanceof Collection ? notEvaluated() : EvaluationException.noSuchOverload();
    }

    NotEvaluatedException notEvaluated() {
        return new NotEvaluatedException("it uses the function " + function + " on such values");
    }
}
