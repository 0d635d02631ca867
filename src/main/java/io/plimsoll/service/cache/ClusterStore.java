package io.plimsoll.service.cache;

import io.plimsoll.model.KubernetesVersion;
import io.plimsoll.model.cluster.Cluster;
import io.plimsoll.model.cluster.Kind;
import io.plimsoll.model.cluster.PlatformDetector;
import io.plimsoll.model.cluster.PlatformSettings;
import io.plimsoll.model.cluster.Update;
import io.plimsoll.model.pod.Pod;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import org.jboss.logging.Logger;

/**
 * Holds the current cluster. One thread writes at a time, and readers never wait.
 *
 * <p>Trackers and subscribers get every change, in order. If one of them throws, the failure is logged and counted. The
 * change is still stored, the others still get it, and the one that failed gets the next change as usual.
 */
@Singleton
public final class ClusterStore {
    private static final Logger LOG = Logger.getLogger(ClusterStore.class);

    private record Named<T>(String name, T listener) {}

    private final InstantSource clock;
    private final List<Named<Tracker<?>>> trackers = new ArrayList<>();
    private final List<Named<Consumer<Change>>> subscribers = new ArrayList<>();
    private final Map<String, Long> failures = new ConcurrentHashMap<>();
    private final PlatformDetector detector;
    private volatile CacheContents contents;
    private long revision;

    public ClusterStore(InstantSource clock, PlatformSettings settings) {
        this.clock = clock;
        detector = new PlatformDetector(settings);
        contents = new CacheContents(Cluster.EMPTY.withPlatform(detector.platform()), Map.of());
    }

    public CacheContents contents() {
        return contents;
    }

    public Cluster cluster() {
        return contents.cluster();
    }

    /** The name appears in the log if the tracker fails. */
    public synchronized void track(String name, Tracker<?> tracker) {
        trackers.add(new Named<>(name, tracker));
    }

    /** The subscriber is called once readers can see a change. It runs on the writing thread, so it must be quick. */
    public synchronized void subscribe(String name, Consumer<Change> subscriber) {
        subscribers.add(new Named<>(name, subscriber));
    }

    /** How often a tracker or a subscriber has thrown. */
    public long failures() {
        return failures.values().stream().mapToLong(Long::longValue).sum();
    }

    @SuppressWarnings("ReferenceEquality") // An update that changes nothing returns the same object.
    public synchronized void apply(Update update) {
        Instant now = clock.instant();
        CacheContents before = contents;
        Cluster after = update.applyTo(before.cluster(), now);
        if (after == before.cluster()) {
            return;
        }
        if (update.kind() == Kind.Node) {
            String name = update.key().name();
            detector.nodeChanged(
                    before.cluster().nodes().get(name), after.nodes().get(name));
            after = after.withPlatform(detector.platform());
        }
        Change change = new Change(++revision, update.kind(), update.key(), before.cluster(), after, now);
        contents = new CacheContents(after, track(before.memories(), change));
        announce(change);
    }

    /**
     * Adds the pods of the first list in one step. Trackers and subscribers get a change for each, but all those
     * changes lead from the cluster without any of the pods to the one with all of them.
     */
    public synchronized void addFirstPods(List<Pod> pods) {
        Cluster before = contents.cluster();
        Cluster after = before.withPods(pods);
        Instant now = clock.instant();
        long firstRevision = revision + 1;
        revision += pods.size();
        IntFunction<Change> change = index ->
                new Change(firstRevision + index, Kind.Pod, pods.get(index).key(), before, after, now);
        Map<Tracker<?>, Object> memories = contents.memories();
        for (int index = 0; index < pods.size(); index++) {
            memories = track(memories, change.apply(index));
        }
        contents = new CacheContents(after, memories);
        for (int index = 0; index < pods.size(); index++) {
            announce(change.apply(index));
        }
    }

    /** Trackers and subscribers are not called, since no object has changed. */
    public synchronized void setServerVersion(KubernetesVersion version) {
        detector.serverVersionIs(version);
        contents = new CacheContents(contents.cluster().withPlatform(detector.platform()), contents.memories());
    }

    /** Replaces the whole cluster, as for a file. Trackers and subscribers are not called. */
    public synchronized void load(Cluster whole) {
        contents = new CacheContents(whole, Map.of());
    }

    /** The trackers' memories after the change. Most changes affect none, and the map is then not copied. */
    @SuppressWarnings("ReferenceEquality") // A tracker returns the memory that it got, unless it has changed.
    private Map<Tracker<?>, Object> track(Map<Tracker<?>, Object> earlier, Change change) {
        CacheContents before = new CacheContents(change.before(), earlier);
        Map<Tracker<?>, Object> memories = earlier;
        for (Named<Tracker<?>> tracker : trackers) {
            try {
                Object memory = updated(tracker.listener(), before, change);
                if (memory != memories.get(tracker.listener())) {
                    memories = new HashMap<>(memories);
                    memories.put(tracker.listener(), memory);
                }
            } catch (RuntimeException | LinkageError | StackOverflowError | AssertionError failure) {
                report(tracker.name(), change, failure);
            }
        }
        return memories;
    }

    private void announce(Change change) {
        for (Named<Consumer<Change>> subscriber : subscribers) {
            try {
                subscriber.listener().accept(change);
            } catch (RuntimeException | LinkageError | StackOverflowError | AssertionError failure) {
                report(subscriber.name(), change, failure);
            }
        }
    }

    private static <M> M updated(Tracker<M> tracker, CacheContents before, Change change) {
        return tracker.update(before.memoryOf(tracker), change);
    }

    private void report(String name, Change change, Throwable failure) {
        long count = failures.merge(name, 1L, Long::sum);
        // One bad object can cause a failure on every change, so only failures 1, 2, 4, 8 and so on are logged.
        if (Long.bitCount(count) == 1) {
            LOG.errorf(
                    failure,
                    "The %s failed on a change of %s %s, and missed it (failure number %d). This is a bug in Plimsoll.",
                    name,
                    change.kind(),
                    LogText.oneLine(change.key().toString()),
                    count);
        }
    }
}
