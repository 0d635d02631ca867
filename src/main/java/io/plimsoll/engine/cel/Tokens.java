package io.plimsoll.engine.cel;

import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads an expression's text from left to right. */
final class Tokens {
    private static final Pattern NAME = Pattern.compile("[A-Za-z_]\\w*");
    private static final Pattern NUMBER =
            Pattern.compile("0[xX](\\p{XDigit}+)|\\d*\\.\\d+(?:[eE][+-]?\\d+)?|\\d+[eE][+-]?\\d+|(\\d+)");
    private static final Pattern QUOTE = Pattern.compile("([rR]?)('{3}|\"{3}|'|\")");
    private static final Map<Character, Character> ESCAPES =
            Map.of('n', '\n', 'r', '\r', 't', '\t', '\\', '\\', '\'', '\'', '"', '"', '`', '`', '?', '?');

    private final String text;
    private int position;

    Tokens(String text) {
        this.text = text;
        advanceTo(0);
    }

    boolean isAtEnd() {
        return position == text.length();
    }

    /** Takes the symbol or keyword, if it comes next. */
    boolean take(String symbol) {
        int end = position + symbol.length();
        boolean isNext = text.startsWith(symbol, position)
                && !(Character.isLetter(symbol.charAt(symbol.length() - 1))
                        && end < text.length()
                        && Character.isJavaIdentifierPart(text.charAt(end)));
        if (isNext) {
            advanceTo(end);
        }
        return isNext;
    }

    void expect(String symbol) {
        if (!take(symbol)) {
            throw unexpected();
        }
    }

    String name() {
        Matcher name = next(NAME).orElseThrow(this::unexpected);
        advanceTo(name.end());
        return name.group();
    }

    /** Takes a number, a string or a bool, if one comes next. */
    Optional<Object> literal() {
        if (take("true")) {
            return Optional.of(true);
        }
        if (take("false")) {
            return Optional.of(false);
        }
        return next(NUMBER).map(this::number).or(() -> next(QUOTE).map(this::string));
    }

    NotEvaluatedException unexpected() {
        return new NotEvaluatedException(
                isAtEnd()
                        ? "it ends too early"
                        : "it has a mistake or unsupported syntax at character " + (position + 1));
    }

    private Object number(Matcher number) {
        try {
            Object value;
            if (number.group(1) != null) {
                value = Long.parseLong(number.group(1), 16);
            } else if (number.group(2) != null) {
                value = Long.parseLong(number.group(2));
            } else {
                value = Double.parseDouble(number.group());
            }
            advanceTo(number.end());
            return value;
        } catch (NumberFormatException tooLarge) {
            throw unexpected();
        }
    }

    private String string(Matcher opening) {
        boolean isRaw = !opening.group(1).isEmpty();
        String quote = opening.group(2);
        StringBuilder value = new StringBuilder();
        position = opening.end();
        while (!text.startsWith(quote, position)) {
            char next = character();
            Character meant = next == '\\' && !isRaw ? ESCAPES.get(character()) : Character.valueOf(next);
            // Java counts and orders the characters beyond 16 bits differently.
            if (meant == null || Character.isSurrogate(next) || (next == '\n' && quote.length() == 1)) {
                throw unexpected();
            }
            value.append(meant.charValue());
        }
        advanceTo(position + quote.length());
        return value.toString();
    }

    private char character() {
        if (isAtEnd()) {
            throw unexpected();
        }
        return text.charAt(position++);
    }

    private Optional<Matcher> next(Pattern token) {
        return Optional.of(token.matcher(text).region(position, text.length())).filter(Matcher::lookingAt);
    }

    /** Also skips the spaces and comments that follow. */
    private void advanceTo(int end) {
        position = end;
        while (!isAtEnd() && (Character.isWhitespace(text.charAt(position)) || text.startsWith("//", position))) {
            int next = text.charAt(position) == '/' ? text.indexOf('\n', position) : position + 1;
            position = next < 0 ? text.length() : next;
        }
    }
}
