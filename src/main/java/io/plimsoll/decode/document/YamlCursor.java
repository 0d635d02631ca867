package io.plimsoll.decode.document;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.io.IOException;
import java.io.Reader;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.events.AliasEvent;
import org.yaml.snakeyaml.events.CollectionStartEvent;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.events.NodeEvent;
import org.yaml.snakeyaml.events.ScalarEvent;
import org.yaml.snakeyaml.parser.Parser;
import org.yaml.snakeyaml.parser.ParserImpl;

/** Reads YAML documents from the parser's events, which is the only way to have both anchors and streaming. */
final class YamlCursor implements Cursor {
    private static final String MERGE_KEY = "<<";

    /** An anchored value, with the number of values in it and its depth once its own aliases are expanded. */
    private record Anchored(JsonNode value, long size, int height) {}

    private final YamlText text;
    private final Parser parser;
    private final ValueCounter held;
    private final Map<String, Anchored> anchors = new HashMap<>();
    private int depth;
    private int deepest;
    private int keyLine;

    /** The key of the value that comes next. Null for an element of a list. */
    private @Nullable String nextValuesKey;

    private long written;
    private long aliased;
    private long aliasedBeforeValue;

    YamlCursor(Reader reader, ValueCounter held) {
        this.held = held;
        LoaderOptions options = new LoaderOptions();
        options.setCodePointLimit(Integer.MAX_VALUE);
        text = new YamlText(reader);
        parser = new ParserImpl(new YamlLookAhead(text), options);
    }

    @Override
    public ValueCounter held() {
        return held;
    }

    @Override
    public boolean nextDocument() {
        while (!parser.checkEvent(Event.ID.StreamEnd)) {
            if (parser.getEvent().is(Event.ID.DocumentStart)) {
                return true;
            }
        }
        return false;
    }

    @Override
    public Shape shape() {
        if (parser.peekEvent() instanceof CollectionStartEvent start && start.getAnchor() == null) {
            return start.is(Event.ID.MappingStart) ? Shape.OBJECT : Shape.ARRAY;
        }
        return Shape.WHOLE;
    }

    @Override
    public int line() {
        return text.lineOf(parser.peekEvent().getStartMark());
    }

    @Override
    public void enter() {
        reach(++depth, parser.getEvent());
    }

    @Override
    public @Nullable String nextKey() {
        if (leave(Event.ID.MappingEnd)) {
            return null;
        }
        Event event = parser.peekEvent();
        JsonNode key = compose();
        if (key.isContainerNode()) {
            throw malformed(
                    event.getStartMark(),
                    "a key cannot be a list or an object; is this a template that was not rendered?");
        }
        keyLine = text.lineOf(event.getStartMark());
        nextValuesKey = event instanceof ScalarEvent scalar ? scalar.getValue() : key.asText();
        return nextValuesKey;
    }

    @Override
    public boolean nextElement() {
        nextValuesKey = null;
        return !leave(Event.ID.SequenceEnd);
    }

    @Override
    public JsonNode value() {
        aliasedBeforeValue = aliased;
        return compose();
    }

    @Override
    public ObjectNode newObject() {
        return Lines.object();
    }

    @Override
    public void valueInto(ObjectNode object, String key) {
        aliasedBeforeValue = aliased;
        composeInto(object, key);
    }

    private boolean leave(Event.ID end) {
        if (!parser.checkEvent(end)) {
            return false;
        }
        parser.getEvent();
        depth--;
        return true;
    }

    private JsonNode compose() {
        NodeEvent event = (NodeEvent) parser.peekEvent();
        if (event instanceof AliasEvent) {
            return expand((AliasEvent) parser.getEvent());
        }
        long sizeBefore = written++ + aliased;
        int deepestBefore = deepest;
        deepest = depth;
        JsonNode value = switch (event.getEventId()) {
            case MappingStart -> mapping();
            case SequenceStart -> sequence();
            default -> scalar((ScalarEvent) parser.getEvent());
        };
        if (event.getAnchor() != null) {
            long size = written + aliased - sizeBefore;
            held.keep(size);
            anchors.put(event.getAnchor(), new Anchored(value, size, deepest - depth));
        }
        deepest = Math.max(deepest, deepestBefore);
        return value;
    }

    private ObjectNode mapping() {
        String name = nextValuesKey;
        ObjectNode object = newObject();
        held.addMap();
        enter();
        for (String key = nextKey(); key != null; key = nextKey()) {
            held.checkEntries(object.size() + 1, name, this);
            composeInto(object, key);
        }
        return object;
    }

    private ArrayNode sequence() {
        String name = nextValuesKey;
        ArrayNode array = Lines.array();
        enter();
        while (nextElement()) {
            held.checkEntries(array.size() + 1, name, this);
            held.add();
            Lines.add(array, line(), compose());
        }
        return array;
    }

    private JsonNode scalar(ScalarEvent event) {
        written += event.getValue().length() / InputLimits.CHARS_PER_VALUE;
        String tag = event.getTag();
        boolean isText = tag == null ? !event.isPlain() : tag.equals("!") || tag.endsWith(":str");
        return isText ? TextNode.valueOf(event.getValue()) : YamlScalars.plain(event.getValue());
    }

    private void composeInto(ObjectNode object, String key) {
        Mark place = parser.peekEvent().getStartMark();
        int line = keyLine;
        held.add();
        JsonNode value = compose();
        if (!key.equals(MERGE_KEY)) {
            Lines.set(object, key, line, value);
            return;
        }
        // For kubectl, a merge overwrites the keys above it, although YAML says otherwise. Its first mapping wins.
        Set<String> merged = new HashSet<>();
        for (JsonNode source : value.isArray() ? value : List.of(value)) {
            if (!source.isObject()) {
                throw malformed(place, "<< takes a mapping or a list of mappings");
            }
            source.properties().forEach(field -> {
                held.add();
                if (merged.add(field.getKey())) {
                    Lines.set(object, field.getKey(), Lines.ofKey(source, field.getKey()), field.getValue());
                }
            });
        }
    }

    /** The value is shared, not copied. Its full size still counts, because readers walk all of it. */
    private JsonNode expand(AliasEvent alias) {
        Anchored anchored = anchors.get(alias.getAnchor());
        if (anchored == null) {
            throw malformed(
                    alias.getStartMark(),
                    "the alias *" + alias.getAnchor() + " must come after the end of the value that has its anchor");
        }
        reach(depth + anchored.height(), alias);
        aliased += anchored.size();
        if (aliased - aliasedBeforeValue > InputLimits.ALIASED_VALUES
                || aliased > InputLimits.ALIASED_VALUES + written * InputLimits.ALIAS_RATIO) {
            throw new InputTooLargeException("line %d: aliases expand to more than %d values"
                    .formatted(text.lineOf(alias.getStartMark()), InputLimits.ALIASED_VALUES));
        }
        held.addAliased(anchored.size());
        return anchored.value();
    }

    private void reach(int level, Event event) {
        if (level > InputLimits.DEPTH) {
            throw InputLimits.tooDeep(text.lineOf(event.getStartMark()));
        }
        deepest = Math.max(deepest, level);
    }

    InvalidInputException explain(YAMLException failure) throws IOException {
        if (failure.getCause() instanceof IOException unreadable) {
            throw unreadable;
        }
        if (failure instanceof MarkedYAMLException marked && marked.getProblemMark() != null) {
            Mark start = marked.getContextMark();
            String context =
                    start == null ? "" : " (%s from line %d)".formatted(marked.getContext(), text.lineOf(start));
            return malformed(marked.getProblemMark(), marked.getProblem() + context);
        }
        return new InvalidInputException("near line " + text.line() + ": not valid YAML: " + failure.getMessage());
    }

    private SyntaxException malformed(Mark place, String problem) {
        return new SyntaxException("YAML", text.lineOf(place), place.getColumn() + 1, problem);
    }
}
