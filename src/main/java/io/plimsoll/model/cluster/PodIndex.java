package io.plimsoll.model.cluster;

import io.plimsoll.model.ObjectKey;
import io.plimsoll.model.Selector;
import io.plimsoll.model.collection.BTree;
import io.plimsoll.model.collection.Keyed;
import io.plimsoll.model.pod.Pod;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import jdk.internal.ValueBased;
import org.jspecify.annotations.Nullable;

/**
 * Finds unfinished pods without a scan. Only each {@link LabelGroup} is indexed by label, so a replica costs one entry
 * however many labels it has.
 */
public record PodIndex(
        BTree<LabelGroup, Members> groups, GroupsByLabel byLabel, GroupsByLabel byAffinityTarget, Pods unbound) {
    static final PodIndex EMPTY = new PodIndex(BTree.empty(), GroupsByLabel.EMPTY, GroupsByLabel.EMPTY, Pods.NONE);

    @ValueBased
    record Members(LabelGroup key, BTree<ObjectKey, Pod> pods) implements Keyed<LabelGroup> {}

    /** The pods must be in key order. */
    static PodIndex of(List<Pod> pods) {
        List<Pod> unbound = new ArrayList<>();
        Map<LabelGroup, List<Pod>> members = new HashMap<>();
        for (Pod pod : pods) {
            if (pod.isFinished()) {
                continue;
            }
            if (pod.nodeName() == null) {
                unbound.add(pod);
            } else {
                members.computeIfAbsent(LabelGroup.of(pod), group -> new ArrayList<>(1))
                        .add(pod);
            }
        }
        List<LabelGroup> groups = members.keySet().stream().sorted().toList();
        return new PodIndex(
                BTree.ofSorted(groups.stream()
                        .map(group -> new Members(group, BTree.ofSorted(Objects.requireNonNull(members.get(group)))))
                        .toList()),
                GroupsByLabel.of(groups, LabelGroup::ownLabels),
                GroupsByLabel.of(groups, LabelGroup::affinityTargets),
                Pods.ofSorted(unbound));
    }

    /** The bound pods that a selector matches in the wanted namespaces. */
    public Stream<Pod> matching(Selector selector, Predicate<String> namespaces) {
        Stream.Builder<Pod> pods = Stream.builder();
        forEachMatching(selector, namespaces, pods);
        return pods.build();
    }

    public void forEachMatching(Selector selector, Predicate<String> namespaces, Consumer<Pod> visitor) {
        Predicate<LabelGroup> matches = group -> namespaces.test(group.namespace()) && selector.matches(group.labels());
        Selector.Requirement narrowest = narrowestOf(selector);
        if (narrowest == null) {
            groups.forEach(members -> {
                if (matches.test(members.key())) {
                    members.pods().forEach(visitor);
                }
            });
            return;
        }
        for (String value : narrowest.values()) {
            byLabel.candidates(narrowest.key(), value).groups().forEach(group -> {
                // A group can be a candidate for several of the values, but has only one of them.
                if (matches.test(group) && value.equals(group.labels().get(narrowest.key()))) {
                    members(group).forEach(visitor);
                }
            });
        }
    }

    /** The requirement with the fewest candidates. Null if the selector requires no particular label value. */
    private Selector.@Nullable Requirement narrowestOf(Selector selector) {
        Selector.Requirement narrowest = null;
        long fewest = Long.MAX_VALUE;
        for (Selector.Requirement requirement : selector.requirements()) {
            if (requirement.operator() == Selector.Operator.In) {
                long candidates = 0;
                for (String value : requirement.values()) {
                    candidates += byLabel.candidates(requirement.key(), value).size();
                }
                if (candidates < fewest) {
                    narrowest = requirement;
                    fewest = candidates;
                }
            }
        }
        return narrowest;
    }

    /** Every group with a term that matches a pod with these labels, and perhaps some more. */
    public Set<LabelGroup> mayHaveTermsFor(Map<String, String> labels) {
        Set<LabelGroup> candidates = new LinkedHashSet<>();
        byAffinityTarget
                .candidates(GroupsByLabel.ANY.getKey(), GroupsByLabel.ANY.getValue())
                .groups()
                .forEach(candidates::add);
        labels.forEach(
                (key, value) -> byAffinityTarget.candidates(key, value).groups().forEach(candidates::add));
        return candidates;
    }

    public Iterable<Pod> members(LabelGroup group) {
        return membersOf(group).pods();
    }

    private Members membersOf(LabelGroup group) {
        return Objects.requireNonNull(groups.get(group));
    }

    PodIndex plus(Pod pod) {
        if (pod.isFinished()) {
            return this;
        }
        if (pod.nodeName() == null) {
            return new PodIndex(groups, byLabel, byAffinityTarget, unbound.adding(pod));
        }
        LabelGroup group = LabelGroup.of(pod);
        Members members = groups.get(group);
        if (members != null) {
            return with(members, members.pods().plus(pod));
        }
        return new PodIndex(
                groups.plus(new Members(group, BTree.<ObjectKey, Pod>empty().plus(pod))),
                byLabel.plus(group, group.ownLabels()),
                byAffinityTarget.plus(group, group.affinityTargets()),
                unbound);
    }

    /** Changes the pods of the given groups. Each pod must stay in its group. */
    PodIndex map(Set<LabelGroup> touched, UnaryOperator<Pod> change) {
        BTree<LabelGroup, Members> next = groups.map(members -> touched.contains(members.key())
                ? new Members(members.key(), members.pods().map(change))
                : members);
        return new PodIndex(next, byLabel, byAffinityTarget, unbound);
    }

    PodIndex minus(Pod pod) {
        if (pod.isFinished()) {
            return this;
        }
        if (pod.nodeName() == null) {
            return new PodIndex(groups, byLabel, byAffinityTarget, unbound.minus(pod.key()));
        }
        LabelGroup group = LabelGroup.of(pod);
        Members members = membersOf(group);
        BTree<ObjectKey, Pod> rest = members.pods().minus(pod.key());
        if (!rest.isEmpty()) {
            return with(members, rest);
        }
        return new PodIndex(
                groups.minus(group),
                byLabel.minus(group, group.ownLabels()),
                byAffinityTarget.minus(group, group.affinityTargets()),
                unbound);
    }

    private PodIndex with(Members members, BTree<ObjectKey, Pod> pods) {
        return new PodIndex(groups.plus(new Members(members.key(), pods)), byLabel, byAffinityTarget, unbound);
    }
}
