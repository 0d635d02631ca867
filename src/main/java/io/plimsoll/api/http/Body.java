package io.plimsoll.api.http;

import io.plimsoll.manifest.Documents;
import io.plimsoll.manifest.Field;
import io.plimsoll.manifest.InputTooLargeException;
import io.plimsoll.manifest.InvalidInputException;
import io.plimsoll.manifest.Limits;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;

/** A request's body. */
public final class Body {
    private Body() {}

    /** One YAML or JSON object. Unknown fields are left alone, as they are in Kubernetes' own objects. */
    public static Field object(InputStream body) {
        return Documents.single(bytes(body), "the body");
    }

    /** The fields that are none of {@code known}, as warnings: a misspelt one would pass for one left out. */
    public static List<String> unknownFields(Field object, String... known) {
        return object.entries().keySet().stream()
                .filter(name -> !List.of(known).contains(name))
                .limit(known.length)
                .map(name -> "The body's field %s is ignored. This route reads %s."
                        .formatted(Field.quote(name), String.join(", ", known)))
                .toList();
    }

    public static byte[] bytes(InputStream body) {
        byte[] bytes;
        try {
            bytes = body.readNBytes(Limits.BODY_BYTES + 1);
        } catch (IOException cutOff) {
            throw new InvalidInputException("the body did not arrive whole");
        }
        if (bytes.length > Limits.BODY_BYTES) {
            throw tooLarge();
        }
        return bytes;
    }

    static InputTooLargeException tooLarge() {
        return new InputTooLargeException("the body is larger than " + (Limits.BODY_BYTES >> 20) + " MiB");
    }
}
