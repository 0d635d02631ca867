package io.plimsoll.engine.cel;

record Literal(Object value) implements Expression {
    @Override
    public Object compute(Scope scope) {
        return value;
    }
}
