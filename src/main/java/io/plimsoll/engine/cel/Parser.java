package io.plimsoll.engine.cel;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Parses by recursive descent, with one method for each level of CEL's grammar. It checks names, but not types. */
final class Parser {
    /** Bounds the stack, both here and in the evaluation. */
    private static final int MAX_DEPTH = 100;
    /** From the loosest to the tightest. A symbol comes before those that it starts with. */
    private static final List<List<String>> OPERATORS =
            List.of(List.of("==", "!=", "<=", ">=", "<", ">", "in"), List.of("+", "-"), List.of("*", "/", "%"));

    private static final Set<String> NAMESPACES = Set.of("cel", "optional", "sets");

    /** {@code target.name}, which is the only argument that {@code has} takes. */
    private record Selection(Expression target, String name) implements Expression {
        @Override
        public Object compute(Scope scope) {
            return Operators.index(target.valueIn(scope), name);
        }
    }

    private final Tokens tokens;
    private final List<String> variables = new ArrayList<>();
    private int depth;

    private Parser(String text) {
        tokens = new Tokens(text);
    }

    static Expression parse(String text, String variable) {
        Parser parser = new Parser(text);
        Expression whole = parser.expressionWith(variable);
        if (!parser.tokens.isAtEnd()) {
            throw parser.tokens.unexpected();
        }
        return whole;
    }

    private Expression expressionWith(String variable) {
        variables.add(variable);
        Expression body = expression();
        variables.remove(variables.size() - 1);
        return body;
    }

    private Expression expression() {
        int outer = deepen();
        Expression first = logical("||", true, () -> logical("&&", false, () -> binary(0)));
        Expression whole = tokens.take("?") ? conditional(first) : first;
        depth = outer;
        return whole;
    }

    private Expression conditional(Expression condition) {
        Expression ifTrue = expression();
        tokens.expect(":");
        Expression ifFalse = expression();
        return scope -> (Operators.bool(condition.valueIn(scope)) ? ifTrue : ifFalse).valueIn(scope);
    }

    private Expression logical(String symbol, boolean decisive, Supplier<Expression> operand) {
        List<Expression> operands = new ArrayList<>();
        do {
            operands.add(operand.get());
        } while (tokens.take(symbol));
        return operands.size() == 1
                ? operands.get(0)
                : scope -> Operators.logical(decisive, operands, each -> each.valueIn(scope));
    }

    private Expression binary(int level) {
        if (level == OPERATORS.size()) {
            return unary();
        }
        int outer = depth;
        Expression whole = binary(level + 1);
        for (String symbol = operator(level); symbol != null; symbol = operator(level)) {
            deepen();
            whole = applied(symbol, whole, binary(level + 1));
        }
        depth = outer;
        return whole;
    }

    private @Nullable String operator(int level) {
        for (String symbol : OPERATORS.get(level)) {
            if (tokens.take(symbol)) {
                return symbol;
            }
        }
        return null;
    }

    private static Expression applied(String symbol, Expression left, Expression right) {
        return scope -> Operators.apply(symbol, left.valueIn(scope), right.valueIn(scope), scope.budget());
    }

    private Expression unary() {
        deepen();
        if (tokens.take("!")) {
            Expression operand = unary();
            return scope -> !Operators.bool(operand.valueIn(scope));
        }
        if (tokens.take("-")) {
            Expression operand = unary();
            return scope -> Operators.negated(operand.valueIn(scope));
        }
        return members(primary());
    }

    private Expression members(Expression target) {
        deepen();
        if (tokens.take("[")) {
            boolean isOptional = tokens.take("?");
            Expression key = expression();
            tokens.expect("]");
            return members(scope -> isOptional
                    ? Operators.optionalIndex(target.valueIn(scope), key.valueIn(scope))
                    : Operators.index(target.valueIn(scope), key.valueIn(scope)));
        }
        if (!tokens.take(".")) {
            return target;
        }
        boolean isOptional = tokens.take("?");
        String name = tokens.name();
        if (isOptional) {
            return members(scope -> Operators.optionalIndex(target.valueIn(scope), name));
        }
        return members(tokens.take("(") ? method(target, name) : new Selection(target, name));
    }

    private Expression method(Expression target, String name) {
        if (Macros.OVER_ELEMENTS.contains(name)) {
            String variable = tokens.name();
            tokens.expect(",");
            Expression body = expressionWith(variable);
            tokens.expect(")");
            return Macros.overElements(name, target, variable, body);
        }
        List<Expression> arguments = listUntil(")");
        if (arguments.size() == 1 && (name.equals("or") || name.equals("orValue"))) {
            return Macros.orElse(target, arguments.get(0), name.equals("orValue"));
        }
        arguments.add(0, target);
        return Functions.call("." + name, arguments);
    }

    private Expression primary() {
        Object literal = tokens.literal().orElse(null);
        if (literal != null) {
            return new Literal(literal);
        }
        if (tokens.take("(")) {
            Expression inner = expression();
            tokens.expect(")");
            return inner;
        }
        if (tokens.take("[")) {
            List<Expression> elements = listUntil("]");
            return scope -> Operators.paidFor(
                    elements.stream().map(element -> element.valueIn(scope)).toList(), scope.budget());
        }
        return tokens.take("{") ? map() : named(tokens.name());
    }

    private Expression named(String name) {
        if (tokens.take("(")) {
            return name.equals("has") ? has() : Functions.call(name, listUntil(")"));
        }
        if (variables.contains(name)) {
            return scope -> scope.get(name);
        }
        if (!NAMESPACES.contains(name)) {
            throw new NotEvaluatedException("it uses the name " + name);
        }
        tokens.expect(".");
        String function = name + "." + tokens.name();
        tokens.expect("(");
        return function.equals("cel.bind") ? bind() : Functions.call(function, listUntil(")"));
    }

    private Expression has() {
        if (!(expression() instanceof Selection field)) {
            throw tokens.unexpected();
        }
        tokens.expect(")");
        return scope -> Operators.optionalIndex(field.target().valueIn(scope), field.name())
                .isPresent();
    }

    private Expression bind() {
        String variable = tokens.name();
        tokens.expect(",");
        Expression value = expression();
        tokens.expect(",");
        Expression body = expressionWith(variable);
        tokens.expect(")");
        return Macros.bind(variable, value, body);
    }

    private Expression map() {
        List<Map.Entry<Expression, Expression>> entries = until("}", () -> {
            Expression key = expression();
            tokens.expect(":");
            return Map.entry(key, expression());
        });
        return scope -> {
            Map<Object, Object> map = new LinkedHashMap<>();
            entries.forEach(entry ->
                    map.put(entry.getKey().valueIn(scope), entry.getValue().valueIn(scope)));
            return Operators.paidFor(map, scope.budget());
        };
    }

    private List<Expression> listUntil(String closing) {
        return until(closing, this::expression);
    }

    private <T> List<T> until(String closing, Supplier<T> element) {
        List<T> elements = new ArrayList<>();
        while (!tokens.take(closing)) {
            elements.add(element.get());
            if (!tokens.take(",")) {
                tokens.expect(closing);
                break;
            }
        }
        return elements;
    }

    /** Returns the depth before. */
    private int deepen() {
        if (depth == MAX_DEPTH) {
            throw new NotEvaluatedException("it is nested too deeply");
        }
        return depth++;
    }
}
