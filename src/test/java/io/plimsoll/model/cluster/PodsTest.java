package io.plimsoll.model.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.decode.object.ModelReader;
import io.plimsoll.lab.Yaml;
import io.plimsoll.model.ObjectKey;
import io.plimsoll.model.collection.BTree;
import io.plimsoll.model.pod.Pod;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PodsTest {
    private static final Pod TEMPLATE = ModelReader.pod(Yaml.field("{metadata: {name: a}, spec: {containers: []}}"));

    /** The tree grows to three levels, is changed at random, and then shrinks until it is empty. */
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void behavesAsASortedMapAndNeverChanges(int seed) {
        Random random = new Random(seed);
        SortedMap<ObjectKey, Pod> expected = new TreeMap<>();
        Pods pods = Pods.NONE;
        IdentityHashMap<List<Pod>, Pods> earlier = new IdentityHashMap<>();
        for (int step = 0; step < 30_000 || !expected.isEmpty(); step++) {
            ObjectKey key = new ObjectKey("ns" + random.nextInt(12), "pod" + random.nextInt(500));
            if (step < 30_000 && random.nextInt(30_000) > step) {
                Pod pod = TEMPLATE.copy(key, Map.of("step", "" + step));
                pods = expected.put(key, pod) == null ? pods.adding(pod) : pods.replacing(pod);
            } else {
                key = step < 30_000 || expected.tailMap(key).isEmpty()
                        ? key
                        : expected.tailMap(key).firstKey();
                expected.remove(key);
                pods = pods.minus(key);
            }
            assertThat(pods.get(key)).isSameAs(expected.get(key));
            assertThat(pods.size()).isEqualTo(expected.size());
            if (step % 500 == 0) {
                earlier.put(List.copyOf(expected.values()), pods);
                assertThat(pods.in(key.namespace()).toList())
                        .isEqualTo(expected.values().stream()
                                .filter(inNamespace(key.namespace()))
                                .toList());
                assertThat(pods.equals(expected)).isTrue();
                assertThat(expected.equals(Pods.ofSorted(List.copyOf(expected.values()))))
                        .isTrue();
                UnaryOperator<Pod> change = pod -> pod.key().name().endsWith("7") ? pod.boundTo("node") : pod;
                assertThat(List.copyOf(pods.map(change).values()))
                        .isEqualTo(expected.values().stream().map(change).toList());
            }
        }
        assertThat(pods.values()).isEmpty();
        assertThat(earlier.keySet()).anyMatch(all -> all.size() > BTree.MAX_WIDTH * BTree.MAX_WIDTH);
        earlier.forEach((values, then) -> assertThat(List.copyOf(then.values())).isEqualTo(values));
    }

    private static Predicate<Pod> inNamespace(String namespace) {
        return pod -> pod.key().namespace().equals(namespace);
    }
}
