package io.plimsoll.enforcement;

import io.plimsoll.model.Node;
import io.plimsoll.model.Zone;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Counts the nodes that carry our taints, so that a fault everywhere, or a wrong rule, cannot close a whole zone. */
public final class TaintCap {

    private final int maxPercent;
    private final Map<Zone, Integer> sizes = new HashMap<>();
    private final Map<Zone, Set<String>> tainted = new HashMap<>();

    public TaintCap(Collection<Node> nodes, EnforcementPolicy policy) {
        maxPercent = policy.maxZonePercent();
        for (Node node : nodes) {
            sizes.merge(node.zone(), 1, Integer::sum);
            if (policy.hasTainted(node)) {
                count(node);
            }
        }
    }

    /** For a taint that is on its way. */
    public void count(Node node) {
        tainted.computeIfAbsent(node.zone(), zone -> new HashSet<>()).add(node.name());
    }

    /** Why this node may not be tainted, if so. */
    Optional<String> objectionTo(Node node) {
        int size = sizes.getOrDefault(node.zone(), 1);
        int limit = Math.max(1, size * maxPercent / 100);
        Set<String> names = tainted.getOrDefault(node.zone(), Set.of());
        return names.contains(node.name()) || names.size() < limit
                ? Optional.empty()
                : Optional.of("its zone is at the cap, with %d of %d nodes tainted (%d%%, and at least one)"
                        .formatted(names.size(), size, maxPercent));
    }
}
