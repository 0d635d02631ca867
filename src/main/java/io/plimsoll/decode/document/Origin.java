package io.plimsoll.decode.document;

import io.plimsoll.model.Location;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Where a document or a Kubernetes object came from.
 *
 * @param name what an error message calls a given line of it
 * @param start where it begins
 * @param releaseNamespace the namespace of the Helm release that it is part of, if the input says so
 * @param counter what the input has used of its limits, for reading a file that one of its fields holds
 */
record Origin(
        IntFunction<String> name,
        Location start,
        @Nullable String releaseNamespace,
        @Nullable ValueCounter counter) {

    Origin(IntFunction<String> name, int line, @Nullable ValueCounter counter) {
        this(name, new Location(line, null, null), null, counter);
    }
}
