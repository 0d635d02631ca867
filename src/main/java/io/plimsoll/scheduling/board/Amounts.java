package io.plimsoll.scheduling.board;

import io.plimsoll.model.Occupancy;
import java.util.List;

/** One resource on every node, by the node's index. The board keeps it up to date, and plugins only read it. */
public final class Amounts {
    private final String resource;
    private final long[] allocatable;
    private final long[] requested;
    private final long[] scored;

    Amounts(String resource, List<Host> hosts, Occupancy[] occupancies) {
        this.resource = resource;
        allocatable = new long[hosts.size()];
        requested = new long[hosts.size()];
        scored = new long[hosts.size()];
        for (Host host : hosts) {
            allocatable[host.index()] = host.node().allocatable().get(resource);
            update(host, occupancies[host.index()]);
        }
    }

    void update(Host host, Occupancy occupancy) {
        requested[host.index()] = occupancy.requested().get(resource);
        scored[host.index()] = occupancy.scored().get(resource);
    }

    public long allocatable(Host host) {
        return allocatable[host.index()];
    }

    public long requested(Host host) {
        return requested[host.index()];
    }

    /** With stand-ins for the missing requests of CPU and memory. */
    public long scored(Host host) {
        return scored[host.index()];
    }

    public long free(Host host) {
        return allocatable(host) - requested(host);
    }
}
