package io.plimsoll.decode.document;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BigIntegerNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.regex.Pattern;

/** Gives unquoted words their type, by the YAML 1.1 rules that Kubernetes follows. Numbers stay exact. */
final class YamlScalars {
    private static final int MAX_NUMBER_LENGTH = 100;
    private static final Pattern DECIMAL = Pattern.compile("[-+]?(\\.\\d+|\\d+(\\.\\d*)?)([eE][-+]?\\d+)?");
    private static final Pattern BINARY = Pattern.compile("[-+]?0b[01]+");
    private static final Pattern OCTAL = Pattern.compile("[-+]?0o?[0-7]+");
    private static final Pattern HEXADECIMAL = Pattern.compile("[-+]?0x\\p{XDigit}+");

    /** A word such as {@code on} or {@code 1e3}, which some tools write without quotes but mean as text. It can be read as either type. */
    static final class Ambiguous extends TextNode {
        private static final long serialVersionUID = 1L;

        private final transient JsonNode typed;

        private Ambiguous(String text, JsonNode typed) {
            super(text);
            this.typed = typed;
        }
    }

    private YamlScalars() {}

    /** The value as Kubernetes would take it. */
    static JsonNode typed(JsonNode node) {
        return node instanceof Ambiguous ambiguous ? ambiguous.typed : node;
    }

    /** Whether {@link #typedCopy} would change nothing. */
    static boolean isTyped(JsonNode node) {
        if (!node.isContainerNode()) {
            return !(node instanceof Ambiguous) && (node.isLong() || !node.isNumber());
        }
        for (JsonNode child : node) {
            if (!isTyped(child)) {
                return false;
            }
        }
        return true;
    }

    /** A deep copy in which each value is {@link #typed}. */
    static JsonNode typedCopy(JsonNode node) {
        if (node.isObject()) {
            ObjectNode copy = JsonNodeFactory.instance.objectNode();
            node.properties().forEach(field -> copy.set(field.getKey(), typedCopy(field.getValue())));
            return copy;
        }
        if (node.isArray()) {
            ArrayNode copy = JsonNodeFactory.instance.arrayNode(node.size());
            node.forEach(element -> copy.add(typedCopy(element)));
            return copy;
        }
        JsonNode value = typed(node);
        return value.isNumber() ? wholeIfPossible(value) : value;
    }

    /** kubectl sends {@code 2.0} as {@code 2}, so it is valid where an integer is needed. */
    private static JsonNode wholeIfPossible(JsonNode number) {
        try {
            return LongNode.valueOf(number.decimalValue().longValueExact());
        } catch (ArithmeticException notWhole) {
            return number;
        }
    }

    static JsonNode plain(String word) {
        return switch (word) {
            case "", "~", "null", "Null", "NULL" -> NullNode.getInstance();
            case "true", "True", "TRUE" -> BooleanNode.TRUE;
            case "false", "False", "FALSE" -> BooleanNode.FALSE;
            case "y", "Y", "yes", "Yes", "YES", "on", "On", "ON" -> new Ambiguous(word, BooleanNode.TRUE);
            case "n", "N", "no", "No", "NO", "off", "Off", "OFF" -> new Ambiguous(word, BooleanNode.FALSE);
            default -> mayBeNumber(word) ? numberOrText(word) : TextNode.valueOf(word);
        };
    }

    /** A number with a huge exponent stays text, and is refused wherever a number is needed. */
    static JsonNode number(String decimal) {
        try {
            return DecimalNode.valueOf(new BigDecimal(decimal));
        } catch (NumberFormatException outOfRange) {
            return TextNode.valueOf(decimal);
        }
    }

    private static boolean mayBeNumber(String word) {
        return word.length() <= MAX_NUMBER_LENGTH && "+-.0123456789".indexOf(word.charAt(0)) >= 0;
    }

    private static JsonNode numberOrText(String word) {
        String digits = word.replace("_", "");
        JsonNode number;
        if (OCTAL.matcher(digits).matches()) {
            number = BigIntegerNode.valueOf(new BigInteger(digits.replace("o", ""), 8));
        } else if (HEXADECIMAL.matcher(digits).matches()) {
            number = BigIntegerNode.valueOf(new BigInteger(digits.replace("0x", ""), 16));
        } else if (BINARY.matcher(digits).matches()) {
            number = BigIntegerNode.valueOf(new BigInteger(digits.replace("0b", ""), 2));
        } else if (DECIMAL.matcher(digits).matches()) {
            number = number(digits);
        } else {
            return TextNode.valueOf(word);
        }
        return number.asText().equals(word) ? number : new Ambiguous(word, number);
    }
}
