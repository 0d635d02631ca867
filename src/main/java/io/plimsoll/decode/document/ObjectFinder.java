package io.plimsoll.decode.document;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.plimsoll.model.Location;
import io.plimsoll.model.cluster.Kind;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the Kubernetes objects in documents, Lists and arrays. Each object that it passes on has a kind. */
public final class ObjectFinder {
    private static final String API_VERSION = "apiVersion";
    private static final String KIND = "kind";
    private static final String ITEMS = "items";
    private static final String LIST = "List";

    private static final List<String> READ_LISTS =
            Stream.of(Kind.values()).map(kind -> kind + LIST).toList();

    private record Item(JsonNode node, int line) {
        Item element(int index) {
            int own = Lines.ofElement(node, index);
            return new Item(node.path(index), own == Lines.UNKNOWN ? line : own);
        }
    }

    private final Cursor cursor;
    private final Consumer<Field> sink;
    private final IntFunction<HelmOutput.Context> contextAtLine;
    private final Consumer<String> endOfList;
    private final boolean splitsAppended;
    private final @Nullable String file;
    private int document;

    public ObjectFinder(Cursor cursor, Consumer<Field> sink) {
        this(cursor, sink, line -> HelmOutput.Context.NONE, null);
    }

    ObjectFinder(
            Cursor cursor, Consumer<Field> sink, IntFunction<HelmOutput.Context> contextAtLine, @Nullable String file) {
        this(cursor, sink, contextAtLine, file, kind -> {}, false);
    }

    /** Only a snapshot may have objects with no --- between them. Of such a manifest, kubectl applies a mixture. */
    static ObjectFinder ofSnapshot(Cursor cursor, SnapshotListener listener) {
        return new ObjectFinder(
                cursor, listener::object, line -> HelmOutput.Context.NONE, null, listener::endOfList, true);
    }

    private ObjectFinder(
            Cursor cursor,
            Consumer<Field> sink,
            IntFunction<HelmOutput.Context> contextAtLine,
            @Nullable String file,
            Consumer<String> endOfList,
            boolean splitsAppended) {
        this.file = file;
        this.endOfList = endOfList;
        this.splitsAppended = splitsAppended;
        this.contextAtLine = contextAtLine;
        this.cursor = cursor;
        this.sink = sink;
    }

    /** Returns the number of documents that were not empty. */
    int documents() throws IOException {
        int filled = 0;
        while (cursor.nextDocument()) {
            filled += document().isPresent() ? 1 : 0;
            cursor.held().release();
        }
        return filled;
    }

    /** Passes on the next document's objects, and returns that document without its items. */
    public Field document() throws IOException {
        document++;
        int line = cursor.line();
        JsonNode rest = switch (cursor.shape()) {
            case OBJECT -> objectOrList(line);
            case ARRAY -> array();
            case WHOLE -> deliver(new Item(cursor.value(), line), "");
        };
        return field(new Item(rest, line));
    }

    private JsonNode array() throws IOException {
        streamItems("").forEach(item -> deliver(item, ""));
        return JsonNodeFactory.instance.arrayNode();
    }

    /** Returns the last object, if several were appended to one document. */
    private JsonNode objectOrList(int line) throws IOException {
        TopLevel current = new TopLevel(line);
        TopLevel next = null;
        cursor.enter();
        for (String key = cursor.nextKey(); key != null; key = cursor.nextKey()) {
            // kubectl sorts the keys, so an appended object starts with apiVersion or with the few keys before that.
            if (splitsAppended && current.isIdentified() && key.compareTo(API_VERSION) <= 0) {
                next = next == null ? new TopLevel(cursor.line()) : next;
                next.read(key);
                if (key.equals(API_VERSION)) {
                    current.finish();
                    current = next;
                    next = null;
                }
            } else {
                current.takeBack(next);
                next = null;
                current.read(key);
            }
        }
        current.takeBack(next);
        return current.finish();
    }

    /** An object or a List at the top of a document, while it is read. */
    private final class TopLevel {
        private final ObjectNode object = cursor.newObject();
        private final List<Item> withoutKind = new ArrayList<>();
        private final int line;
        private int itemLists;
        private int kinds;

        TopLevel(int line) {
            this.line = line;
        }

        boolean isIdentified() {
            return kinds == 1 && object.has(API_VERSION);
        }

        void read(String key) throws IOException {
            String kind = kindOf(object);
            if (key.equals(ITEMS) && cursor.shape() == Cursor.Shape.ARRAY && (kind.isEmpty() || isList(kind))) {
                withoutKind.addAll(streamItems(kind));
                itemLists++;
                return;
            }
            cursor.held().checkEntries(object.size() + 1, null, cursor);
            kinds += key.equals(KIND) ? 1 : 0;
            int keyLine = cursor.line();
            cursor.valueInto(object, key);
            // Lists appended without a --- are read in full. Single objects would overwrite each other's fields.
            if (key.equals(KIND) && !kind.isEmpty() && !(isList(kind) && isList(kindOf(object)))) {
                throw new InvalidInputException(
                        "line " + keyLine + ": this document has a second \"kind\" field; is a --- missing?");
            }
        }

        /** Takes the keys that turned out not to start another object. */
        void takeBack(@Nullable TopLevel other) {
            if (other != null) {
                other.object
                        .properties()
                        .forEach(field -> Lines.set(
                                object, field.getKey(), Lines.ofKey(other.object, field.getKey()), field.getValue()));
            }
        }

        JsonNode finish() {
            if (itemLists > kinds) {
                throw field(new Item(object, line)).invalid("has items but no kind; was the file cut short?");
            }
            if (isList(kindOf(object))) {
                withoutKind.forEach(item -> deliver(item, kindOf(object)));
            }
            return deliver(new Item(object, line), "");
        }
    }

    /** Returns the items that need their List's kind, which is not known yet: "kind" sorts after "items". */
    private List<Item> streamItems(String listKind) throws IOException {
        List<Item> waiting = new ArrayList<>();
        cursor.held().keep();
        cursor.enter();
        while (cursor.nextElement()) {
            int line = cursor.line();
            Item item = new Item(cursor.value(), line);
            if (listKind.isEmpty() && kindOf(item.node()).isEmpty()) {
                waiting.add(item);
                cursor.held().add();
                cursor.held().keep();
            } else {
                deliver(item, listKind);
                cursor.held().release();
            }
        }
        return waiting;
    }

    private JsonNode deliver(Item item, String listKind) {
        Field field = field(item);
        // A custom kind may end in List too, and hold anything.
        if (!field.isPresent()
                || (item.node().isValueNode() && listKind.length() > LIST.length() && !READ_LISTS.contains(listKind))) {
            return item.node();
        }
        if (field.isList()) {
            for (int index = 0; index < item.node().size(); index++) {
                deliver(item.element(index), listKind);
            }
            return item.node();
        }
        if (!(item.node() instanceof ObjectNode object)) {
            throw field.invalid("must be a Kubernetes object, not " + field.describe());
        }
        // The API server names the kind once, in the List's own: a PodList holds Pods.
        if (kindOf(object).isEmpty() && listKind.length() > LIST.length()) {
            object.put(KIND, listKind.substring(0, listKind.length() - LIST.length()));
        }
        String kind = field.get(KIND).text();
        if (!isList(kind)) {
            sink.accept(field);
            return object;
        }
        if (!field.get(ITEMS).elements().isEmpty()) {
            deliver(new Item(object.path(ITEMS), item.line()), kind);
        }
        endOfList.accept(kind);
        return object;
    }

    private Field field(Item item) {
        String where = file == null ? "document " + document : file;
        HelmOutput.Context context = contextAtLine.apply(item.line());
        return Field.root(
                item.node(),
                new Origin(
                        line -> where + ", line " + line + identity(item.node()),
                        new Location(item.line(), file, context.template()),
                        context.releaseNamespace(),
                        null));
    }

    private static String identity(JsonNode object) {
        String namespace = object.path("metadata").path("namespace").asText("");
        String name = object.path("metadata").path("name").asText("");
        String identity = (kindOf(object) + " " + (namespace.isEmpty() ? "" : namespace + "/") + name).strip();
        return identity.isEmpty() ? "" : ", " + Field.shorten(identity);
    }

    private static String kindOf(JsonNode object) {
        return object.path(KIND).asText("");
    }

    private static boolean isList(String kind) {
        return kind.endsWith(LIST);
    }
}
