package io.plimsoll.benchmark;

import io.plimsoll.lab.Etcd;
import io.plimsoll.lab.Etcd.Write;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;

/** Restarts and replaces pods, and renews every node's Lease each ten seconds. */
final class Churn {
    static final Duration TICK = Duration.ofMillis(100);
    private static final int POD_CHANGES_PER_TICK = 50;
    private static final int TICKS_PER_RENEWAL = 100;

    private final Fleet fleet;
    private final List<FleetPod> pods;
    private final Etcd etcd;
    private final Random random = new Random(1);
    private final AtomicLong podChanges = new AtomicLong();

    Churn(Fleet fleet, List<FleetPod> pods, Etcd etcd) {
        this.fleet = fleet;
        this.pods = new ArrayList<>(pods);
        this.etcd = etcd;
    }

    long podChanges() {
        return podChanges.get();
    }

    void tick(int round) {
        List<Write> writes = new ArrayList<>();
        // One transaction may not touch a key twice.
        Set<Integer> touched = new HashSet<>();
        while (writes.size() < POD_CHANGES_PER_TICK && touched.size() < pods.size()) {
            int index = random.nextInt(pods.size());
            if (touched.add(index)) {
                change(index, writes);
            }
        }
        podChanges.addAndGet(writes.size());
        for (int node = round % TICKS_PER_RENEWAL; node < fleet.nodes(); node += TICKS_PER_RENEWAL) {
            writes.add(Fleet.lease(node));
        }
        etcd.write(writes);
    }

    private void change(int index, List<Write> writes) {
        FleetPod old = pods.get(index);
        boolean isReplaced = random.nextBoolean();
        if (isReplaced) {
            writes.add(old.deletion());
        }
        pods.set(index, isReplaced ? old.replaced() : old.restarted());
        writes.add(pods.get(index).write());
    }
}
