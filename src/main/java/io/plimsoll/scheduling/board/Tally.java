package io.plimsoll.scheduling.board;

import io.plimsoll.model.Pod;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A figure for each domain of a topology, with one of the pods behind it as evidence. */
public final class Tally {
    private final Topology topology;
    private final long[] amounts;
    private final @Nullable Pod[] witnesses;
    private long total;

    public Tally(Topology topology) {
        this.topology = topology;
        amounts = new long[topology.size()];
        witnesses = new Pod[topology.size()];
    }

    /** The one of the list that is over this topology. It is added if there is none. */
    public static Tally over(Topology topology, List<Tally> tallies) {
        for (Tally tally : tallies) {
            if (tally.topology.equals(topology)) {
                return tally;
            }
        }
        tallies.add(new Tally(topology));
        return tallies.get(tallies.size() - 1);
    }

    public static long sum(List<Tally> tallies, Host host) {
        long sum = 0;
        for (int i = 0; i < tallies.size(); i++) {
            sum += tallies.get(i).at(host);
        }
        return sum;
    }

    public Topology topology() {
        return topology;
    }

    /** A node outside the topology counts for nothing. */
    public void add(Pod pod, Host host, long amount) {
        int domain = topology.domainOf(host);
        if (domain == Topology.NONE) {
            return;
        }
        if (amounts[domain] == 0) {
            witnesses[domain] = pod;
        }
        amounts[domain] += amount;
        total += amount;
    }

    public long at(Host host) {
        int domain = topology.domainOf(host);
        return domain == Topology.NONE ? 0 : amounts[domain];
    }

    public long total() {
        return total;
    }

    /** Such as {@code shop/web-1 and 2 more in zone=a}, for a node whose figure is a count above zero. */
    public String describe(Host host) {
        int domain = topology.domainOf(host);
        String more = amounts[domain] > 1 ? " and " + (amounts[domain] - 1) + " more" : "";
        return Objects.requireNonNull(witnesses[domain]).key() + more + " in " + topology.describe(domain);
    }
}
