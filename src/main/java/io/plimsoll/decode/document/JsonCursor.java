package io.plimsoll.decode.document;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads any number of JSON values, one after another. */
public final class JsonCursor implements Cursor {
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(InputLimits.DEPTH)
                    .build())
            .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
            .build();

    /** For text that a person may have edited. */
    private static final JsonFactory LENIENT = FACTORY.rebuild()
            .enable(JsonReadFeature.ALLOW_YAML_COMMENTS, JsonReadFeature.ALLOW_TRAILING_COMMA)
            .build();

    /** Large, and no rule reads it. Only objects and lists are skipped, so a label with such a name is kept. */
    private static final String UNREAD = "managedFields";

    /** Large fields that rules read in manifests and pod templates, but not in a cluster's many Pods. */
    private static final Set<String> UNREAD_IN_PODS = Set.of("env", "envFrom", "volumeMounts", "projected");

    private final JsonParser parser;
    private final ValueCounter held;
    private final boolean keepsLines;
    private boolean skipsPodDetails;
    private int keyLine;

    /** The key of the value that comes next. Null for an element of a list. */
    private @Nullable String nextValuesKey;

    /** For a file or a request's body. */
    JsonCursor(Reader text, ValueCounter held, boolean skipsPodDetails) throws IOException {
        this.held = held;
        this.skipsPodDetails = skipsPodDetails;
        keepsLines = true;
        parser = LENIENT.createParser(text);
    }

    /** For the API server's streams, whose lines nobody can look up. */
    public JsonCursor(InputStream utf8) throws IOException {
        skipsPodDetails = true;
        keepsLines = false;
        held = ValueCounter.unlimited();
        parser = FACTORY.createParser(utf8);
    }

    @Override
    public ValueCounter held() {
        return held;
    }

    @Override
    public boolean nextDocument() throws IOException {
        return parser.nextToken() != null;
    }

    @Override
    public Shape shape() {
        if (parser.isExpectedStartObjectToken()) {
            return Shape.OBJECT;
        }
        return parser.isExpectedStartArrayToken() ? Shape.ARRAY : Shape.WHOLE;
    }

    @Override
    public int line() {
        return parser.currentTokenLocation().getLineNr();
    }

    /** The number of complete lines read so far. */
    int linesRead() {
        return parser.currentLocation().getLineNr() - 1;
    }

    @Override
    public void enter() {
        // The parser has already read the opening bracket.
    }

    @Override
    public @Nullable String nextKey() throws IOException {
        String key = parser.nextFieldName();
        if (key != null) {
            keyLine = lineIfKept();
            nextValuesKey = key;
            parser.nextToken();
        }
        return key;
    }

    @Override
    public boolean nextElement() throws IOException {
        nextValuesKey = null;
        return parser.nextToken() != JsonToken.END_ARRAY;
    }

    @Override
    public JsonNode value() throws IOException {
        held.add();
        return switch (parser.currentToken()) {
            case START_OBJECT -> object();
            case START_ARRAY -> array();
            case VALUE_STRING -> TextNode.valueOf(parser.getText());
            case VALUE_NUMBER_INT ->
                !keepsLines && parser.getNumberType() != JsonParser.NumberType.BIG_INTEGER
                        ? LongNode.valueOf(parser.getLongValue())
                        : YamlScalars.number(parser.getText());
            case VALUE_NUMBER_FLOAT -> YamlScalars.number(parser.getText());
            case VALUE_TRUE, VALUE_FALSE -> BooleanNode.valueOf(parser.getBooleanValue());
            default -> NullNode.getInstance();
        };
    }

    @Override
    public ObjectNode newObject() {
        return keepsLines ? Lines.object() : JsonNodeFactory.instance.objectNode();
    }

    @Override
    public void valueInto(ObjectNode object, String key) throws IOException {
        if (!parser.currentToken().isStructStart()) {
            Lines.set(object, key, keyLine, value());
        } else if (key.equals(UNREAD) || (skipsPodDetails && UNREAD_IN_PODS.contains(key))) {
            parser.skipChildren();
        } else {
            boolean skippedAbove = skipsPodDetails;
            skipsPodDetails = skippedAbove && !key.equals("template");
            Lines.set(object, key, keyLine, value());
            skipsPodDetails = skippedAbove;
        }
    }

    private int lineIfKept() {
        return keepsLines ? line() : Lines.UNKNOWN;
    }

    private ObjectNode object() throws IOException {
        String name = nextValuesKey;
        ObjectNode object = newObject();
        held.addMap();
        for (String key = nextKey(); key != null; key = nextKey()) {
            held.checkEntries(object.size() + 1, name, this);
            valueInto(object, key);
        }
        return object;
    }

    private ArrayNode array() throws IOException {
        String name = nextValuesKey;
        ArrayNode array = keepsLines ? Lines.array() : JsonNodeFactory.instance.arrayNode();
        while (nextElement()) {
            held.checkEntries(array.size() + 1, name, this);
            Lines.add(array, lineIfKept(), value());
        }
        return array;
    }

    /** Removes the parts of Jackson's message that name its own settings, which the user cannot change. */
    InvalidInputException explain(JsonProcessingException failure) {
        JsonLocation place = failure.getLocation() == null ? parser.currentLocation() : failure.getLocation();
        String problem = failure.getOriginalMessage()
                .replaceFirst("(?s)( \\((for|start marker|not recog)|[:,] (enable|from) ).*", "");
        if (failure instanceof StreamConstraintsException) {
            return problem.contains("nesting depth")
                    ? InputLimits.tooDeep(place.getLineNr())
                    : new InputTooLargeException("line " + place.getLineNr() + ": a number, key or string is too long");
        }
        boolean cutShort = problem.contains("end-of-input");
        return new SyntaxException(
                "JSON",
                place.getLineNr(),
                place.getColumnNr(),
                cutShort ? "the input ends in the middle of a value; was it cut short?" : problem);
    }
}
