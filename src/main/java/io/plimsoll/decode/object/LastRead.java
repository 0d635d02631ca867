package io.plimsoll.decode.object;

import com.fasterxml.jackson.databind.JsonNode;
import io.plimsoll.decode.document.Field;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads a field only if it differs from the one before. Not thread-safe. */
final class LastRead<T> {
    private record Last<T>(JsonNode content, T value) {}

    private final Function<Field, T> reader;
    private @Nullable Last<T> last;

    LastRead(Function<Field, T> reader) {
        this.reader = reader;
    }

    T of(Field field) {
        if (last == null || !last.content().equals(field.content())) {
            last = new Last<>(field.content(), reader.apply(field));
        }
        return last.value();
    }
}
