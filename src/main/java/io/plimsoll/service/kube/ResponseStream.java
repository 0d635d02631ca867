package io.plimsoll.service.kube;

import io.fabric8.kubernetes.client.http.AsyncBody;
import io.fabric8.kubernetes.client.http.HttpClient;
import io.fabric8.kubernetes.client.http.HttpRequest;
import io.fabric8.kubernetes.client.http.HttpResponse;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.zip.GZIPInputStream;

/**
 * A response body that is read outside the event loop. The event loop only passes buffers on, and no more than the
 * reader has asked for. A long silence is an error, because a half-open connection shows no other sign.
 */
final class ResponseStream extends InputStream {
    private static final int CHUNKS_AHEAD = 64;
    private static final int END_GRACE_MILLIS = 500;
    private static final int MAX_ERROR_BYTES = 16 << 10;
    private static final int MAX_REPLY_BYTES = 4 << 20;

    /** A whole reply, of any status. */
    @SuppressWarnings("ArrayRecordComponent") // Replies are never compared.
    record Reply(int code, List<String> warnings, byte[] body) {}

    private final BlockingQueue<Optional<ByteBuffer>> chunks;
    private final HttpResponse<AsyncBody> response;
    private final AsyncBody body;
    private final Duration maxSilence;
    private ByteBuffer current = ByteBuffer.allocate(0);
    private int askedFor;
    private boolean ended;

    private ResponseStream(
            BlockingQueue<Optional<ByteBuffer>> chunks, HttpResponse<AsyncBody> response, Duration maxSilence) {
        this.chunks = chunks;
        this.response = response;
        this.body = response.body();
        this.maxSilence = maxSilence;
    }

    /** Returns once the reply has begun, whatever its status. */
    static ResponseStream send(HttpClient client, HttpRequest.Builder request, Duration maxSilence) throws IOException {
        BlockingQueue<Optional<ByteBuffer>> chunks = new LinkedBlockingQueue<>();
        CompletableFuture<HttpResponse<AsyncBody>> pending = client.consumeBytes(
                request.header("User-Agent", "plimsoll")
                        .timeout(maxSilence.toMillis(), TimeUnit.MILLISECONDS)
                        .build(),
                (buffers, body) -> buffers.forEach(buffer -> chunks.add(Optional.of(buffer))));
        HttpResponse<AsyncBody> response = await(pending, maxSilence);
        ResponseStream stream = new ResponseStream(chunks, response, maxSilence);
        var unused = response.body().done().whenComplete((done, failure) -> chunks.add(Optional.empty()));
        stream.askForChunks();
        return stream;
    }

    boolean isUnauthorized() {
        return response.code() == 401;
    }

    /** @throws ApiException if the server answered with an error */
    InputStream successfulBody() throws IOException {
        if (response.isSuccessful()) {
            return "gzip".equals(response.header("Content-Encoding")) ? inflated() : this;
        }
        try (this) {
            throw ApiException.of(response.code(), readNBytes(MAX_ERROR_BYTES), response.header("Retry-After"));
        }
    }

    Reply whole() throws IOException {
        try (this) {
            return new Reply(response.code(), response.headers("Warning"), readNBytes(MAX_REPLY_BYTES));
        }
    }

    private InputStream inflated() throws IOException {
        try {
            return new GZIPInputStream(this, 1 << 16);
        } catch (IOException failure) {
            close();
            throw failure;
        }
    }

    /** Closing a reply just before its end would reset the connection, which by then may carry the next request. */
    @Override
    public void close() {
        try {
            body.done().get(END_GRACE_MILLIS, TimeUnit.MILLISECONDS);
        } catch (InterruptedException stop) {
            body.cancel();
            Thread.currentThread().interrupt();
        } catch (TimeoutException unfinished) {
            body.cancel();
        } catch (ExecutionException | CancellationException over) {
            // There is nothing left to cancel.
        }
    }

    @Override
    public int read() throws IOException {
        return fill() ? current.get() & 0xFF : -1;
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
        if (length > 0 && !fill()) {
            return -1;
        }
        int count = Math.min(length, current.remaining());
        current.get(target, offset, count);
        return count;
    }

    private boolean fill() throws IOException {
        while (!current.hasRemaining() && !ended) {
            Optional<ByteBuffer> chunk = nextChunk();
            if (chunk.isEmpty()) {
                await(body.done(), maxSilence);
                ended = true;
            } else {
                current = chunk.get();
                if (--askedFor <= CHUNKS_AHEAD / 2) {
                    askForChunks();
                }
            }
        }
        return current.hasRemaining();
    }

    /** Requests chunks in batches, because each batch wakes the event loop. */
    private void askForChunks() {
        for (; askedFor < CHUNKS_AHEAD; askedFor++) {
            body.consume();
        }
    }

    /** Empty at the end of the body. */
    private Optional<ByteBuffer> nextChunk() throws IOException {
        try {
            return Optional.ofNullable(chunks.poll(maxSilence.toMillis(), TimeUnit.MILLISECONDS))
                    .orElseThrow(() -> silence(maxSilence));
        } catch (InterruptedException stop) {
            throw interrupted();
        }
    }

    private static <T> T await(CompletableFuture<T> future, Duration timeout) throws IOException {
        try {
            return future.get(timeout.toMillis(), TimeUnit.MILLISECONDS);
        } catch (ExecutionException failed) {
            Throwable cause = failed;
            while (cause.getCause() != null) {
                cause = cause.getCause();
            }
            if (cause instanceof TimeoutException) {
                throw silence(timeout);
            }
            throw new IOException(cause.getMessage() == null ? cause.toString() : cause.getMessage(), failed);
        } catch (TimeoutException silent) {
            future.cancel(true);
            throw silence(timeout);
        } catch (InterruptedException stop) {
            future.cancel(true);
            throw interrupted();
        }
    }

    private static IOException silence(Duration duration) {
        return new IOException("no answer for " + duration.toSeconds() + " s");
    }

    private static InterruptedIOException interrupted() {
        Thread.currentThread().interrupt();
        return new InterruptedIOException("interrupted");
    }
}
