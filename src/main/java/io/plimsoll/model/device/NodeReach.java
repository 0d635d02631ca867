package io.plimsoll.model.device;

import io.plimsoll.model.node.Node;
import io.plimsoll.model.pod.Constraints.NodeTerm;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The nodes that can use a device: one by name, those that match one of the terms, or all if both are null. */
public record NodeReach(@Nullable String nodeName, @Nullable List<NodeTerm> terms) {
    public static final NodeReach ALL = new NodeReach(null, null);

    public boolean includes(Node node) {
        return nodeName == null ? NodeTerm.anyMatches(terms, node) : nodeName.equals(node.name());
    }

    /** The nodes that are in both. The two must have a node in common. */
    public NodeReach and(NodeReach other) {
        List<NodeTerm> own = terms;
        List<NodeTerm> more = other.terms;
        if (nodeName != null || other.equals(ALL) || other.equals(this)) {
            return this;
        }
        if (own == null || more == null) {
            return other;
        }
        return new NodeReach(
                null,
                own.stream()
                        .flatMap(one -> more.stream()
                                .map(term -> new NodeTerm(
                                        one.labels().and(term.labels()),
                                        one.fields().and(term.fields()))))
                        .toList());
    }

    @Override
    public String toString() {
        if (nodeName != null) {
            return "the node " + nodeName;
        }
        return terms == null
                ? "all nodes"
                : terms.stream().map(NodeTerm::toString).collect(Collectors.joining(" or ", "the nodes with ", ""));
    }
}
