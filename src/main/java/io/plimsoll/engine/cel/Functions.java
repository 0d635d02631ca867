package io.plimsoll.engine.cel;

import io.plimsoll.model.device.Semver;
import io.plimsoll.model.quantity.Quantity;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The functions of the subset, by name and number of arguments. A method's name starts with a dot, and its target counts as an argument. */
final class Functions {
    private static final Pattern LOOSE_VERSION =
            Pattern.compile("v?(\\d{1,18})(?:\\.(\\d{1,18})(?:\\.(\\d{1,18})([-+].*)?)?)?");
    private static final Map<String, Function<Arguments, Object>> BY_SIGNATURE = new HashMap<>();

    static {
        defineBasics();
        defineStrings();
        defineQuantitiesAndVersions();
    }

    private Functions() {}

    static Expression call(String name, List<Expression> arguments) {
        String shown = name.startsWith(".") ? name.substring(1) : name;
        Function<Arguments, Object> function = BY_SIGNATURE.get(name + "/" + arguments.size());
        if (function == null) {
            throw new NotEvaluatedException("it uses the function " + shown);
        }
        if (arguments.size() == 1
                && arguments.get(0) instanceof Literal literal
                && literal.value() instanceof String text) {
            // Most selectors compare with such a constant, which would otherwise be parsed for every device.
            Optional<?> constant = switch (name) {
                case "quantity" -> quantity(text);
                case "semver" -> Semver.parse(text);
                default -> Optional.empty();
            };
            if (constant.isPresent()) {
                return new Literal(constant.get());
            }
        }
        return scope -> {
            List<Object> values = new ArrayList<>(arguments.size());
            arguments.forEach(argument -> values.add(Operators.paidFor(argument.valueIn(scope), scope.budget())));
            return function.apply(new Arguments(shown, values, scope.budget()));
        };
    }

    private static void define(String name, int arguments, Function<Arguments, Object> function) {
        BY_SIGNATURE.put(name + "/" + arguments, function);
    }

    private static void defineBasics() {
        define("size", 1, Functions::size);
        define(".size", 1, Functions::size);
        define("dyn", 1, call -> call.get(0));
        define("int", 1, Functions::toInteger);
        define("double", 1, call -> only(Number.class, call).doubleValue());
        define(
                "string",
                1,
                call -> call.get(0) instanceof Long || call.get(0) instanceof Boolean
                        ? call.get(0).toString()
                        : only(String.class, call));
        define("optional.of", 1, call -> Optional.of(call.get(0)));
        define("optional.none", 0, call -> Optional.empty());
        define(".hasValue", 1, call -> call.optional(0).isPresent());
        define(
                ".value",
                1,
                call -> call.optional(0).orElseThrow(() -> new EvaluationException("optional.none() dereference")));
        define("sets.contains", 2, call -> membership(call, 0, 1).allMatch(found -> found));
        define("sets.intersects", 2, call -> membership(call, 0, 1).anyMatch(found -> found));
        define(
                "sets.equivalent",
                2,
                call -> Stream.concat(membership(call, 0, 1), membership(call, 1, 0))
                        .allMatch(found -> found));
    }

    private static void defineStrings() {
        define(".startsWith", 2, call -> call.text(0).startsWith(call.text(1)));
        define(".endsWith", 2, call -> call.text(0).endsWith(call.text(1)));
        define(".contains", 2, call -> searched(call).contains(call.text(1)));
        define(".indexOf", 2, call -> (long) searched(call).indexOf(call.text(1)));
        define(".lastIndexOf", 2, call -> (long) searched(call).lastIndexOf(call.text(1)));
        define(".lowerAscii", 1, call -> ascii(call).toLowerCase(Locale.ROOT));
        define(".upperAscii", 1, call -> ascii(call).toUpperCase(Locale.ROOT));
        define(".trim", 1, call -> ascii(call).strip());
        define(
                ".charAt",
                2,
                call -> substring(
                        call,
                        call.integer(1),
                        Math.min(call.integer(1) + 1, call.text(0).length())));
        define(
                ".substring",
                2,
                call -> substring(call, call.integer(1), call.text(0).length()));
        define(".substring", 3, call -> substring(call, call.integer(1), call.integer(2)));
        define(
                ".split",
                2,
                call -> List.of(searched(call)
                        .split(Pattern.quote(call.text(1)), call.text(1).isEmpty() ? 0 : -1)));
        define(".replace", 3, call -> {
            call.budget().spend((call.text(0).length() + 1L) * call.text(2).length());
            return searched(call).replace(call.text(1), call.text(2));
        });
        define(".join", 1, call -> join(call, ""));
        define(".join", 2, call -> join(call, call.text(1)));
        define("matches", 2, call -> firstMatch(call).isPresent());
        define(".matches", 2, call -> firstMatch(call).isPresent());
        define(".find", 2, call -> firstMatch(call).orElse(""));
    }

    private static void defineQuantitiesAndVersions() {
        define(
                "quantity",
                1,
                call -> quantity(call.text(0))
                        .orElseThrow(() -> new EvaluationException("the text is not a quantity")));
        define("isQuantity", 1, call -> quantity(call.text(0)).isPresent());
        define("sign", 1, call -> (long) call.quantity(0).signum());
        define(".add", 2, call -> call.quantity(0).plus(amount(call)));
        define(".sub", 2, call -> call.quantity(0).minus(amount(call)));
        define(".isInteger", 1, call -> isInteger(call.quantity(0)));
        define(".asInteger", 1, call -> {
            if (!isInteger(call.quantity(0))) {
                throw new EvaluationException("cannot convert value to integer");
            }
            return call.quantity(0).units();
        });
        define(".asApproximateFloat", 1, call -> call.quantity(0).value().doubleValue());
        for (int arguments = 1; arguments <= 2; arguments++) {
            define(
                    "semver",
                    arguments,
                    call -> version(call)
                            .orElseThrow(() -> new EvaluationException("the text is not a semantic version")));
            define("isSemver", arguments, call -> version(call).isPresent());
        }
        define(".major", 1, call -> call.semver(0).major());
        define(".minor", 1, call -> call.semver(0).minor());
        define(".patch", 1, call -> call.semver(0).patch());
        define(".compareTo", 2, call -> (long) Integer.signum(compare(call)));
        define(".isGreaterThan", 2, call -> compare(call) > 0);
        define(".isLessThan", 2, call -> compare(call) < 0);
    }

    /** For a conversion that Kubernetes has for more types than the subset does. */
    private static <T> T only(Class<T> type, Arguments call) {
        if (!type.isInstance(call.get(0))) {
            throw call.notEvaluated();
        }
        return type.cast(call.get(0));
    }

    private static long size(Arguments call) {
        if (call.get(0) instanceof String text) {
            return text.codePointCount(0, text.length());
        }
        return call.get(0) instanceof Map<?, ?> map ? map.size() : call.list(0).size();
    }

    private static long toInteger(Arguments call) {
        try {
            return call.get(0) instanceof String text
                    ? Long.parseLong(text)
                    : new BigDecimal(only(Number.class, call).toString())
                            .toBigInteger()
                            .longValueExact();
        } catch (NumberFormatException | ArithmeticException unfit) {
            throw new EvaluationException("the value cannot be converted to an int");
        }
    }

    /** For each element of one list, whether the other list has it. */
    private static Stream<Boolean> membership(Arguments call, int container, int elements) {
        return call.list(elements).stream()
                .map(element -> Operators.contains(Operators.paidFor(call.list(container), call.budget()), element));
    }

    /** The first argument, in which the second is looked for. */
    private static String searched(Arguments call) {
        call.budget().spend((long) call.text(0).length() * (1 + call.text(1).length() / 8));
        return ascii(call);
    }

    /** The first argument. Beyond ASCII, Java and Go differ in positions, case and character classes. */
    private static String ascii(Arguments call) {
        if (call.text(0).chars().anyMatch(character -> character < ' ' || character > '~')) {
            throw call.notEvaluated();
        }
        return call.text(0);
    }

    private static String substring(Arguments call, long from, long to) {
        if (from < 0 || from > to || to > call.text(0).length()) {
            throw new EvaluationException("index out of range: " + from);
        }
        return ascii(call).substring((int) from, (int) to);
    }

    private static String join(Arguments call, String separator) {
        call.budget().spend((long) call.list(0).size() * separator.length());
        if (!call.list(0).stream().allMatch(String.class::isInstance)) {
            throw call.notEvaluated();
        }
        return call.list(0).stream().map(Object::toString).collect(Collectors.joining(separator));
    }

    private static Optional<String> firstMatch(Arguments call) {
        return Regexes.firstMatch(call.text(1), ascii(call), call.budget());
    }

    private static Optional<Quantity> quantity(String text) {
        try {
            return Optional.of(Quantity.parse(text));
        } catch (IllegalArgumentException malformed) {
            return Optional.empty();
        }
    }

    private static Quantity amount(Arguments call) {
        return call.get(1) instanceof Long units ? Quantity.of(units) : call.quantity(1);
    }

    private static boolean isInteger(Quantity quantity) {
        return Quantity.of(quantity.units()).equals(quantity);
    }

    /** A second argument of true also accepts a leading v, leading zeros and missing numbers. */
    private static Optional<Semver> version(Arguments call) {
        Matcher loose = LOOSE_VERSION.matcher(call.text(0));
        if (call.values().size() == 1 || !Operators.bool(call.get(1)) || !loose.matches()) {
            return Semver.parse(call.text(0));
        }
        return Semver.parse(IntStream.rangeClosed(1, 3)
                .mapToObj(part -> loose.group(part) == null ? "0" : Long.toString(Long.parseLong(loose.group(part))))
                .collect(Collectors.joining(".", "", Objects.requireNonNullElse(loose.group(4), ""))));
    }

    private static int compare(Arguments call) {
        return call.get(0) instanceof Semver version
                ? version.compareTo(call.semver(1))
                : call.quantity(0).compareTo(call.quantity(1));
    }
}
