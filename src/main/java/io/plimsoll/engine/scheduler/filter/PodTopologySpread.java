package io.plimsoll.engine.scheduler.filter;

import io.plimsoll.engine.scheduler.state.IndexedNode;
import io.plimsoll.engine.scheduler.state.PluginContext;
import io.plimsoll.engine.scheduler.state.SchedulingState;
import io.plimsoll.engine.scheduler.state.SpreadCounts;
import io.plimsoll.engine.scheduler.state.Topology;
import io.plimsoll.model.Plural;
import io.plimsoll.model.pod.Constraints.Spread;
import io.plimsoll.model.pod.Pod;
import java.util.Arrays;
import java.util.List;
import java.util.SortedMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

public final class PodTopologySpread implements Filter {
    private static final String MISMATCH = "node(s) didn't match pod topology spread constraints";

    private final Skew[] skews;

    public PodTopologySpread(PluginContext context) {
        SchedulingState state = context.state();
        Pod pod = context.pod();
        List<Spread> required = SpreadCounts.only(true, context.spread());
        List<String> labels = SpreadCounts.labelsOf(required);
        skews = new Skew[required.size()];
        Arrays.setAll(skews, i -> new Skew(state, pod, SpreadCounts.of(state, pod, required.get(i), labels)));
    }

    @Override
    public boolean isAffectedAcrossNodesBy(Pod other) {
        return skews.length > 0 && Stream.of(skews).anyMatch(skew -> skew.rule.matches(other));
    }

    @Override
    public boolean admitsAll() {
        return skews.length == 0;
    }

    @Override
    public boolean admits(IndexedNode node) {
        for (Skew skew : skews) {
            if (!skew.admits(node)) {
                return false;
            }
        }
        return true;
    }

    @Override
    public List<FilterStatus> failures(IndexedNode node) {
        return Stream.of(skews)
                .filter(skew -> !skew.admits(node))
                .map(skew -> failure(skew, node))
                .toList();
    }

    @Override
    public @Nullable Object rejectionKey(IndexedNode node) {
        for (Skew skew : skews) {
            if (!skew.admits(node)) {
                return skew.rule.topology().covers(node);
            }
        }
        return null;
    }

    private FilterStatus failure(Skew skew, IndexedNode node) {
        Spread spread = skew.rule.spread();
        Topology topology = skew.rule.topology();
        if (!topology.covers(node)) {
            return FilterStatus.by(
                    this,
                    MISMATCH + " (missing required label)",
                    "the node has no label " + topology.key(),
                    "label the node with " + topology.key());
        }
        String minimum = skew.domains < spread.minDomains()
                ? "0, because the pod has only " + Plural.count(skew.domains, "eligible domain") + " and minDomains is "
                        + spread.minDomains()
                : skew.least + " in the emptiest domain";
        String detail = topology.describe(topology.domainOf(node)) + " would have "
                + Plural.count(skew.rule.podsAt(node) + skew.self, "matching pod") + ", compared with " + minimum
                + "; maxSkew is " + spread.maxSkew();
        return FilterStatus.by(
                        this, MISMATCH, detail, "raise maxSkew for " + topology.key() + " to " + skew.ifPlacedOn(node))
                .resolvableByPreemption();
    }

    @Override
    public void count(Pod pod, IndexedNode node, int change) {
        for (Skew skew : skews) {
            skew.count(pod, node, change);
        }
    }

    /** Tracks the lowest pod count among the domains of one constraint. */
    private static final class Skew {
        private final SpreadCounts rule;
        private final int self;
        private final int domains;
        private final SortedMap<Long, Integer> domainsByPods;
        private long least;

        Skew(SchedulingState state, Pod pod, SpreadCounts rule) {
            this.rule = rule;
            self = rule.matches(pod) ? 1 : 0;
            domainsByPods = rule.domainsByPods(state);
            domains =
                    domainsByPods.values().stream().mapToInt(Integer::intValue).sum();
            findLeast();
        }

        boolean admits(IndexedNode node) {
            return rule.topology().covers(node)
                    && ifPlacedOn(node) <= rule.spread().maxSkew();
        }

        long ifPlacedOn(IndexedNode node) {
            return rule.podsAt(node) + self - least;
        }

        void count(Pod pod, IndexedNode node, int change) {
            if (rule.count(pod, node, change)) {
                domainsByPods.computeIfPresent(rule.podsAt(node) - change, (pods, many) -> many == 1 ? null : many - 1);
                domainsByPods.merge(rule.podsAt(node), 1, Integer::sum);
                findLeast();
            }
        }

        private void findLeast() {
            least = domains == 0 || domains < rule.spread().minDomains() ? 0 : domainsByPods.firstKey();
        }
    }

    @Override
    public @Nullable Object filterCriteria() {
        return skews.length == 0 ? List.of() : null;
    }
}
