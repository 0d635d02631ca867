package io.plimsoll.scheduling.filter;

import io.plimsoll.model.Container.HostPort;
import io.plimsoll.model.Pod;
import io.plimsoll.scheduling.board.Board;
import io.plimsoll.scheduling.board.Host;
import java.util.List;

final class NodePorts implements Filter {
    private final List<HostPort> wanted;
    private final Residents holders;

    NodePorts(Board board, Pod pod) {
        wanted = pod.footprint().hostPorts();
        holders = new Residents(board, other -> wanted.stream().anyMatch(port -> holds(other, port)));
    }

    private static boolean holds(Pod pod, HostPort port) {
        return pod.footprint().hostPorts().stream().anyMatch(port::clashesWith);
    }

    @Override
    public boolean admits(Host host) {
        return wanted.isEmpty() || holders.on(host).isEmpty();
    }

    @Override
    public List<Objection> objections(Host host) {
        return wanted.stream()
                .flatMap(port -> holders.on(host).stream()
                        .filter(holder -> holds(holder, port))
                        .limit(1)
                        .map(holder -> Objection.by(
                                        this,
                                        "node(s) didn't have free ports for the requested pod ports",
                                        holder.key() + " holds host port " + port,
                                        "use another host port than " + port)
                                .yieldingToPreemption()))
                .toList();
    }

    @Override
    public void count(Pod pod, Host host, int change) {
        if (!wanted.isEmpty()) {
            holders.count(pod, host, change);
        }
    }
}
