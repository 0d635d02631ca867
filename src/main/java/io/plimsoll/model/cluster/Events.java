package io.plimsoll.model.cluster;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One object's Events, oldest first.
 *
 * @param unavailable why the Events could not be read; null if they were read, even if there are none
 */
public record Events(List<Event> items, @Nullable String unavailable) {

    public static final Events NONE = new Events(List.of(), null);

    private static final int MAX_ITEMS = 200;

    /** Keeps only the newest {@link #MAX_ITEMS}. */
    public static Events of(Stream<Event> events) {
        List<Event> all = events.sorted(Event.IN_TIME).toList();
        return new Events(all.subList(Math.max(0, all.size() - MAX_ITEMS), all.size()), null);
    }

    public static Events unavailable(String why) {
        return new Events(List.of(), why);
    }

    public Optional<Event> latest(Predicate<Event> wanted) {
        for (int i = items.size() - 1; i >= 0; i--) {
            if (wanted.test(items.get(i))) {
                return Optional.of(items.get(i));
            }
        }
        return Optional.empty();
    }

    public Events about(String container) {
        if (items.isEmpty()) {
            return this;
        }
        return new Events(
                items.stream()
                        .filter(event -> container.equals(event.container()))
                        .toList(),
                unavailable);
    }
}
