package io.plimsoll.benchmark;

import io.plimsoll.benchmark.Fleet.Seat;
import io.plimsoll.lab.Etcd;
import io.plimsoll.lab.Etcd.Write;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;

/** Restarts and replaces pods, and renews every node's Lease each ten seconds. */
final class Churn {
    static final Duration TICK = Duration.ofMillis(100);

    private static final int POD_CHANGES_PER_TICK = 50;
    private static final int TICKS_PER_RENEWAL = 100;

    private final Fleet fleet;
    private final Etcd etcd;
    private final Map<List<Integer>, Seat> changed = new HashMap<>();
    private final Random random = new Random(1);
    private final AtomicLong podChanges = new AtomicLong();

    Churn(Fleet fleet, Etcd etcd) {
        this.fleet = fleet;
        this.etcd = etcd;
    }

    long podChanges() {
        return podChanges.get();
    }

    void tick(int round) {
        List<Write> writes = new ArrayList<>();
        // One transaction may not touch a key twice.
        Set<List<Integer>> touched = new HashSet<>();
        while (writes.size() < POD_CHANGES_PER_TICK) {
            List<Integer> place =
                    List.of(random.nextInt(fleet.nodes()), random.nextInt(Fleet.AGENTS, Fleet.PODS_PER_NODE));
            if (touched.add(place)) {
                change(place, writes);
            }
        }
        podChanges.addAndGet(writes.size());
        for (int node = round % TICKS_PER_RENEWAL; node < fleet.nodes(); node += TICKS_PER_RENEWAL) {
            writes.add(Fleet.lease(node));
        }
        etcd.write(writes);
    }

    private void change(List<Integer> place, List<Write> writes) {
        Seat old = changed.getOrDefault(place, new Seat(place.get(0), place.get(1), 0, 0));
        boolean replaced = random.nextBoolean();
        if (replaced) {
            writes.add(new Write(fleet.pod(old).key(), null));
        }
        Seat next = new Seat(
                old.node(), old.slot(), old.generation() + (replaced ? 1 : 0), replaced ? 0 : old.restarts() + 1);
        changed.put(place, next);
        writes.add(fleet.pod(next));
    }
}
