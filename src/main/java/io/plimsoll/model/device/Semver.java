package io.plimsoll.model.device;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A semantic version, as a device's attribute has it. Its build metadata is dropped, since no comparison reads it. */
public record Semver(long major, long minor, long patch, List<String> preRelease) implements Comparable<Semver> {
    private static final int MAX_LENGTH = 256;
    private static final String NUMBER = "(0|[1-9]\\d{0,17})";
    private static final Pattern SYNTAX =
            Pattern.compile(NUMBER + "\\." + NUMBER + "\\." + NUMBER + "(?:-([0-9A-Za-z.-]+))?(?:\\+[0-9A-Za-z.-]+)?");
    private static final Pattern DIGITS = Pattern.compile("\\d+");

    public static Optional<Semver> parse(String text) {
        Matcher parts = SYNTAX.matcher(text);
        if (text.length() > MAX_LENGTH || !parts.matches()) {
            return Optional.empty();
        }
        List<String> preRelease =
                parts.group(4) == null ? List.of() : List.of(parts.group(4).split("\\.", -1));
        return preRelease.stream().anyMatch(part -> part.matches("|0\\d+"))
                ? Optional.empty()
                : Optional.of(new Semver(
                        Long.parseLong(parts.group(1)),
                        Long.parseLong(parts.group(2)),
                        Long.parseLong(parts.group(3)),
                        preRelease));
    }

    @Override
    public int compareTo(Semver other) {
        int byNumbers =
                Arrays.compare(new long[] {major, minor, patch}, new long[] {other.major, other.minor, other.patch});
        if (byNumbers != 0) {
            return byNumbers;
        }
        if (preRelease.isEmpty() || other.preRelease.isEmpty()) {
            return Boolean.compare(preRelease.isEmpty(), other.preRelease.isEmpty());
        }
        return Arrays.compare(
                preRelease.toArray(String[]::new), other.preRelease.toArray(String[]::new), Semver::compareIdentifiers);
    }

    /** Numbers come before words. */
    private static int compareIdentifiers(String one, String other) {
        boolean isNumber = DIGITS.matcher(one).matches();
        if (isNumber != DIGITS.matcher(other).matches()) {
            return isNumber ? -1 : 1;
        }
        return isNumber ? new BigInteger(one).compareTo(new BigInteger(other)) : one.compareTo(other);
    }

    @Override
    public String toString() {
        return major + "." + minor + "." + patch + (preRelease.isEmpty() ? "" : "-" + String.join(".", preRelease));
    }
}
