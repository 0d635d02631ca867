package io.plimsoll.service.kube;

import io.plimsoll.decode.ApiStream;
import io.plimsoll.decode.document.Field;
import io.plimsoll.model.cluster.Kind;
import io.plimsoll.service.cache.Input;
import io.plimsoll.service.cache.Inputs;
import io.plimsoll.service.memory.HeapMonitor;
import io.plimsoll.service.memory.HeapStatus;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Lists and watches one kind until its thread is interrupted, and retries after every failure.
 *
 * <p>The fabric8 informer buffers a whole list, cannot tell a dead connection from a quiet one, and stops permanently
 * on several errors. {@code FaultsIT} and {@code InformerFailuresIT} specify each way in which this one can fail.
 */
final class Informer implements Runnable {
    private static final String ANY_VERSION = "0";
    private static final Duration WATCH = Duration.ofSeconds(15);
    private static final Duration TRIAL_WATCH = Duration.ofSeconds(1);
    private static final Backoff RETRY = new Backoff(Duration.ofMillis(200), Duration.ofSeconds(5));

    private enum Step {
        LIST_CACHED,
        LIST_LATEST,
        /** A list was cut off. The API server does that to a list that takes over a minute. */
        LIST_IN_PAGES,
        WATCH,
        /** The watch broke. It may be possible to resume from the last resource version. */
        RESUME,
        /** An optional kind could not be read, and nothing of it is cached. */
        RETRY_UNAVAILABLE
    }

    private final ResourceEndpoint endpoint;
    private final StoreUpdater updater;
    private final Inputs inputs;
    private final InstantSource clock;
    private final HeapMonitor heap;
    private final Input input;
    private final Runnable onRewind;

    private Step step = Step.LIST_CACHED;
    private String version = ANY_VERSION;
    private int failures;
    private volatile @Nullable Instant currentAsOf;
    private volatile Instant lastEventAt = Instant.MIN;
    private Instant listedAt = Instant.MIN;
    private volatile Instant trustListsFrom = Instant.MIN;

    /** {@code onRewind} is run when etcd turns out to be restored from a backup. */
    Informer(
            ResourceEndpoint endpoint,
            StoreUpdater updater,
            Inputs inputs,
            InstantSource clock,
            HeapMonitor heap,
            Runnable onRewind) {
        this.heap = heap;
        this.onRewind = onRewind;
        this.endpoint = endpoint;
        this.updater = updater;
        this.inputs = inputs;
        this.clock = clock;
        this.input = Input.of(endpoint.kind());
    }

    /** When the watch last delivered a changed object. */
    Instant lastEventAt() {
        return lastEventAt;
    }

    /**
     * Call this when the watch is known to have missed changes. The input becomes stale at once, without waiting for
     * the watch to end.
     */
    synchronized void listAgain() {
        trustListsFrom = clock.instant();
        if (inputs.freshness().of(input).isLive()) {
            reportMissedChanges();
        }
    }

    private void reportMissedChanges() {
        inputs.broken(input, lastEventAt.equals(Instant.MIN) ? currentAsOf : lastEventAt, "the watch missed changes");
    }

    private synchronized void reportLive() {
        if (!listedAt.isBefore(trustListsFrom)) {
            inputs.live(input);
        }
    }

    @Override
    public void run() {
        while (!Thread.currentThread().isInterrupted()) {
            try {
                step = advance();
            } catch (UncheckedIOException failure) {
                recover(failure.getCause());
            } catch (IOException | RuntimeException failure) {
                recover(failure);
            }
        }
    }

    private Step advance() throws IOException {
        return switch (step) {
            case LIST_CACHED, LIST_LATEST, LIST_IN_PAGES -> list();
            case WATCH -> keepWatching();
            case RESUME -> resume();
            case RETRY_UNAVAILABLE -> {
                // Try the watch first. If only the watch is forbidden, each list would add data that is then removed.
                endpoint.watch(endpoint.latestVersion(), TRIAL_WATCH).close();
                yield Step.LIST_LATEST;
            }
        };
    }

    private Step list() throws IOException {
        Instant askedAt = clock.instant();
        UnlistedKeys unlisted = updater.knownKeys();
        Step asked = step;
        StoreUpdater.ListWriter writer = inputs.freshness().synced() ? updater::put : updater.firstList();
        Consumer<Field> put = object -> {
            step = Step.LIST_IN_PAGES; // The next step, if this list is cut off.
            awaitRoomForFirstList();
            unlisted.markListed(writer.put(object));
        };
        try {
            version = switch (asked) {
                case LIST_CACHED -> endpoint.listNotOlderThan(version, put);
                case LIST_IN_PAGES -> endpoint.listInPages(put);
                default -> endpoint.listLatest(put);
            };
        } finally {
            writer.flush();
        }
        updater.remove(unlisted);
        currentAsOf = askedAt;
        listedAt = askedAt;
        return Step.WATCH;
    }

    /** Going on would end the process, and then nothing could say why. After the first sync, a list adds little. */
    private void awaitRoomForFirstList() {
        if (isFirstListTooLarge()) {
            inputs.broken(
                    input,
                    currentAsOf,
                    "the cache does not fit: set the container's memory limit to "
                            + heap.status().recommendedLimit());
            while (isFirstListTooLarge() && !Thread.currentThread().isInterrupted()) {
                pause(RETRY.longest());
            }
        }
    }

    private boolean isFirstListTooLarge() {
        return heap.status().state() == HeapStatus.State.Exceeded
                && !inputs.freshness().synced();
    }

    private Step keepWatching() throws IOException {
        if (listedAt.isBefore(trustListsFrom)) {
            reportMissedChanges();
            return Step.LIST_LATEST;
        }
        watch(WATCH, this::reportLive);
        // An API server that has lost etcd still serves watches, but they are empty. Checking one kind is enough.
        if (endpoint.kind() == Kind.Node && isBefore(endpoint.latestVersion(), version)) {
            throw new IOException("the API server's latest resource version is older than one that it sent before");
        }
        currentAsOf = clock.instant();
        failures = 0;
        return Step.WATCH;
    }

    /**
     * The API server accepts a watch before it checks the version, so the version is valid only if the watch ends
     * normally.
     */
    private Step resume() throws IOException {
        // After etcd is restored from a backup, a watch from the last seen version would stay silent for ever.
        String latest = endpoint.latestVersion();
        if (isBefore(latest, version)) {
            onRewind.run();
            return Step.LIST_LATEST;
        }
        Instant eventBefore = lastEventAt;
        watch(TRIAL_WATCH, () -> {});
        if (!lastEventAt.equals(eventBefore) && isBefore(version, latest)) {
            // The backlog may be longer than one trial watch can deliver.
            return Step.RESUME;
        }
        currentAsOf = clock.instant();
        return Step.WATCH;
    }

    private void watch(Duration length, Runnable onAccepted) throws IOException {
        Instant askedAt = clock.instant();
        try (InputStream events = endpoint.watch(version, length)) {
            onAccepted.run();
            ApiStream.readEvents(events, this::handle);
        }
        if (clock.instant().isBefore(askedAt.plus(TRIAL_WATCH.dividedBy(2)))) {
            throw new IOException("the API server ended the watch immediately");
        }
    }

    private void handle(Field event) {
        Field object = event.get("object");
        String type = event.get("type").text();
        switch (type) {
            case "ADDED", "MODIFIED" -> updater.put(object);
            case "DELETED" -> updater.delete(object);
            case "BOOKMARK" -> {}
            default -> throw new UncheckedIOException(ApiException.of(object));
        }
        version = object.get("metadata").get("resourceVersion").text();
        if (!type.equals("BOOKMARK")) {
            lastEventAt = clock.instant();
            // While resuming, what arrives may be an old backlog.
            currentAsOf = step == Step.WATCH ? lastEventAt : currentAsOf;
        }
    }

    private void recover(@Nullable Exception failure) {
        if (Thread.currentThread().isInterrupted()) {
            return;
        }
        String reason = failure instanceof IOException ? String.valueOf(failure.getMessage()) : String.valueOf(failure);
        boolean refused = failure instanceof ApiException api && (api.isForbidden() || api.isNotFound());
        boolean versionRejected = failure instanceof ApiException api && api.rejectsVersion();
        if (endpoint.kind().isCustom() && failure instanceof ApiException api && api.code() == 404) {
            // The CRD is not installed, so there are no such objects. It may be installed at any time.
            updater.removeAll();
            currentAsOf = clock.instant();
            inputs.live(input);
            step = Step.LIST_LATEST;
        } else if (!input.isRequired() && (refused || delaysFirstSync() || step == Step.RETRY_UNAVAILABLE)) {
            // In this order, no view can see the kind as known and empty.
            inputs.unavailable(input, reason);
            updater.removeAll();
            currentAsOf = null;
            step = Step.RETRY_UNAVAILABLE;
        } else {
            inputs.broken(input, currentAsOf, reason);
            step = switch (step) {
                case WATCH, RESUME -> versionRejected ? Step.LIST_CACHED : Step.RESUME;
                case LIST_IN_PAGES -> step;
                default -> versionRejected ? Step.LIST_LATEST : step;
            };
        }
        pause(delayAfter(failure, ++failures));
    }

    private static Duration delayAfter(@Nullable Exception failure, int inARow) {
        if (failure instanceof ApiException api) {
            // On a 401 the client has already reloaded the token and sent the request a second time.
            return (api.isUnauthorized() ? RETRY.longest() : RETRY.after(inARow)).plus(api.retryAfter());
        }
        return RETRY.after(inARow);
    }

    private boolean delaysFirstSync() {
        return currentAsOf == null && inputs.freshness().of(Kind.Node).isLive();
    }

    private static boolean isBefore(String version, String other) {
        return version.matches("\\d+")
                && other.matches("\\d+")
                && new BigInteger(version).compareTo(new BigInteger(other)) < 0;
    }

    private static void pause(Duration duration) {
        try {
            Thread.sleep(duration.toMillis());
        } catch (InterruptedException stop) {
            Thread.currentThread().interrupt();
        }
    }
}
