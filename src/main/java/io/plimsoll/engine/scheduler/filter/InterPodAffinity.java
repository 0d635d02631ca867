package io.plimsoll.engine.scheduler.filter;

import static java.util.stream.Collectors.joining;

import io.plimsoll.engine.scheduler.state.IndexedNode;
import io.plimsoll.engine.scheduler.state.PluginContext;
import io.plimsoll.engine.scheduler.state.SchedulingState;
import io.plimsoll.engine.scheduler.state.Topology;
import io.plimsoll.engine.scheduler.state.TopologyCounts;
import io.plimsoll.model.pod.Constraints.PodTerm;
import io.plimsoll.model.pod.Pod;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The pod's required affinity and anti-affinity, and the required anti-affinity of existing pods. */
public final class InterPodAffinity implements Filter {
    private record Rule(PodTerm term, TopologyCounts pods) {}

    private enum Violated {
        AFFINITY,
        ANTI_AFFINITY,
        EXISTING_ANTI_AFFINITY
    }

    private final SchedulingState state;
    private final Pod pod;
    private final List<Rule> affinity;
    private final List<Rule> antiAffinity;
    private final List<TopologyCounts> existingAntiAffinity = new ArrayList<>();
    private final boolean matchesOwnAffinity;

    public InterPodAffinity(PluginContext context) {
        this.state = context.state();
        this.pod = context.pod();

        affinity = rules(state, pod.constraints().podAffinity().required());
        antiAffinity = rules(state, pod.constraints().podAntiAffinity().required());
        matchesOwnAffinity = matchesAffinity(pod);
        if (!affinity.isEmpty()) {
            state.podLookup().forEach(affinity.get(0).term(), pod, (other, node) -> countAffinity(other, node, 1));
        }
        antiAffinity.forEach(rule -> state.podLookup()
                .forEach(rule.term(), pod, (other, node) -> rule.pods().add(other, node, 1)));
        state.podLookup().forEachWithTermsFor(pod, (other, node) -> countExistingAntiAffinity(other, node, 1));
    }

    @Override
    public boolean isAffectedAcrossNodesBy(Pod other) {
        return anyMatches(pod.constraints().podAffinity().required(), pod, other)
                || anyMatches(pod.constraints().podAntiAffinity().required(), pod, other)
                || anyMatches(other.constraints().podAntiAffinity().required(), other, pod);
    }

    private boolean anyMatches(List<PodTerm> terms, Pod owner, Pod target) {
        return !terms.isEmpty()
                && terms.stream().anyMatch(term -> state.podLookup().matches(term, owner, target));
    }

    private static List<Rule> rules(SchedulingState state, List<PodTerm> terms) {
        return terms.isEmpty()
                ? List.of()
                : terms.stream()
                        .map(term -> new Rule(
                                term, new TopologyCounts(state.nodeLookup().topology(term.topologyKey()))))
                        .toList();
    }

    /** A pod counts for affinity only if it matches every term. */
    private boolean matchesAffinity(Pod other) {
        return affinity.isEmpty()
                || affinity.stream().allMatch(rule -> state.podLookup().matches(rule.term(), pod, other));
    }

    @Override
    public void count(Pod other, IndexedNode node, int change) {
        countAffinity(other, node, change);
        for (Rule rule : antiAffinity) {
            if (state.podLookup().matches(rule.term(), pod, other)) {
                rule.pods().add(other, node, change);
            }
        }
        countExistingAntiAffinity(other, node, change);
    }

    private void countAffinity(Pod other, IndexedNode node, int change) {
        if (!affinity.isEmpty() && matchesAffinity(other)) {
            affinity.forEach(rule -> rule.pods().add(other, node, change));
        }
    }

    private void countExistingAntiAffinity(Pod other, IndexedNode node, int change) {
        for (PodTerm term : other.constraints().podAntiAffinity().required()) {
            if (state.podLookup().matches(term, other, pod)) {
                TopologyCounts.over(state.nodeLookup().topology(term.topologyKey()), existingAntiAffinity)
                        .add(other, node, change);
            }
        }
    }

    @Override
    public boolean admitsAll() {
        return affinity.isEmpty() && antiAffinity.isEmpty() && existingAntiAffinity.isEmpty();
    }

    @Override
    public boolean admits(IndexedNode node) {
        return rejectionKey(node) == null;
    }

    @Override
    public @Nullable Object rejectionKey(IndexedNode node) {
        for (int i = 0; i < affinity.size(); i++) {
            if (!isMet(affinity.get(i), node)) {
                return Violated.AFFINITY;
            }
        }
        for (int i = 0; i < antiAffinity.size(); i++) {
            if (antiAffinity.get(i).pods().at(node) > 0) {
                return Violated.ANTI_AFFINITY;
            }
        }
        return TopologyCounts.sum(existingAntiAffinity, node) == 0 ? null : Violated.EXISTING_ANTI_AFFINITY;
    }

    private boolean isMet(Rule rule, IndexedNode node) {
        return rule.pods().at(node) > 0 || (rule.pods().topology().covers(node) && isFirstOfItsGroup());
    }

    /** The first pod of a group is allowed, or pods with affinity only to each other could never start. */
    private boolean isFirstOfItsGroup() {
        return matchesOwnAffinity
                && affinity.stream().allMatch(rule -> rule.pods().total() == 0);
    }

    @Override
    public List<FilterStatus> failures(IndexedNode node) {
        List<FilterStatus> failures = new ArrayList<>();
        affinity.stream()
                .filter(rule -> !isMet(rule, node))
                .forEach(rule -> failures.add(FilterStatus.by(
                        this,
                        "node(s) didn't match pod affinity rules",
                        describeUnmet(rule, node),
                        "make the pod affinity preferred instead of required")));
        antiAffinity.stream()
                .filter(rule -> rule.pods().at(node) > 0)
                .forEach(rule -> failures.add(FilterStatus.by(
                                this,
                                "node(s) didn't match pod anti-affinity rules",
                                "the pod's anti-affinity matches " + rule.pods().describe(node),
                                "make the anti-affinity on " + rule.term().topologyKey()
                                        + " preferred instead of required")
                        .resolvableByPreemption()));
        existingAntiAffinity.stream()
                .filter(pods -> pods.at(node) > 0)
                .forEach(pods -> failures.add(FilterStatus.by(
                                this,
                                "node(s) didn't satisfy existing pods anti-affinity rules",
                                "the pod matches the anti-affinity of " + pods.describe(node),
                                "relax the anti-affinity of " + pods.describe(node))
                        .resolvableByPreemption()));
        return failures;
    }

    private String describeUnmet(Rule rule, IndexedNode node) {
        Topology topology = rule.pods().topology();
        if (!topology.covers(node)) {
            return "the node has no label " + topology.key();
        }
        String wanted = affinity.stream()
                .map(each -> Objects.toString(each.term().pods(), "a missing selector"))
                .collect(joining(" and "));
        return "no pod in " + topology.describe(topology.domainOf(node)) + " matches " + wanted;
    }

    @Override
    public @Nullable Object filterCriteria() {
        return admitsAll() ? List.of() : null;
    }
}
