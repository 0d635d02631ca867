package io.plimsoll.engine.cel;

/** A parsed expression. Its value is a Long, Double, Boolean, String, List, Map, Optional, Quantity or Semver. */
@FunctionalInterface
interface Expression {
    Object compute(Scope scope);

    default Object valueIn(Scope scope) {
        scope.budget().spend(1);
        return compute(scope);
    }
}
