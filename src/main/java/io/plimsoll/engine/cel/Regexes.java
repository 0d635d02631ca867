package io.plimsoll.engine.cel;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** Runs the regular expressions that mean the same in Java as in Go's RE2. Java backtracks, so each character that it reads is paid for. */
final class Regexes {
    private static final int MAX_LENGTH = 500;
    /** Lookaround and flags, most escapes, nested and named classes, possessive or stacked repeats, and counted groups. */
    private static final Pattern OUTSIDE_THE_SUBSET = Pattern.compile(
            "\\(\\?(?!:|i\\))|\\\\[^dDwWsSb\\p{Punct}]|\\[[^\\]]*\\[|&&|[*+?}][+{]|[)^$]\\{|\\\\b\\{|\\{\\d{4}");

    private record MeteredText(String text, long costOfRead, CostBudget budget) implements CharSequence {
        @Override
        public char charAt(int index) {
            budget.spend(costOfRead);
            return text.charAt(index);
        }

        @Override
        public int length() {
            return text.length();
        }

        @Override
        public CharSequence subSequence(int start, int end) {
            return text.subSequence(start, end);
        }

        @Override
        public String toString() {
            return text;
        }
    }

    private Regexes() {}

    static Optional<String> firstMatch(String regex, String text, CostBudget budget) {
        if (regex.length() > MAX_LENGTH
                || text.length() > MAX_LENGTH
                || OUTSIDE_THE_SUBSET.matcher(regex).find()) {
            throw unsupported();
        }
        // Between two reads, the matcher can try at most this many paths through groups that match nothing.
        double groups = regex.chars().filter(character -> character == '(').count();
        double alternatives =
                regex.chars().filter(character -> character == '|').count();
        long paths = (long) Math.min(Integer.MAX_VALUE, Math.pow(2 + alternatives / Math.max(1, groups), groups));
        budget.spend(regex.length() + paths * (text.length() + 1));
        try {
            Matcher matcher = Pattern.compile(regex).matcher(new MeteredText(text, paths, budget));
            return matcher.find() ? Optional.of(matcher.group()) : Optional.empty();
        } catch (PatternSyntaxException malformed) {
            throw unsupported();
        }
    }

    private static NotEvaluatedException unsupported() {
        return new NotEvaluatedException("its regular expression is malformed or unsupported");
    }
}
