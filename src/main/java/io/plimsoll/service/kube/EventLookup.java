package io.plimsoll.service.kube;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.plimsoll.decode.ApiStream;
import io.plimsoll.decode.document.Field;
import io.plimsoll.decode.document.InvalidInputException;
import io.plimsoll.decode.object.EventReader;
import io.plimsoll.model.cluster.Event;
import io.plimsoll.model.cluster.Kind;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Lists Events on demand. A cluster has too many to cache. */
@Singleton
public final class EventLookup {

    private static final Duration MAX_SILENCE = Duration.ofSeconds(5);

    /** The API server reads a whole namespace's Events from etcd for each such list. */
    private static final int MAX_CONCURRENT_LISTS = 4;

    private static final int PAGE_SIZE = 1000;

    private final ApiServer server;
    private final Semaphore permits = new Semaphore(MAX_CONCURRENT_LISTS, true);

    EventLookup(ApiServer server) {
        this.server = server;
    }

    /** Without a name, lists the Events of every object of the kind. Only those that match are kept in memory. */
    public List<Event.About> list(String namespace, Kind kind, Optional<String> name, Predicate<Event.About> wanted)
            throws IOException {
        String selector = "involvedObject.kind=" + kind
                + name.map(one -> ",involvedObject.name=" + one).orElse("");
        List<Event.About> found = new ArrayList<>();
        read(
                "/api/v1/namespaces/" + namespace + "/events?fieldSelector=" + URLEncoder.encode(selector, UTF_8),
                object -> Optional.of(EventReader.read(object)).filter(wanted).ifPresent(found::add));
        return found;
    }

    /**
     * Passes on one page of the Events of all namespaces, which are in the order of {@code namespace/name}. Returns the
     * token for the next page. The token is empty before the first page and after the last.
     */
    public String page(Kind kind, String token, Consumer<Event.About> events) throws IOException {
        return read(
                "/api/v1/events?limit=%d&fieldSelector=involvedObject.kind%%3D%s&continue=%s"
                        .formatted(PAGE_SIZE, kind, URLEncoder.encode(token, UTF_8)),
                object -> {
                    Event.About about = EventReader.read(object);
                    // An Event may be stored in another namespace than its object, and would then be out of order.
                    if (about.key()
                            .namespace()
                            .equals(object.get("metadata").get("namespace").textOr(""))) {
                        events.accept(about);
                    }
                });
    }

    private String read(String path, Consumer<Field> items) throws IOException {
        acquirePermit();
        try (InputStream json = server.getCompressed(path, ApiServer.JSON, MAX_SILENCE)) {
            return ApiStream.readList(json, items).get("continue").textOr("");
        } catch (InvalidInputException | UncheckedIOException unreadable) {
            throw new IOException(unreadable.getMessage(), unreadable);
        } finally {
            permits.release();
        }
    }

    private void acquirePermit() throws IOException {
        try {
            if (permits.tryAcquire(MAX_SILENCE.toMillis(), TimeUnit.MILLISECONDS)) {
                return;
            }
        } catch (InterruptedException stop) {
            Thread.currentThread().interrupt();
        }
        throw new IOException("too many requests are listing Events at once");
    }
}
