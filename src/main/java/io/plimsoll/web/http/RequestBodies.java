package io.plimsoll.web.http;

import io.plimsoll.decode.document.Documents;
import io.plimsoll.decode.document.Field;
import io.plimsoll.decode.document.InputLimits;
import io.plimsoll.decode.document.InputTooLargeException;
import io.plimsoll.decode.document.InvalidInputException;
import io.plimsoll.service.query.ConcurrencyLimiter;
import io.plimsoll.service.query.RequestBudget;
import io.plimsoll.service.query.RequestBudgets;
import jakarta.inject.Singleton;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.function.Function;

/** Reads request bodies. Only a few large ones are in memory at once, so that the heap can be small. */
@Singleton
public final class RequestBodies {
    private final ConcurrencyLimiter limiter =
            new ConcurrencyLimiter(2, "Too many large bodies are being read at once.");

    private final RequestBudgets budgets;

    RequestBodies(RequestBudgets budgets) {
        this.budgets = budgets;
    }

    /** Reads one YAML or JSON object. Unknown fields are ignored, as they are in Kubernetes' own objects. */
    public <T, R> R answerObject(InputStream body, Function<Field, T> reader, Function<T, R> query) {
        return answer(body, bytes -> budgets.within(budget -> reader.apply(Documents.body(bytes, budget))), query);
    }

    /** The reader and the query share one budget of time and memory. */
    public <T, R> R answer(InputStream body, Function<byte[], T> reader, Function<T, R> query) {
        byte[] start = upTo(RequestBudget.SMALL_BODY_BYTES, body);
        if (start.length < RequestBudget.SMALL_BODY_BYTES) {
            return budgets.within(budget -> query.apply(read(start, reader, budget)));
        }
        InputStream whole = new SequenceInputStream(new ByteArrayInputStream(start), body);
        return budgets.within(budget -> query.apply(limiter.run(() -> read(upload(whole, budget), reader, budget))));
    }

    private static byte[] upload(InputStream body, RequestBudget budget) {
        budget.expectUpload(InputLimits.BODY_BYTES);
        byte[] bytes = upTo(InputLimits.BODY_BYTES + 1, body);
        if (bytes.length > InputLimits.BODY_BYTES) {
            throw tooLarge();
        }
        return bytes;
    }

    private static <T> T read(byte[] bytes, Function<byte[], T> reader, RequestBudget budget) {
        budget.startReading(bytes.length);
        T input = reader.apply(bytes);
        budget.endReading();
        return input;
    }

    private static byte[] upTo(int length, InputStream body) {
        try {
            return body.readNBytes(length);
        } catch (IOException cutOff) {
            throw new InvalidInputException("the body was not received completely");
        }
    }

    static InputTooLargeException tooLarge() {
        return new InputTooLargeException("the body is larger than " + (InputLimits.BODY_BYTES >> 20) + " MiB");
    }
}
