package io.plimsoll.service.source;

import io.plimsoll.model.cluster.Event;
import io.plimsoll.model.cluster.Events;
import io.plimsoll.model.pod.Pod;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The Events of pods in many namespaces, from one list of the whole cluster. That takes far fewer requests than a list for
 * each namespace. Pages are read only as far as the namespace that is asked for, so few Events are in memory at a time.
 */
public final class PagedPodEvents {
    interface Pages {
        /** Passes on a page's Events, and returns the token for the next page. It is empty at both ends of the list. */
        String read(String token, Consumer<Event.About> events) throws IOException;
    }

    private final Pages pages;
    private final Predicate<Event.About> wanted;
    private final Map<String, List<Event.About>> byNamespace = new HashMap<>();

    /** Null after the last page. */
    private @Nullable String token = "";

    private String lastNamespace = "";
    private boolean failed;

    PagedPodEvents(Pages pages, Predicate<Event.About> wanted) {
        this.pages = pages;
        this.wanted = wanted;
    }

    /** Hands over a namespace's Events, once. Empty if the list failed, or if the time was up before it got that far. */
    public Optional<Function<Pod, Events>> take(String namespace, BooleanSupplier timeIsUp) {
        while (token != null && !isPast(namespace)) {
            if (failed || timeIsUp.getAsBoolean()) {
                return Optional.empty();
            }
            readPage(token);
        }
        return Optional.of(
                EventSource.ofPodsAmong(Objects.requireNonNullElse(byNamespace.remove(namespace), List.of())));
    }

    /** The API server sorts by {@code namespace/name}, in which team-a comes before team. */
    private boolean isPast(String namespace) {
        return !lastNamespace.isEmpty() && (lastNamespace + "/").compareTo(namespace + "/") > 0;
    }

    private void readPage(String from) {
        try {
            String next = pages.read(from, this::add);
            token = next.isEmpty() ? null : next;
        } catch (IOException failure) {
            // A role may allow Events only in some namespaces. The caller then asks for each, and reports what fails
            // there.
            failed = true;
        }
    }

    private void add(Event.About about) {
        lastNamespace = about.key().namespace();
        if (wanted.test(about)) {
            byNamespace
                    .computeIfAbsent(lastNamespace, first -> new ArrayList<>())
                    .add(about);
        }
    }
}
