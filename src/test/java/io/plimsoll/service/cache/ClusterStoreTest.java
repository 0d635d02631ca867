package io.plimsoll.service.cache;

import static io.plimsoll.lab.Yaml.NOW;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.plimsoll.decode.object.ModelReader;
import io.plimsoll.lab.Yaml;
import io.plimsoll.model.ObjectKey;
import io.plimsoll.model.cluster.Kind;
import io.plimsoll.model.cluster.PlatformSettings;
import io.plimsoll.model.cluster.Update;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ClusterStoreTest {
    private final ClusterStore store = new ClusterStore(() -> NOW, PlatformSettings.NONE);

    /** Remembers the names of the changed objects, and throws on one of them. */
    private record NameTracker(String failsOn) implements Tracker<String> {
        @Override
        public String emptyMemory() {
            return "";
        }

        @Override
        public String update(String memory, Change change) {
            if (change.key().name().equals(failsOn)) {
                throw new IllegalStateException("thrown by the test");
            }
            return memory + change.key().name();
        }
    }

    @Test
    void aTrackerThatThrowsMissesOnlyThatChange() {
        NameTracker failing = new NameTracker("b");
        NameTracker working = new NameTracker("");
        List<Long> revisions = new ArrayList<>();
        store.track("failing tracker", failing);
        store.track("working tracker", working);
        store.subscribe("subscriber", change -> revisions.add(change.revision()));

        addNodes("a", "b", "c");

        assertThat(store.cluster().nodes()).containsOnlyKeys("a", "b", "c");
        assertThat(store.contents().memoryOf(failing)).isEqualTo("ac");
        assertThat(store.contents().memoryOf(working)).isEqualTo("abc");
        assertThat(revisions).containsExactly(1L, 2L, 3L);
        assertThat(store.failures()).isEqualTo(1);
    }

    @Test
    void aSubscriberThatThrowsStaysSubscribed() {
        List<String> calls = new ArrayList<>();
        store.subscribe("failing subscriber", change -> {
            calls.add("failing " + change.key());
            if (change.revision() == 1) {
                throw new IllegalStateException("thrown by the test");
            }
            throw new StackOverflowError("thrown by the test");
        });
        store.subscribe("working subscriber", change -> calls.add("working " + change.key()));

        addNodes("a", "b");

        assertThat(calls).containsExactly("failing a", "working a", "failing b", "working b");
        assertThat(store.cluster().nodes()).containsOnlyKeys("a", "b");
        assertThat(store.failures()).isEqualTo(2);
    }

    @Test
    void subscribersSeeThePublishedContents() {
        NameTracker tracker = new NameTracker("");
        List<CacheContents> seen = new ArrayList<>();
        store.subscribe("subscriber", change -> seen.add(store.contents()));
        store.track("tracker", tracker);

        addNodes("a", "b");

        assertThat(seen)
                .extracting(contents -> contents.cluster().nodes().size(), contents -> contents.memoryOf(tracker))
                .containsExactly(tuple(1, "a"), tuple(2, "ab"));
        assertThat(store.failures()).isZero();
    }

    @Test
    void anUpdateThatChangesNothingIsNotPassedOn() {
        List<Change> changes = new ArrayList<>();
        store.subscribe("subscriber", changes::add);

        store.apply(new Update(Kind.Node, ObjectKey.clusterScoped("a"), (cluster, now) -> cluster));

        assertThat(changes).isEmpty();
    }

    @Test
    void theFirstPodsArePublishedAtOnceAndEachIsAChange() {
        NameTracker tracker = new NameTracker("b");
        List<String> seen = new ArrayList<>();
        store.track("tracker", tracker);
        addNodes("n");
        store.subscribe(
                "subscriber",
                change -> seen.add(change.revision() + " " + change.key().name() + " "
                        + store.cluster().pods().size()));

        store.addFirstPods(Stream.of("a", "b", "c")
                .map(name -> ModelReader.pod(Yaml.field("{metadata: {name: " + name + "}, spec: {nodeName: 'n'}}")))
                .toList());
        addNodes("m");

        assertThat(store.cluster().occupancyOf("n").pods()).hasSize(3);
        assertThat(store.contents().memoryOf(tracker)).isEqualTo("nacm");
        assertThat(seen).containsExactly("2 a 3", "3 b 3", "4 c 3", "5 m 3");
    }

    private void addNodes(String... names) {
        for (String name : names) {
            store.apply(Yaml.update("{kind: Node, metadata: {name: " + name + "}}"));
        }
    }
}
