package io.plimsoll.decode.document;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.POJONode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.plimsoll.model.Location;
import io.plimsoll.model.RefusedException;
import io.plimsoll.model.quantity.Quantity;
import io.plimsoll.model.quantity.RecentValues;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A value in a document, which knows its place there, so that every error message about it can name that place. */
public final class Field {
    private static final int MAX_QUOTED_LENGTH = 80;

    /** Replicas often have equal timestamps, so they share the instances. */
    private static final RecentValues<Instant> TIMES = new RecentValues<>(1021);

    private final JsonNode node;
    private final Origin origin;
    private final @Nullable Field parent;
    private final Object step;

    private Field(JsonNode node, Origin origin, @Nullable Field parent, Object step) {
        this.node = node;
        this.origin = origin;
        this.parent = parent;
        this.step = step;
    }

    /** {@code origin} is called only to build an error message. */
    public static Field root(JsonNode node, Supplier<String> origin) {
        return root(node, new Origin(line -> origin.get(), 1, null));
    }

    static Field root(JsonNode node, Origin origin) {
        return new Field(node, origin, null, "");
    }

    Origin origin() {
        return origin;
    }

    public static Field absent(String origin) {
        return root(MissingNode.getInstance(), () -> origin);
    }

    /** Null counts as absent, as it does for Kubernetes. */
    public boolean isPresent() {
        return isPresent(node);
    }

    /** Comparing classes is quicker than asking the value, and this is done for every field of every pod. */
    private static boolean isPresent(JsonNode value) {
        return !(value instanceof MissingNode || value instanceof NullNode);
    }

    public boolean isText() {
        return YamlScalars.typed(node).isTextual();
    }

    public boolean isNumber() {
        return YamlScalars.typed(node).isNumber();
    }

    public boolean isFlag() {
        return YamlScalars.typed(node).isBoolean();
    }

    public boolean isObject() {
        return node.isObject();
    }

    public boolean isList() {
        return node.isArray();
    }

    /** The fields of an absent object are absent too. */
    public Field get(String name) {
        return new Field(child(name), origin, this, name);
    }

    /** The same as {@code get(name).isPresent()}. */
    public boolean has(String name) {
        return isPresent(child(name));
    }

    private JsonNode child(String name) {
        if (node instanceof ObjectNode object) {
            return object.path(name);
        }
        expectOrAbsent(false, "an object");
        return MissingNode.getInstance();
    }

    /** The value without its place, so that equal values compare as equal. */
    public JsonNode content() {
        return node;
    }

    /** A deep copy to write as JSON, in which {@code yes} is true, {@code 0755} is 493 and {@code 1e3} is 1000. */
    public JsonNode asKubectlReadsIt() {
        return YamlScalars.typedCopy(node);
    }

    /** Like {@link #asKubectlReadsIt}, but copied only if a value differs. Nobody may change it. */
    public JsonNode typedContent() {
        return YamlScalars.isTyped(node) ? node : asKubectlReadsIt();
    }

    /** As {@code kubectl apply} sends it, which drops each key whose value is null. */
    public Field withoutNulls() {
        return new Field(Lines.withoutNulls(node), origin, parent, step);
    }

    /** The Kubernetes object or the document that this field is in. */
    public Field root() {
        return parent == null ? this : parent.root();
    }

    public Field required() {
        if (!isPresent()) {
            throw invalid("is missing");
        }
        return this;
    }

    public <T> @Nullable T ifPresent(Function<Field, T> reader) {
        return isPresent() ? reader.apply(this) : null;
    }

    public Map<String, Field> entries() {
        expectOrAbsent(node.isObject(), "an object");
        Map<String, Field> entries = new LinkedHashMap<>();
        for (Map.Entry<String, JsonNode> entry : node.properties()) {
            entries.put(entry.getKey(), new Field(entry.getValue(), origin, this, entry.getKey()));
        }
        return entries;
    }

    public List<Field> elements() {
        expectOrAbsent(node.isArray(), "a list");
        if (node.isEmpty()) {
            return List.of();
        }
        Field[] elements = new Field[node.size()];
        for (int index = 0; index < elements.length; index++) {
            elements[index] = element(index);
        }
        return Arrays.asList(elements);
    }

    /** The first element of a list whose field {@code name} is this text, such as the condition of a type. */
    public @Nullable Field elementWith(String name, String text) {
        expectOrAbsent(node.isArray(), "a list");
        for (int index = 0; index < node.size(); index++) {
            JsonNode value = node.path(index).path(name);
            if (text.equals(
                    value.isTextual()
                            ? value.textValue()
                            : element(index).get(name).textOr(""))) {
                return element(index);
            }
        }
        return null;
    }

    private Field element(int index) {
        return new Field(node.path(index), origin, this, index);
    }

    public <T> List<T> each(Function<Field, T> reader) {
        expectOrAbsent(node.isArray(), "a list");
        if (node.isEmpty()) {
            return List.of();
        }
        List<T> read = new ArrayList<>(node.size());
        for (int index = 0; index < node.size(); index++) {
            read.add(reader.apply(element(index)));
        }
        return List.copyOf(read);
    }

    public String text() {
        if (!(node instanceof TextNode)) {
            required().expectOrAbsent(false, node.isValueNode() ? "text in quotes" : "text");
        }
        return node.textValue();
    }

    /** Kubernetes treats an empty string like a missing field. */
    public String textOr(String fallback) {
        String text = isPresent() ? text() : "";
        return text.isEmpty() ? fallback : text;
    }

    public @Nullable String textOrNull() {
        String text = textOr("");
        return text.isEmpty() ? null : text;
    }

    public boolean flagOr(boolean fallback) {
        expectOrAbsent(isFlag(), "true or false");
        return isPresent() ? YamlScalars.typed(node).booleanValue() : fallback;
    }

    public long wholeNumber() {
        JsonNode number = YamlScalars.typed(required().node);
        if (number.isLong()) {
            return number.longValue();
        }
        expectOrAbsent(number.isNumber(), "a whole number");
        try {
            return number.decimalValue().longValueExact();
        } catch (ArithmeticException notWhole) {
            throw invalid("must be a whole number of at most 64 bits, not " + describe());
        }
    }

    public int integerOr(int fallback) {
        long number = isPresent() ? wholeNumber() : fallback;
        expectOrAbsent(number == (int) number, "a whole number of at most 32 bits");
        return (int) number;
    }

    public int countOr(int fallback) {
        refuseUnless(integerOr(fallback) >= 0, "must be zero or more");
        return integerOr(fallback);
    }

    /** Text or a bare number. */
    public Quantity quantity() {
        JsonNode value = YamlScalars.typed(required().node);
        expectOrAbsent(value.isTextual() || value.isNumber(), "a quantity");
        return parsed(value.asText().strip(), Quantity::parse);
    }

    public @Nullable Instant timeOrNull() {
        if (node instanceof POJONode decoded && decoded.getPojo() instanceof Instant time) {
            return time;
        }
        String text = textOrNull();
        try {
            return text == null ? null : TIMES.shared(Times.parse(text));
        } catch (DateTimeException malformed) {
            throw invalid("must be an RFC 3339 time, not " + describe());
        }
    }

    public <E extends Enum<E>> E oneOf(E[] choices) {
        for (E choice : choices) {
            if (choice.name().equals(text())) {
                return choice;
            }
        }
        throw invalid("must be one of " + Arrays.toString(choices) + ", not " + describe());
    }

    /** Kubernetes refuses any text other than these choices. The first choice is the default. */
    public String choice(String... choices) {
        String text = textOr(choices[0]);
        if (!Arrays.asList(choices).contains(text)) {
            throw refusedWithValue("must be " + String.join(" or ", choices));
        }
        return text;
    }

    public void refuseUnless(boolean met, String predicate) {
        if (!met) {
            throw refusedWithValue(predicate);
        }
    }

    private RefusedException refusedWithValue(String predicate) {
        return refused(predicate + (isPresent() ? ", but is " + describe() : ", but is missing"));
    }

    /** Applies a parser that reports bad text with an {@link IllegalArgumentException}. */
    public <T> T parsedWith(Function<String, T> parser) {
        return parsed(text(), parser);
    }

    private <T> T parsed(String text, Function<String, T> parser) {
        try {
            return parser.apply(text);
        } catch (IllegalArgumentException malformed) {
            throw new InvalidInputException(place() + ": " + malformed.getMessage());
        }
    }

    public InvalidInputException invalid(String predicate) {
        return new InvalidInputException(place() + " " + predicate);
    }

    public RefusedException refused(String predicate) {
        return new RefusedException(place() + " " + predicate);
    }

    /** Such as {@code line 12, Pod shop/web: spec.containers[0].name}. */
    public String place() {
        String name = origin.name().apply(line());
        return parent == null ? name : name + ": " + path();
    }

    /** The line is that of the key or the list element. An absent field has that of the nearest field above it. */
    public Location location() {
        return new Location(line(), origin.start().file(), origin.start().template());
    }

    /** Where Helm puts this object if it names no namespace. Only a dry run or {@code helm get all} says so. */
    public @Nullable String releaseNamespace() {
        return origin.releaseNamespace();
    }

    private int line() {
        if (parent == null) {
            return origin.start().line();
        }
        int own = step instanceof Integer index
                ? Lines.ofElement(parent.node, index)
                : Lines.ofKey(parent.node, step.toString());
        return own == Lines.UNKNOWN ? parent.line() : own;
    }

    /** A short form of the value, for an error message. */
    public String describe() {
        if (node.isContainerNode()) {
            return node.isArray() ? "a list" : "an object";
        }
        return isText() ? quote(node.textValue()) : shorten(node.asText());
    }

    public static String quote(String text) {
        return "\"" + shorten(text) + "\"";
    }

    static String shorten(String text) {
        return shorten(text, MAX_QUOTED_LENGTH);
    }

    static String shorten(String text, int length) {
        if (text.codePointCount(0, text.length()) <= length) {
            return text;
        }
        return text.substring(0, text.offsetByCodePoints(0, length)) + "...";
    }

    /** Such as {@code spec.containers[0].name}. It is empty for the root. */
    public String path() {
        String above = parent == null ? "" : parent.path();
        if (step instanceof Integer) {
            return above + "[" + step + "]";
        }
        return above + (above.isEmpty() ? "" : ".") + shorten(step.toString());
    }

    private void expectOrAbsent(boolean met, String expectation) {
        if (!met && isPresent()) {
            throw invalid("must be " + expectation + ", not " + describe());
        }
    }
}
