package io.plimsoll.model.quantity;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Comparator;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** An exact Kubernetes quantity in base units: cores, bytes or a count. */
public record Quantity(BigDecimal value) implements Comparable<Quantity> {
    public static final Quantity ZERO = of(0);

    private static final int MAX_LENGTH = 100;
    private static final int MAX_SHORT_DIGITS = 18;
    private static final int NANO_SCALE = 9;
    private static final int MILLI_SCALE = 3;
    private static final BigDecimal LONG_MAX = BigDecimal.valueOf(Long.MAX_VALUE);
    private static final Pattern SYNTAX = Pattern.compile("([+-]?(?:\\d+\\.?\\d*|\\.\\d+))(.*)");
    // Three digits at most: 1e999999999 would take minutes and gigabytes to expand.
    private static final Pattern EXPONENT = Pattern.compile("[eE]([+-]?0*\\d{1,3})");
    private static final Map<String, Integer> POWERS_OF_TEN =
            Map.of("n", -9, "u", -6, "m", -3, "", 0, "k", 3, "M", 6, "G", 9, "T", 12, "P", 15, "E", 18);
    private static final Map<String, Integer> POWERS_OF_TWO =
            Map.of("Ki", 10, "Mi", 20, "Gi", 30, "Ti", 40, "Pi", 50, "Ei", 60);

    /** Normalises the scale, so that equal amounts are equal records. */
    public Quantity {
        if (value.scale() > 0) {
            value = value.stripTrailingZeros();
        }
        if (value.scale() < 0) {
            value = value.setScale(0, RoundingMode.UNNECESSARY);
        }
    }

    public static Quantity of(long units) {
        return new Quantity(BigDecimal.valueOf(units));
    }

    public static Quantity ofMillis(long millis) {
        return new Quantity(BigDecimal.valueOf(millis, MILLI_SCALE));
    }

    /**
     * Reads text such as {@code 250m}, {@code 1.5Gi} or {@code 1e9}.
     *
     * @throws IllegalArgumentException with a message for the user who wrote the text
     */
    public static Quantity parse(String text) {
        if (text.length() > MAX_LENGTH) {
            throw new IllegalArgumentException("a quantity has at most " + MAX_LENGTH + " characters");
        }
        int digits = 0;
        while (digits < text.length() && text.charAt(digits) >= '0' && text.charAt(digits) <= '9') {
            digits++;
        }
        // Nearly every quantity is a short whole number with a suffix, and needs no regular expression.
        if (digits > 0 && digits <= MAX_SHORT_DIGITS && !text.startsWith(".", digits)) {
            return scaledQuantity(
                    BigDecimal.valueOf(Long.parseLong(text, 0, digits, 10)), text.substring(digits), text);
        }
        Matcher parts = SYNTAX.matcher(text);
        if (!parts.matches()) {
            throw malformed(text);
        }
        return scaledQuantity(new BigDecimal(parts.group(1)), parts.group(2), text);
    }

    private static Quantity scaledQuantity(BigDecimal number, String suffix, String text) {
        BigDecimal exact = scaled(number, suffix, text);
        return new Quantity(exact.scale() > NANO_SCALE ? exact.setScale(NANO_SCALE, RoundingMode.UP) : exact);
    }

    private static BigDecimal scaled(BigDecimal number, String suffix, String text) {
        Integer powerOfTen = POWERS_OF_TEN.get(suffix);
        if (powerOfTen != null) {
            return number.scaleByPowerOfTen(powerOfTen);
        }
        Integer powerOfTwo = POWERS_OF_TWO.get(suffix);
        if (powerOfTwo != null) {
            // Kubernetes caps only the quantities with a binary suffix.
            return withinLong(number.multiply(BigDecimal.valueOf(1L << powerOfTwo)));
        }
        Matcher exponent = EXPONENT.matcher(suffix);
        if (!exponent.matches()) {
            throw malformed(text);
        }
        return number.scaleByPowerOfTen(Integer.parseInt(exponent.group(1)));
    }

    private static IllegalArgumentException malformed(String text) {
        return new IllegalArgumentException("\"" + text + "\" is not a quantity: write a number with an optional"
                + " suffix (m, k, M, G, T, Ki, Mi, Gi, Ti), such as 250m or 512Mi");
    }

    public Quantity plus(Quantity other) {
        return new Quantity(value.add(other.value));
    }

    public Quantity minus(Quantity other) {
        return new Quantity(value.subtract(other.value));
    }

    public Quantity max(Quantity other) {
        return compareTo(other) >= 0 ? this : other;
    }

    public int signum() {
        return value.signum();
    }

    /** The precision at which the API server stores resources. */
    public Quantity roundedUpToMillis() {
        return value.scale() > MILLI_SCALE ? new Quantity(value.setScale(MILLI_SCALE, RoundingMode.UP)) : this;
    }

    /** Whole units, rounded away from zero and capped at the range of a long. */
    public long units() {
        return wholeLong(value);
    }

    /** Thousandths, rounded and capped like {@link #units()}. */
    public long millis() {
        return wholeLong(value.movePointRight(MILLI_SCALE));
    }

    /** The shortest exact text, such as {@code 1500m}. Binary suffixes are used only for bytes. */
    public String exactly(boolean isBytes) {
        return Stream.concat(
                        POWERS_OF_TEN.keySet().stream(), isBytes ? POWERS_OF_TWO.keySet().stream() : Stream.empty())
                .flatMap(suffix -> {
                    BigDecimal[] parts = value.divideAndRemainder(scaled(BigDecimal.ONE, suffix, suffix));
                    return parts[1].signum() == 0 ? Stream.of(parts[0].toBigInteger() + suffix) : Stream.empty();
                })
                .min(Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder()))
                .orElse(toString());
    }

    private static long wholeLong(BigDecimal amount) {
        if (amount.scale() == 0 && amount.precision() <= MAX_SHORT_DIGITS) {
            return amount.longValue();
        }
        return withinLong(amount.setScale(0, RoundingMode.UP)).longValueExact();
    }

    private static BigDecimal withinLong(BigDecimal amount) {
        return amount.abs().compareTo(LONG_MAX) <= 0 ? amount : LONG_MAX.multiply(BigDecimal.valueOf(amount.signum()));
    }

    @Override
    public int compareTo(Quantity other) {
        return value.compareTo(other.value);
    }

    @Override
    public String toString() {
        return value.toPlainString();
    }
}
