package io.plimsoll.analysis.autoscaling;

import io.plimsoll.model.Plural;
import io.plimsoll.model.Sentence;
import io.plimsoll.model.autoscaling.ClusterAutoscalerStatus;
import io.plimsoll.model.autoscaling.ClusterAutoscalerStatus.NodeGroup;
import io.plimsoll.model.autoscaling.NodePool;
import io.plimsoll.model.cluster.Cluster;
import io.plimsoll.model.node.Node;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** cluster-autoscaler's node groups, joined to the nodes by name, since its status has no labels. */
public final class NodeGroups {

    private static final Pattern OF_EKS =
            Pattern.compile("eks-(.+)-\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

    private static final Pattern OF_AKS = Pattern.compile("aks-(.+)-\\d+-vmss");

    /** How a group's nodes are recognised: by the value of their pool label, or by the start of their names. */
    private record Members(NodeGroup group, String pool, String namePrefix) {

        static Members of(NodeGroup group) {
            String name = group.shortName();
            Matcher eks = OF_EKS.matcher(name);
            String prefix = name.endsWith("-vmss") ? name : name.replaceFirst("-grp$", "") + "-";
            return new Members(group, eks.matches() ? eks.group(1) : name, prefix);
        }
    }

    private final ClusterAutoscalerStatus status;
    private final List<Members> longestPrefixFirst;
    private final Map<String, Optional<NodeGroup>> byNode = new HashMap<>();

    private NodeGroups(ClusterAutoscalerStatus status) {
        this.status = status;
        longestPrefixFirst = status.groups().stream()
                .map(Members::of)
                .sorted(Comparator.comparingInt(members -> -members.namePrefix().length()))
                .toList();
    }

    public static Optional<NodeGroups> in(Cluster cluster) {
        return ClusterAutoscalerStatus.in(cluster.catalog()).map(NodeGroups::new);
    }

    public ClusterAutoscalerStatus status() {
        return status;
    }

    public Optional<NodeGroup> of(Node node) {
        return byNode.computeIfAbsent(
                node.name(),
                name -> longestPrefixFirst.stream()
                        .filter(members -> !node.labels().containsKey(NodePool.LABEL))
                        .filter(members -> name.startsWith(members.namePrefix())
                                || members.pool().equals(node.pool()))
                        .map(Members::group)
                        .findFirst());
    }

    public Stream<Node> nodesOf(NodeGroup group, Cluster cluster) {
        return cluster.nodes().values().stream()
                .filter(node -> of(node).filter(group::equals).isPresent());
    }

    /** The labels that the group's name implies for its nodes. */
    static Map<String, String> labelsOf(NodeGroup group) {
        Matcher eks = OF_EKS.matcher(group.shortName());
        Matcher aks = OF_AKS.matcher(group.shortName());
        if (eks.matches()) {
            return Map.of("eks.amazonaws.com/nodegroup", eks.group(1));
        }
        return aks.matches()
                ? Map.of("kubernetes.azure.com/agentpool", aks.group(1), "agentpool", aks.group(1))
                : Map.of();
    }

    /** The groups that have no node, or whose nodes cannot be told by name. */
    List<NodeGroup> withoutKnownNodes(Cluster cluster) {
        Set<NodeGroup> known = cluster.nodes().values().stream()
                .flatMap(node -> of(node).stream())
                .collect(Collectors.toSet());
        return status.groups().stream().filter(group -> !known.contains(group)).toList();
    }

    /**
     * Why the group gets no further node, as a sentence.
     *
     * @param size its target size, as a simulation has changed it
     */
    public static Optional<String> whyNoGrowth(NodeGroup group, long size) {
        String subject = "The node group " + group.shortName();
        if (group.isTooUnhealthyToGrow()) {
            return Optional.of(subject + " is unhealthy, so cluster-autoscaler does not grow it.");
        }
        if (group.isInBackoff()) {
            return Optional.of(Sentence.ended(subject + " is in backoff after a failed scale-up"
                    + (group.backoffError().isEmpty() ? "" : ": " + group.backoffError())));
        }
        if (size < group.maxSize()) {
            return Optional.empty();
        }
        String maximum = "its maximum of " + Plural.count(group.maxSize(), "node");
        return Optional.of(
                group.target() >= group.maxSize()
                        ? subject + " is at " + maximum + "."
                        : subject + " can grow from " + group.target() + " to " + maximum + ", which is not enough.");
    }
}
