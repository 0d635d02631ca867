package io.plimsoll.engine.cel;

import io.plimsoll.model.device.Semver;
import io.plimsoll.model.quantity.Quantity;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** CEL's operators. */
final class Operators {
    private Operators() {}

    static boolean bool(Object value) {
        if (value instanceof Boolean flag) {
            return flag;
        }
        throw EvaluationException.noSuchOverload();
    }

    /** A value is paid for when it is built, so that no later walk through it can be longer than the budget. */
    static Object paidFor(Object value, CostBudget budget) {
        budget.spendOn(value);
        return value;
    }

    /** {@code ||} if {@code decisive} is true, else {@code &&}. An operand that decides the result hides the errors of the others. */
    static <T> boolean logical(boolean decisive, Collection<? extends T> operands, Function<T, Object> valueOf) {
        EvaluationException error = null;
        for (T operand : operands) {
            try {
                if (bool(valueOf.apply(operand)) == decisive) {
                    return decisive;
                }
            } catch (EvaluationException failed) {
                error = error == null ? failed : error;
            }
        }
        if (error != null) {
            throw error;
        }
        return !decisive;
    }

    static Object apply(String symbol, Object left, Object right, CostBudget budget) {
        budget.spendOn(left);
        budget.spendOn(right);
        return switch (symbol) {
            case "==" -> areEqual(left, right);
            case "!=" -> !isSame(left, right);
            case "<" -> compare(left, right) < 0;
            case "<=" -> compare(left, right) <= 0;
            case ">" -> compare(left, right) > 0;
            case ">=" -> compare(left, right) >= 0;
            case "in" -> contains(right, left);
            default -> arithmetic(symbol, left, right);
        };
    }

    /** Kubernetes' own types fail where the built-in ones are simply unequal. */
    private static boolean areEqual(Object left, Object right) {
        if ((left instanceof Semver || left instanceof Quantity) && left.getClass() != right.getClass()) {
            throw EvaluationException.noSuchOverload();
        }
        return isSame(left, right);
    }

    private static boolean isSame(Object left, Object right) {
        if (left instanceof Number && right instanceof Number) {
            return compare(left, right) == 0;
        }
        if (left instanceof List<?> one && right instanceof List<?> other) {
            return one.size() == other.size()
                    && IntStream.range(0, one.size()).allMatch(index -> isSame(one.get(index), other.get(index)));
        }
        return left.equals(right);
    }

    static boolean contains(Object container, Object element) {
        if (element instanceof Semver || element instanceof Quantity) {
            // In Kubernetes, this fails or not depending on how the list is written.
            throw new NotEvaluatedException("it looks for a version or a quantity with the operator in");
        }
        if (container instanceof List<?> list) {
            return list.stream().anyMatch(each -> isSame(element, each));
        }
        if (container instanceof Map<?, ?> map) {
            return map.containsKey(element);
        }
        throw EvaluationException.noSuchOverload();
    }

    private static int compare(Object left, Object right) {
        if (left instanceof Long one && right instanceof Long other) {
            return one.compareTo(other);
        }
        if (left instanceof Number one && right instanceof Number other) {
            // Adding zero makes -0.0 equal to 0.0.
            return Double.compare(one.doubleValue() + 0.0, other.doubleValue() + 0.0);
        }
        if (left instanceof String one && right instanceof String other) {
            return one.compareTo(other);
        }
        if (left instanceof Boolean one && right instanceof Boolean other) {
            return one.compareTo(other);
        }
        throw EvaluationException.noSuchOverload();
    }

    static Object negated(Object value) {
        return value instanceof Double number ? (Object) (-number) : arithmetic("-", 0L, value);
    }

    private static Object arithmetic(String symbol, Object left, Object right) {
        if (left instanceof Long one && right instanceof Long other) {
            return ofIntegers(symbol, one, other);
        }
        if (left instanceof Double one && right instanceof Double other) {
            return ofDoubles(symbol, one, other);
        }
        if (symbol.equals("+") && left instanceof String one && right instanceof String other) {
            return one + other;
        }
        if (symbol.equals("+") && left instanceof List<?> one && right instanceof List<?> other) {
            return Stream.concat(one.stream(), other.stream()).toList();
        }
        throw EvaluationException.noSuchOverload();
    }

    private static long ofIntegers(String symbol, long left, long right) {
        if (right == 0 && (symbol.equals("/") || symbol.equals("%"))) {
            throw new EvaluationException(symbol.equals("/") ? "division by zero" : "modulus by zero");
        }
        try {
            return switch (symbol) {
                case "+" -> Math.addExact(left, right);
                case "-" -> Math.subtractExact(left, right);
                case "*" -> Math.multiplyExact(left, right);
                case "/" -> right == -1 ? Math.negateExact(left) : left / right;
                default -> left % right;
            };
        } catch (ArithmeticException overflow) {
            throw new EvaluationException("integer overflow");
        }
    }

    private static double ofDoubles(String symbol, double left, double right) {
        double result = switch (symbol) {
            case "+" -> left + right;
            case "-" -> left - right;
            case "*" -> left * right;
            case "/" -> left / right;
            default -> throw EvaluationException.noSuchOverload();
        };
        if (Double.isNaN(result)) {
            throw new NotEvaluatedException("it computes with NaN");
        }
        return result;
    }

    /** Both {@code target.key} and {@code target[key]}. On an optional, the result is optional too. */
    static Object index(Object target, Object key) {
        Optional<?> found = optionalIndex(target, key);
        return target instanceof Optional
                ? found
                : found.orElseThrow(() -> new EvaluationException(
                        (target instanceof List ? "index out of bounds: " : "no such key: ") + key));
    }

    static Optional<?> optionalIndex(Object target, Object key) {
        if (target instanceof Optional<?> optional) {
            return optional.flatMap(value -> optionalIndex(value, key));
        }
        if (target instanceof Map<?, ?> map) {
            return Optional.ofNullable(map.get(key));
        }
        if (target instanceof List<?> list && key instanceof Long index) {
            return index >= 0 && index < list.size() ? Optional.of(list.get(index.intValue())) : Optional.empty();
        }
        throw new NotEvaluatedException("it selects from a value that is no map or list");
    }
}
