package io.plimsoll.service.query.pod;

import io.plimsoll.analysis.diagnosis.Diagnosis;
import io.plimsoll.model.ObjectKey;
import io.plimsoll.model.cluster.Events;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.service.source.EventSource;
import io.plimsoll.service.source.PagedPodEvents;
import io.plimsoll.service.view.ClusterView;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Loads the Events for the pods of one list, which must come namespace by namespace. */
final class PodListEvents {
    /** After this, the remaining pods are diagnosed without their Events, and say so. */
    private static final Duration TIME_FOR_EVENTS = Duration.ofSeconds(5);

    /** One list of the whole cluster has the Events of healthy namespaces too, so it pays only above this many. */
    private static final int MAX_NAMESPACES_ONE_BY_ONE = 100;

    private final ClusterView view;
    private final Predicate<Pod> needed;
    private final EventSource source;
    private final @Nullable PagedPodEvents paged;
    private long nanosLeft = TIME_FOR_EVENTS.toNanos();
    private String namespace = "";
    private Function<Pod, Events> events = pod -> Events.NONE;

    /** With {@code wholeCluster}, the list is expected to reach most of the listed pods in all namespaces. */
    PodListEvents(ClusterView view, Predicate<Pod> listed, boolean wholeCluster, EventSource source) {
        this.view = view;
        this.source = source;
        needed = pod -> Diagnosis.needsEvents(pod, view.now()) && listed.test(pod);
        paged = wholeCluster ? inPagesIfQuicker().orElse(null) : null;
    }

    private Optional<PagedPodEvents> inPagesIfQuicker() {
        Set<ObjectKey> pods = view.cluster().pods().values().stream()
                .filter(needed)
                .map(Pod::key)
                .collect(Collectors.toSet());
        return pods.stream().map(ObjectKey::namespace).distinct().count() > MAX_NAMESPACES_ONE_BY_ONE
                ? source.inPages(pods)
                : Optional.empty();
    }

    Events of(Pod pod) {
        if (!Diagnosis.needsEvents(pod, view.now())) {
            return Events.NONE;
        }
        if (!pod.key().namespace().equals(namespace)) {
            namespace = pod.key().namespace();
            long deadline = System.nanoTime() + nanosLeft;
            BooleanSupplier timeIsUp = () -> System.nanoTime() - deadline > 0;
            events = Optional.ofNullable(paged)
                    .flatMap(all -> all.take(namespace, timeIsUp))
                    .orElseGet(() -> timeIsUp.getAsBoolean()
                            ? PodListEvents::tooLate
                            : source.of(view.cluster()
                                    .pods()
                                    .in(namespace)
                                    .filter(needed)
                                    .toList()));
            nanosLeft = deadline - System.nanoTime();
        }
        return events.apply(pod);
    }

    private static Events tooLate(Pod pod) {
        return Events.unavailable("listing Events took too long for this list; ask for the single pod");
    }
}
