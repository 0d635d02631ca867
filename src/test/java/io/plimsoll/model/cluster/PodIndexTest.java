package io.plimsoll.model.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.decode.object.ModelReader;
import io.plimsoll.lab.Yaml;
import io.plimsoll.model.ObjectKey;
import io.plimsoll.model.Selector;
import io.plimsoll.model.collection.BTree;
import io.plimsoll.model.pod.Pod;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

class PodIndexTest {
    private static final Pod BOUND =
            ModelReader.pod(Yaml.field("{metadata: {name: a}, spec: {nodeName: a1, containers: []}}"));

    /** "Aa" and "BB" have the same hash, so they share a bucket, and their groups have the same hash too. */
    private static final List<String> VALUES = List.of("Aa", "BB", "AaAa", "AaBB", "BBAa", "web", "db");

    @Test
    void findsEachPodThatAScanFindsExactlyOnce() {
        Random random = new Random(1);
        Cluster cluster = Cluster.EMPTY;
        int found = 0;
        for (int step = 0; step < 3000; step++) {
            ObjectKey key = new ObjectKey("ns" + random.nextInt(2), "pod" + random.nextInt(150));
            cluster = random.nextInt(4) == 0
                    ? cluster.withoutPod(key)
                    : cluster.withPod(BOUND.copy(key, Map.of("app", any(random), "tier", any(random))));
            Selector selector = new Selector(List.of(requirement("app", random), requirement("tier", random)));

            List<Pod> scanned = cluster.pods()
                    .in("ns0")
                    .filter(pod -> selector.matches(pod.labels()))
                    .toList();
            assertThat(cluster.podIndex()
                            .matching(selector, "ns0"::equals)
                            .sorted(Comparator.comparing(Pod::key))
                            .toList())
                    .isEqualTo(scanned);
            found += scanned.size();
        }
        assertThat(found).isGreaterThan(10_000);

        for (ObjectKey key : cluster.pods().keySet()) {
            cluster = cluster.withoutPod(key);
        }
        assertThat(cluster.podIndex()).isEqualTo(PodIndex.EMPTY);
    }

    @Test
    void addingAllAtOnceEqualsAddingOneByOne() {
        Random random = new Random(2);
        List<Pod> pods = new ArrayList<>();
        Cluster oneByOne = Cluster.EMPTY;
        for (int step = 0; step < 2500; step++) {
            Pod pod = ModelReader.pod(Yaml.field("""
        {metadata: {namespace: ns%d, name: pod%d, labels: {Aa: %s, BB: %s}}, status: {phase: %s},
         spec: {nodeName: %s, containers: [{name: a, resources: {requests: {cpu: %d}}}],
                affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: zone, labelSelector: {matchLabels: {Aa: %s}}}]}}}}
        """.formatted(
                            random.nextInt(2),
                            random.nextInt(1500),
                            any(random),
                            any(random),
                            random.nextInt(5) == 0 ? "Failed" : "Running",
                            random.nextInt(9) == 0 ? "null" : "node" + random.nextInt(20),
                            random.nextInt(3),
                            any(random))));
            pods.add(pod);
            oneByOne = oneByOne.withPod(pod);
        }

        Cluster atOnce = Cluster.EMPTY.withPods(pods);

        assertThat(atOnce.pods().size()).isBetween(BTree.MAX_WIDTH * BTree.MAX_WIDTH + 1, pods.size() - 1);
        assertThat(atOnce.equals(oneByOne)).isTrue();
        for (Pod pod : pods) {
            atOnce = atOnce.withoutPod(pod.key());
        }
        assertThat(atOnce.equals(Cluster.EMPTY)).isTrue();
    }

    private static Selector.Requirement requirement(String key, Random random) {
        Selector.Operator operator = random.nextInt(3) == 0 ? Selector.Operator.NotIn : Selector.Operator.In;
        return new Selector.Requirement(key, operator, Set.copyOf(List.of(any(random), any(random))));
    }

    private static String any(Random random) {
        return VALUES.get(random.nextInt(VALUES.size()));
    }
}
