package io.plimsoll.model.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.model.ObjectKey;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.workload.HorizontalPodAutoscaler;
import java.util.List;
import java.util.Random;
import java.util.SortedMap;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class CatalogEntriesTest {
    @Test
    void behavesAsASortedMap() {
        Random random = new Random(1);
        SortedMap<ObjectKey, Catalog.Entry> expected = new TreeMap<>();
        CatalogEntries entries = CatalogEntries.NONE;
        for (int step = 0; step < 10_000; step++) {
            ObjectKey key = new ObjectKey("ns" + random.nextInt(12), "name" + random.nextInt(200));
            if (random.nextInt(3) == 0) {
                expected.remove(key);
                entries = entries.minus(key);
            } else {
                expected.put(key, entry(random.nextInt(3)));
                entries = entries.plus(key, expected.get(key));
            }

            assertThat(entries.get(key)).isEqualTo(expected.get(key));
            assertThat(entries.size()).isEqualTo(expected.size());
            assertThat(entries.firstKeyFrom(key))
                    .isEqualTo(expected.tailMap(key).keySet().stream().findFirst());
        }
        assertThat(List.copyOf(entries.entrySet())).isEqualTo(List.copyOf(expected.entrySet()));
        assertThat(entries.in("ns1").toList())
                .isNotEmpty()
                .isEqualTo(expected.entrySet().stream()
                        .filter(entry -> entry.getKey().namespace().equals("ns1"))
                        .toList());

        // Whole pages go, from the front and the middle, and the first key then comes back.
        for (ObjectKey key :
                List.copyOf(expected.headMap(new ObjectKey("ns7", "")).keySet())) {
            if (!key.namespace().equals("ns3")) {
                expected.remove(key);
                entries = entries.minus(key);
            }
        }
        for (String namespace : List.of("ns5", "ns0")) {
            expected.put(new ObjectKey(namespace, "größer"), entry(1));
            entries = entries.plus(new ObjectKey(namespace, "größer"), entry(1));
        }
        assertThat(List.copyOf(entries.entrySet())).isEqualTo(List.copyOf(expected.entrySet()));
        assertThat(expected.equals(entries)).isTrue();
    }

    @Test
    void equalNeighboursShareOneInstance() {
        ObjectKey first = new ObjectKey("shop", "web-a");
        ObjectKey second = new ObjectKey("shop", "web-b");

        CatalogEntries entries = CatalogEntries.NONE.plus(first, entry(1)).plus(second, entry(1));

        assertThat(entries.get(second)).isSameAs(entries.get(first));
    }

    private static Catalog.Entry entry(int minimum) {
        return new HorizontalPodAutoscaler(new Pod.Owner("Deployment", "web"), minimum, 10);
    }
}
