package io.plimsoll.engine.scheduler.state;

import io.plimsoll.model.pod.Pod;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** A count or weight for each domain of a topology, with one example pod for messages. */
public final class TopologyCounts {
    private static final int PAGE = 32;

    private final Topology topology;

    /** A workload touches few of the nodes, so only the pages that it touches are allocated. */
    private final long[] @Nullable [] pages;

    private final Map<Integer, Pod> examplePods = new HashMap<>();
    private long total;

    public TopologyCounts(Topology topology) {
        this.topology = topology;
        pages = new long[topology.size() / PAGE + 1][];
    }

    /** Finds the counts for this topology in the list, and adds them if they are missing. */
    public static TopologyCounts over(Topology topology, List<TopologyCounts> all) {
        for (TopologyCounts counts : all) {
            if (counts.topology.equals(topology)) {
                return counts;
            }
        }
        all.add(new TopologyCounts(topology));
        return all.get(all.size() - 1);
    }

    public static long sum(List<TopologyCounts> all, IndexedNode node) {
        long sum = 0;
        for (int i = 0; i < all.size(); i++) {
            sum += all.get(i).at(node);
        }
        return sum;
    }

    public Topology topology() {
        return topology;
    }

    /** Does nothing for a node that lacks the topology's label. */
    public void add(Pod pod, IndexedNode node, long amount) {
        int domain = topology.domainOf(node);
        if (domain == Topology.NONE) {
            return;
        }
        long[] page = pages[domain / PAGE];
        if (page == null) {
            page = new long[PAGE];
            pages[domain / PAGE] = page;
        }
        if (page[domain % PAGE] == 0) {
            examplePods.put(domain, pod);
        }
        page[domain % PAGE] += amount;
        total += amount;
    }

    public long at(IndexedNode node) {
        int domain = topology.domainOf(node);
        return domain == Topology.NONE ? 0 : in(domain);
    }

    long in(int domain) {
        long[] page = pages[domain / PAGE];
        return page == null ? 0 : page[domain % PAGE];
    }

    /** The counts of the domains that a pod was ever added to. All others are zero. */
    LongStream touched() {
        return examplePods.keySet().stream().mapToLong(this::in);
    }

    public long total() {
        return total;
    }

    /** Such as {@code shop/web-1 and 2 more in zone=a}, for a node whose count is above zero. */
    public String describe(IndexedNode node) {
        int domain = topology.domainOf(node);
        String more = in(domain) > 1 ? " and " + (in(domain) - 1) + " more" : "";
        return Objects.requireNonNull(examplePods.get(domain)).key() + more + " in " + topology.describe(domain);
    }
}
