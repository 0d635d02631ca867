package io.plimsoll.service.source;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.decode.object.EventReader;
import io.plimsoll.lab.Yaml;
import io.plimsoll.model.ObjectKey;
import io.plimsoll.model.cluster.Event;
import io.plimsoll.model.pod.Pod;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class PagedPodEventsTest {
    /** The namespace of each Event, in the API server's order. */
    private static final List<List<String>> PAGES =
            List.of(List.of("team-a", "team-a"), List.of("team-a", "team"), List.of("team", "web"), List.of("zoo"));

    private int pagesRead;
    private int failsAtPage = -1;
    private final PagedPodEvents events = new PagedPodEvents(this::read, about -> true);

    @Test
    void aNamespaceHasAllItsEventsAndNoPageIsReadEarly() {
        assertThat(count("team", false)).contains(2);
        assertThat(count("team-a", false)).contains(3);
        assertThat(count("tools", false)).contains(0);
        assertThat(pagesRead).isEqualTo(3);
        assertThat(count("zoo", false)).contains(1);
    }

    @Test
    void aNamespaceThatWasReadOnlyInPartIsUnknownAfterAFailure() {
        failsAtPage = 2;
        assertThat(count("team", false)).isEmpty();
        assertThat(count("team-a", false)).contains(3);
        assertThat(count("web", false)).isEmpty();
        assertThat(pagesRead).isEqualTo(3);
    }

    @Test
    void noPageIsReadOnceTheTimeIsUp() {
        assertThat(count("team-a", false)).contains(3);
        assertThat(count("team", true)).isEmpty();
        assertThat(pagesRead).isEqualTo(2);
    }

    private Optional<Integer> count(String namespace, boolean timeIsUp) {
        Pod pod = Yaml.cluster("{kind: Pod, metadata: {name: p, namespace: %s}, spec: {containers: [{name: c}]}}"
                        .formatted(namespace))
                .pods()
                .get(new ObjectKey(namespace, "p"));
        return events.take(namespace, () -> timeIsUp)
                .map(found -> found.apply(pod).items().size());
    }

    private String read(String token, Consumer<Event.About> sink) throws IOException {
        pagesRead++;
        int page = token.isEmpty() ? 0 : Integer.parseInt(token);
        if (page == failsAtPage) {
            throw new IOException("403");
        }
        for (int i = 0; i < PAGES.get(page).size(); i++) {
            sink.accept(EventReader.read(
                    Yaml.field("{kind: Event, involvedObject: {kind: Pod, name: p, namespace: %s}, message: m%d-%d}"
                            .formatted(PAGES.get(page).get(i), page, i))));
        }
        return page + 1 < PAGES.size() ? String.valueOf(page + 1) : "";
    }
}
