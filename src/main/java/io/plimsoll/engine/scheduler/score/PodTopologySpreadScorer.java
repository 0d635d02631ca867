package io.plimsoll.engine.scheduler.score;

import io.plimsoll.engine.scheduler.state.IndexedNode;
import io.plimsoll.engine.scheduler.state.NodeSet;
import io.plimsoll.engine.scheduler.state.PluginContext;
import io.plimsoll.engine.scheduler.state.SchedulingState;
import io.plimsoll.engine.scheduler.state.SpreadCounts;
import io.plimsoll.engine.scheduler.state.Topology;
import io.plimsoll.model.pod.Constraints.Spread;
import io.plimsoll.model.pod.Pod;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** Prefers the domains with the fewest matching pods. */
public final class PodTopologySpreadScorer implements Scorer {
    private static final long UNSCORED = Long.MIN_VALUE;

    private final NodeSet scored;
    private final SpreadCounts[] rules;
    private final BitSet domains = new BitSet();

    /**
     * The built-in constraints also score a node that lacks a label, so that pods spread in a cluster without zones.
     */
    public PodTopologySpreadScorer(PluginContext context) {
        SchedulingState state = context.state();
        Pod pod = context.pod();
        boolean builtIn = pod.constraints().spread().isEmpty() && context.args().defaultSpread() == null;
        List<Spread> preferred =
                context.spread().stream().filter(spread -> !spread.required()).toList();
        List<String> labels = builtIn ? List.of() : SpreadCounts.labelsOf(preferred);
        scored = SpreadCounts.withLabels(state, labels);
        rules = preferred.stream()
                .map(spread -> SpreadCounts.of(state, pod, spread, labels))
                .toArray(SpreadCounts[]::new);
    }

    @Override
    public boolean scoresAllEqually() {
        return rules.length == 0;
    }

    @Override
    public void score(List<IndexedNode> feasible, long[] scores) {
        if (scoresAllEqually()) {
            Arrays.fill(scores, 0);
            return;
        }
        double[] weights = new double[rules.length];
        Arrays.setAll(weights, i -> StrictMath.log(domains(rules[i].topology(), feasible) + 2));
        long least = Long.MAX_VALUE;
        long most = 0;
        for (int i = 0; i < feasible.size(); i++) {
            IndexedNode node = feasible.get(i);
            scores[i] = scored.has(node) ? rawScore(node, weights) : UNSCORED;
            if (scores[i] != UNSCORED) {
                least = Math.min(least, scores[i]);
                most = Math.max(most, scores[i]);
            }
        }
        for (int i = 0; i < feasible.size(); i++) {
            if (scores[i] == UNSCORED) {
                scores[i] = 0;
            } else {
                scores[i] = most == 0 ? MAX : MAX * (most + least - scores[i]) / most;
            }
        }
    }

    /**
     * For the hostname key, each node is a domain. For any other key, the nodes without the label form one extra
     * domain.
     */
    private int domains(Topology topology, List<IndexedNode> feasible) {
        boolean perNode = topology.key().equals(Topology.HOSTNAME);
        int nodes = 0;
        domains.clear();
        for (IndexedNode node : feasible) {
            if (scored.has(node)) {
                nodes++;
                if (!perNode) {
                    domains.set(topology.domainOf(node) - Topology.NONE);
                }
            }
        }
        return perNode ? nodes : domains.cardinality();
    }

    private long rawScore(IndexedNode node, double[] weights) {
        double rawScore = 0;
        for (int i = 0; i < rules.length; i++) {
            if (rules[i].topology().covers(node)) {
                rawScore +=
                        rules[i].podsAt(node) * weights[i] + (rules[i].spread().maxSkew() - 1);
            }
        }
        return Math.round(rawScore);
    }

    @Override
    public void count(Pod pod, IndexedNode node, int change) {
        for (SpreadCounts rule : rules) {
            rule.count(pod, node, change);
        }
    }
}
