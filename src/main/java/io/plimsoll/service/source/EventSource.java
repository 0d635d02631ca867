package io.plimsoll.service.source;

import io.plimsoll.decode.object.EventReader;
import io.plimsoll.model.ObjectKey;
import io.plimsoll.model.cluster.Event;
import io.plimsoll.model.cluster.Events;
import io.plimsoll.model.cluster.Kind;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.service.kube.ClusterLister;
import io.plimsoll.service.kube.EventLookup;
import io.plimsoll.service.settings.Origin;
import io.plimsoll.service.settings.Settings;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Gives an object's Events, from the API server or from the file. */
@Singleton
public final class EventSource {

    /** The only two namespaces in which the API server accepts an Event about a node. */
    static final List<String> NODE_NAMESPACES = List.of("default", "kube-system");

    private static final int MAX_NODE_LOOKUPS = 10;

    private final Origin origin;
    private final EventLookup lookup;
    private final ClusterLister lister;
    private volatile Map<ObjectKey, List<Event.About>> saved = Map.of();
    private volatile Map<Kind, String> unknown = Map.of();

    public EventSource(Origin origin, EventLookup lookup, ClusterLister lister) {
        this.lister = lister;
        this.origin = origin;
        this.lookup = lookup;
    }

    public Events of(Node node) {
        if (origin.source() != Settings.Source.cluster) {
            return savedFor(Kind.Node, ObjectKey.clusterScoped(node.name()), about -> about.concerns(node));
        }
        try {
            List<Event.About> found = new ArrayList<>();
            for (String namespace : NODE_NAMESPACES) {
                found.addAll(
                        lookup.list(namespace, Kind.Node, Optional.of(node.name()), about -> about.concerns(node)));
            }
            return Events.of(found.stream().map(Event.About::event));
        } catch (IOException failure) {
            return unavailable(failure);
        }
    }

    /** Gets the Events of several pods in one namespace, with a single request. */
    public Function<Pod, Events> of(List<Pod> pods) {
        if (origin.source() != Settings.Source.cluster) {
            return pod -> savedFor(Kind.Pod, pod.key(), about -> about.concerns(pod));
        }
        Set<ObjectKey> keys = pods.stream().map(Pod::key).collect(Collectors.toSet());
        ObjectKey first = pods.get(0).key();
        try {
            return ofPodsAmong(lookup.list(
                    first.namespace(),
                    Kind.Pod,
                    Optional.of(first.name()).filter(name -> keys.size() == 1),
                    about -> keys.contains(about.key())));
        } catch (IOException failure) {
            return pod -> unavailable(failure);
        }
    }

    /** For a list of pods in many namespaces. Empty for a file, whose Events are in memory already. */
    public Optional<PagedPodEvents> inPages(Set<ObjectKey> pods) {
        return origin.source() != Settings.Source.cluster
                ? Optional.empty()
                : Optional.of(new PagedPodEvents(
                        (token, events) -> lookup.page(Kind.Pod, token, events), about -> pods.contains(about.key())));
    }

    /** Gets the Events of a claim or a workload. */
    public Events of(Kind kind, ObjectKey key) {
        Predicate<Event.About> concerned =
                about -> about.kind().equals(kind.name()) && about.key().equals(key);
        if (origin.source() != Settings.Source.cluster) {
            // A file that lacks the Events of pods lacks those of the other namespaced kinds too.
            return savedFor(Kind.Pod, key, concerned);
        }
        try {
            return Events.of(lookup.list(key.namespace(), kind, Optional.of(key.name()), concerned).stream()
                    .map(Event.About::event));
        } catch (IOException failure) {
            return unavailable(failure);
        }
    }

    /** Passes on the whole cluster's Events that have one of these reasons. Returns why some could not be read. */
    public Optional<String> forEach(Set<String> reasons, Consumer<Event.About> events) {
        if (origin.source() != Settings.Source.cluster) {
            saved.values().stream()
                    .flatMap(ofOne -> ofOne.stream().sorted(Comparator.comparing(Event.About::event, Event.IN_TIME)))
                    .filter(about -> reasons.contains(about.event().reason()))
                    .forEach(events);
            return Optional.ofNullable(unknown.get(Kind.Pod)).or(() -> Optional.ofNullable(unknown.get(Kind.Node)));
        }
        try {
            lister.listEvents(object -> {
                if (reasons.contains(object.get("reason").textOr(""))) {
                    events.accept(EventReader.read(object));
                }
            });
            return Optional.empty();
        } catch (IOException failure) {
            return Optional.ofNullable(unavailable(failure).unavailable());
        }
    }

    void load(List<Event.About> ofFile, Map<Kind, String> whyUnknown) {
        unknown = whyUnknown;
        saved = byKey(ofFile);
    }

    /** For one answer about many nodes. Each lookup waits for the API server, so only the first few nodes get theirs. */
    public Function<Node, Events> ofFirstNodes() {
        AtomicInteger asked = new AtomicInteger();
        return node -> origin.source() != Settings.Source.cluster || asked.incrementAndGet() <= MAX_NODE_LOOKUPS
                ? of(node)
                : Events.NONE;
    }

    private Events savedFor(Kind kind, ObjectKey key, Predicate<Event.About> concerned) {
        String reason = unknown.get(kind);
        return reason == null ? pick(saved, key, concerned) : Events.unavailable(reason);
    }

    static Function<Pod, Events> ofPodsAmong(List<Event.About> events) {
        Map<ObjectKey, List<Event.About>> found = byKey(events);
        return pod -> pick(found, pod.key(), about -> about.concerns(pod));
    }

    private static Map<ObjectKey, List<Event.About>> byKey(List<Event.About> events) {
        return events.stream().collect(Collectors.groupingBy(Event.About::key));
    }

    private static Events pick(
            Map<ObjectKey, List<Event.About>> events, ObjectKey key, Predicate<Event.About> concerned) {
        return Events.of(events.getOrDefault(key, List.of()).stream()
                .filter(concerned)
                .map(Event.About::event)
                .distinct());
    }

    private static Events unavailable(IOException failure) {
        return Events.unavailable("Events cannot be listed (" + failure.getMessage() + ")");
    }
}
