package io.plimsoll.decode.document;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import io.plimsoll.model.Location;
import java.io.ByteArrayInputStream;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.SequenceInputStream;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.error.YAMLException;

/** Reads JSON or YAML. The content decides which: see {@link FormatDetector}. */
public final class Documents {
    private static final String BODY = "the body";

    /** One pass over an input. It returns the number of documents that were not empty. */
    @FunctionalInterface
    private interface Walk {
        int over(Cursor cursor) throws IOException;
    }

    private enum Input {
        /** Limited in size, and read in full. */
        BODY,
        /** Of any size, and read without the details of Pods that no rule needs. */
        SNAPSHOT
    }

    private Documents() {}

    /**
     * Passes on each Kubernetes object of a snapshot, including the items of Lists. A whole List is never in memory.
     *
     * @return the number of documents that were not empty
     */
    public static int forEachObject(InputStream bytes, SnapshotListener listener) throws IOException {
        byte[] start = bytes.readNBytes(InputLimits.LOOK_AHEAD_BYTES);
        return read(
                start,
                bytes,
                Input.SNAPSHOT,
                ValueCounter.unlimited(),
                text -> new DumpText(text, listener::containerLog),
                cursor -> ObjectFinder.ofSnapshot(cursor, listener).documents());
    }

    /** Like {@link #forEachObject}, within the limits of a request body. The body may be all that Helm printed. */
    public static int forEachObjectIn(byte[] body, Consumer<Field> sink) {
        return forEachObjectIn(body, ReadingBudget.UNLIMITED, sink, line -> {});
    }

    /** {@code manifestInNotes} gets the place at which Helm's notes, which are not read, seem to hold a manifest. */
    public static int forEachObjectIn(
            byte[] body, ReadingBudget budget, Consumer<Field> sink, Consumer<Location> manifestInNotes) {
        ValueCounter held = ValueCounter.ofBody(budget);
        List<JoinedFiles.File> files = JoinedFiles.split(body);
        if (files.isEmpty()) {
            return readManifests(body, null, held, sink, manifestInNotes);
        }
        int documents = 0;
        for (JoinedFiles.File file : files) {
            try {
                documents += readManifests(file.bytes(), file.name(), held, sink, manifestInNotes);
            } catch (InvalidInputException invalid) {
                throw inFile(file.name(), invalid);
            }
        }
        return documents;
    }

    /** A field's error names its file already. A parser's error has only the line. */
    private static InvalidInputException inFile(String file, InvalidInputException invalid) {
        String message = String.valueOf(invalid.getMessage());
        if (message.startsWith(file + ", ")) {
            return invalid;
        }
        return invalid instanceof InputTooLargeException
                ? new InputTooLargeException(file + ", " + message)
                : new InvalidInputException(file + ", " + message);
    }

    private static int readManifests(
            byte[] text,
            @Nullable String file,
            ValueCounter held,
            Consumer<Field> sink,
            Consumer<Location> manifestInNotes) {
        Consumer<Field> counted = sink.andThen(object -> held.addObject());
        try {
            HelmOutput helm = HelmOutput.of(text);
            helm.manifestInNotes().ifPresent(line -> manifestInNotes.accept(new Location(line, file, null)));
            return readBody(
                    helm.manifests(),
                    held,
                    cursor -> new ObjectFinder(cursor, counted, helm::contextAt, file).documents());
        } catch (CharConversionException undecodable) {
            throw notUnicode();
        } catch (IOException impossibleInMemory) {
            throw new UncheckedIOException(impossibleInMemory);
        }
    }

    /** The documents that are not empty. Error messages about their fields begin with {@code name}. */
    public static List<Field> all(byte[] bytes, String name) {
        return all(bytes, name, ValueCounter.ofFile());
    }

    private static List<Field> all(byte[] bytes, String name, ValueCounter held) {
        List<Field> documents = new ArrayList<>();
        try {
            readBody(bytes, held, cursor -> whole(cursor, name, documents));
        } catch (SyntaxException malformed) {
            throw new InvalidInputException(name + ", " + malformed.getMessage());
        }
        return documents;
    }

    public static Field single(byte[] bytes, String name) {
        return onlyOne(all(bytes, name), name);
    }

    /** A request's body that is one object. */
    public static Field body(byte[] bytes, ReadingBudget budget) {
        return onlyOne(all(bytes, BODY, ValueCounter.ofBody(budget)), BODY);
    }

    private static Field onlyOne(List<Field> documents, String name) {
        if (documents.size() != 1) {
            throw new InvalidInputException(
                    documents.isEmpty()
                            ? name + " is empty: it must be one YAML or JSON object"
                            : name + " has " + documents.size() + " documents, but must have exactly one");
        }
        return documents.get(0);
    }

    /** For a field that holds either an object or a file's text. */
    public static List<Field> embeddedIn(Field field) {
        if (!field.isPresent()) {
            return List.of();
        }
        return field.isText() ? embeddedIn(field, field.text()) : List.of(field);
    }

    /** For a file that is part of the field's text. It shares the limits of the input that the field is in. */
    public static List<Field> embeddedIn(Field field, String text) {
        ValueCounter shared = field.origin().counter();
        return all(text.getBytes(UTF_8), field.place(), shared == null ? ValueCounter.ofFile() : shared);
    }

    /** A plain text file, in whichever Unicode encoding it was saved. */
    public static String text(InputStream bytes) throws IOException {
        StringWriter text = new StringWriter();
        TextDecoder.decode(bytes).transferTo(text);
        return text.toString();
    }

    private static int whole(Cursor cursor, String name, List<Field> documents) throws IOException {
        int before = documents.size();
        while (cursor.nextDocument()) {
            // Many inputs are a single line, where its number would say nothing.
            Origin origin =
                    new Origin(line -> line == 1 ? name : name + ", line " + line, cursor.line(), cursor.held());
            cursor.held().add();
            Field document = Field.root(cursor.value(), origin);
            if (document.isPresent()) {
                documents.add(document);
            }
        }
        return documents.size() - before;
    }

    private static int readBody(byte[] body, ValueCounter held, Walk walk) {
        try {
            return read(body, InputStream.nullInputStream(), Input.BODY, held, text -> text, walk);
        } catch (IOException impossibleInMemory) {
            throw new UncheckedIOException(impossibleInMemory);
        }
    }

    /** The format is chosen from {@code start} alone. Each part of the text is parsed once, by one parser. */
    private static int read(
            byte[] start, InputStream rest, Input input, ValueCounter held, UnaryOperator<Reader> filter, Walk walk)
            throws IOException {
        try {
            boolean isJson = FormatDetector.startsWithJson(TextDecoder.decode(new ByteArrayInputStream(start)));
            Reader text =
                    filter.apply(TextDecoder.decode(new SequenceInputStream(new ByteArrayInputStream(start), rest)));
            return isJson ? readJson(new JsonText(text), input, held, walk) : readYaml(text, held, walk);
        } catch (CharConversionException undecodable) {
            throw notUnicode();
        }
    }

    private static SyntaxException notUnicode() {
        return new SyntaxException("the input is not text in UTF-8, UTF-16 or UTF-32");
    }

    private static int readJson(JsonText text, Input input, ValueCounter held, Walk walk) throws IOException {
        JsonCursor json = new JsonCursor(text, held, input == Input.SNAPSHOT);
        int documents;
        try {
            documents = walk.over(json);
        } catch (JsonProcessingException failure) {
            throw json.explain(failure);
        }
        return text.isFollowedByYaml() ? documents + readYaml(text.yaml(json.linesRead()), held, walk) : documents;
    }

    private static int readYaml(Reader text, ValueCounter held, Walk walk) throws IOException {
        YamlCursor yaml = new YamlCursor(text, held);
        try {
            return walk.over(yaml);
        } catch (YAMLException failure) {
            throw yaml.explain(failure);
        } catch (NumberFormatException badEscape) {
            throw yaml.explain(new YAMLException("an escape sequence is not a valid Unicode character"));
        }
    }
}
