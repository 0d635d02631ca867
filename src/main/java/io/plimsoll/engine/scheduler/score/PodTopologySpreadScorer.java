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
import java.util.List;
import java.util.stream.Stream;

/** Prefers the domains with the fewest matching pods. */
public final class PodTopologySpreadScorer implements Scorer {

    private static final long UNSCORED = Long.MIN_VALUE;

    private final NodeSet scored;
    private final SpreadCounts[] rules;

    /**
     * The built-in constraints also score a node that lacks a label, so that pods spread in a cluster without zones.
     */
    public PodTopologySpreadScorer(PluginContext context) {
        SchedulingState state = context.state();
        Pod pod = context.pod();
        boolean builtIn = pod.constraints().spread().isEmpty() && context.args().defaultSpread() == null;
        List<Spread> preferred = SpreadCounts.only(false, context.spread());
        List<String> labels = builtIn ? List.of() : SpreadCounts.labelsOf(preferred);
        scored = SpreadCounts.withLabels(state, labels);
        rules = new SpreadCounts[preferred.size()];
        Arrays.setAll(rules, i -> SpreadCounts.of(state, pod, preferred.get(i), labels));
    }

    @Override
    public boolean scoresAllEqually() {
        return rules.length == 0;
    }

    @Override
    public void score(IndexedNode[] feasible, long[] scores) {
        if (scoresAllEqually()) {
            Arrays.fill(scores, 0);
            return;
        }
        boolean scoresAll = scored.isFull();
        IndexedNode[] counted =
                scoresAll ? feasible : Stream.of(feasible).filter(scored::has).toArray(IndexedNode[]::new);
        double[] weights = new double[rules.length];
        Arrays.setAll(weights, i -> StrictMath.log(domains(rules[i].topology(), counted) + 2));
        long least = Long.MAX_VALUE;
        long most = 0;
        for (int i = 0; i < feasible.length; i++) {
            scores[i] = scoresAll || scored.has(feasible[i]) ? rawScore(feasible[i], weights) : UNSCORED;
            if (scores[i] != UNSCORED) {
                least = Math.min(least, scores[i]);
                most = Math.max(most, scores[i]);
            }
        }
        for (int i = 0; i < feasible.length; i++) {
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
    private static int domains(Topology topology, IndexedNode[] nodes) {
        if (topology.key().equals(Topology.HOSTNAME)) {
            return nodes.length;
        }
        boolean[] seen = new boolean[topology.size() + 1];
        int domains = 0;
        for (IndexedNode node : nodes) {
            int domain = topology.domainOf(node) - Topology.NONE;
            domains += seen[domain] ? 0 : 1;
            seen[domain] = true;
        }
        return domains;
    }

    private long rawScore(IndexedNode node, double[] weights) {
        double rawScore = 0;
        for (int i = 0; i < rules.length; i++) {
            int domain = rules[i].topology().domainOf(node);
            if (domain != Topology.NONE) {
                rawScore += rules[i].podsIn(domain) * weights[i]
                        + (rules[i].spread().maxSkew() - 1);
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
