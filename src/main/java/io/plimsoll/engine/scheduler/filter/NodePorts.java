package io.plimsoll.engine.scheduler.filter;

import io.plimsoll.engine.scheduler.state.IndexedNode;
import io.plimsoll.engine.scheduler.state.PluginContext;
import io.plimsoll.model.cluster.Platform;
import io.plimsoll.model.pod.Container.HostPort;
import io.plimsoll.model.pod.Pod;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

public final class NodePorts implements Filter {
    private record NodePort(int node, HostPort port) {}

    private final Function<Pod, List<HostPort>> portsOf;
    private final List<HostPort> wanted;
    private final MatchingPodsByNode holders;
    /**
     * The scheduler keeps a set of each node's ports, so removing a pod frees its port even if another pod also uses
     * it.
     */
    private final Set<NodePort> freed = new HashSet<>();

    public NodePorts(PluginContext context) {
        boolean withSidecars = context.has(Platform.Feature.SidecarHostPorts);
        portsOf = pod -> pod.resources().hostPorts(withSidecars);
        List<HostPort> ports = portsOf.apply(context.pod());
        wanted = ports;
        holders = new MatchingPodsByNode(
                context.state(),
                other -> portsOf.apply(other).stream()
                        .anyMatch(held -> ports.stream().anyMatch(held::clashesWith)));
    }

    @Override
    public boolean isAffectedAcrossNodesBy(Pod other) {
        return false;
    }

    @Override
    public boolean admitsAll() {
        return wanted.isEmpty();
    }

    @Override
    public boolean admits(IndexedNode node) {
        return wanted.isEmpty()
                || holders.on(node).isEmpty()
                || wanted.stream().allMatch(port -> holderOf(port, node).isEmpty());
    }

    private Optional<Pod> holderOf(HostPort port, IndexedNode node) {
        return holders.on(node).stream()
                .filter(pod -> portsOf.apply(pod).stream()
                        .anyMatch(held -> held.clashesWith(port) && !freed.contains(new NodePort(node.index(), held))))
                .findFirst();
    }

    @Override
    public List<FilterStatus> failures(IndexedNode node) {
        return wanted.stream()
                .flatMap(port -> holderOf(port, node).map(holder -> failure(port, holder)).stream())
                .toList();
    }

    private FilterStatus failure(HostPort port, Pod holder) {
        return FilterStatus.by(
                        this,
                        "node(s) didn't have free ports for the requested pod ports",
                        holder.key() + " already uses host port " + port,
                        "use a host port other than " + port)
                .resolvableByPreemption();
    }

    @Override
    public void count(Pod pod, IndexedNode node, int change) {
        if (wanted.isEmpty()) {
            return;
        }
        holders.count(pod, node, change);
        for (HostPort port : portsOf.apply(pod)) {
            if (change > 0) {
                freed.remove(new NodePort(node.index(), port));
            } else if (pod.nodeName() != null) {
                freed.add(new NodePort(node.index(), port));
            }
        }
    }

    @Override
    public Object rejectionKey(IndexedNode node) {
        return ONLY_REASON;
    }

    @Override
    public @Nullable Object filterCriteria() {
        return wanted.isEmpty() ? wanted : null;
    }
}
