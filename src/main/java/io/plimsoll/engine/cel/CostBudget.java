package io.plimsoll.engine.cel;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Bounds the work of each evaluation, and of all evaluations for one request. A step is about one operation or character. */
public final class CostBudget {
    private static final long PER_EVALUATION = 100_000;
    private static final long IN_TOTAL = 100_000_000;

    private long spent;
    private long limit;

    void beginEvaluation() {
        limit = Math.min(spent + PER_EVALUATION, IN_TOTAL);
    }

    void spend(long steps) {
        spent += Math.min(steps, PER_EVALUATION + 1);
        if (spent > limit) {
            throw new NotEvaluatedException(
                    spent > IN_TOTAL
                            ? "the request's selectors take more than " + IN_TOTAL + " steps in total"
                            : "it takes more than " + PER_EVALUATION + " steps for one device");
        }
    }

    /** Pays for visiting all of a value, which may hold one large list many times. */
    void spendOn(Object value) {
        spend(value instanceof String text ? 1 + text.length() / 8 : 1);
        if (value instanceof List<?> list) {
            list.forEach(this::spendOn);
        } else if (value instanceof Map<?, ?> map) {
            map.values().forEach(this::spendOn);
        } else if (value instanceof Optional<?> optional) {
            optional.ifPresent(this::spendOn);
        }
    }
}
