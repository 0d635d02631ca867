package io.plimsoll.engine.scheduler;

import io.plimsoll.engine.scheduler.score.Scorer;
import io.plimsoll.engine.scheduler.state.IndexedNode;
import io.plimsoll.engine.scheduler.state.PluginContext;
import io.plimsoll.engine.scheduler.state.PodObserver;
import io.plimsoll.model.pod.Pod;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** The score plugins of a profile, with their weights. */
final class Scorers implements PodObserver {
    private record Weighted(Plugin plugin, int weight, Scorer scorer) {}

    private final List<Weighted> scorers = new ArrayList<>();
    private long[] scores = {};
    private long[] totals = {};

    Scorers(PluginContext context, Map<Plugin, Integer> weights) {
        weights.forEach((plugin, weight) -> scorers.add(new Weighted(
                plugin,
                weight,
                Objects.requireNonNull(plugin.scorer()).factory().apply(context))));
    }

    /** The scheduler breaks ties at random. Plimsoll takes the first node by name, so that answers are repeatable. */
    Optional<IndexedNode> best(List<IndexedNode> feasible) {
        if (feasible.size() <= 1) {
            return feasible.stream().findFirst();
        }
        IndexedNode[] nodes = feasible.toArray(IndexedNode[]::new);
        growBuffersFor(feasible);
        Arrays.fill(totals, 0);
        for (Weighted each : scorers) {
            if (each.scorer().scoresAllEqually()) {
                continue;
            }
            each.scorer().score(nodes, scores);
            for (int i = 0; i < nodes.length; i++) {
                totals[i] += each.weight() * scores[i];
            }
        }
        int best = 0;
        for (int i = 1; i < nodes.length; i++) {
            if (totals[i] > totals[best] || (totals[i] == totals[best] && nodes[i].index() < nodes[best].index())) {
                best = i;
            }
        }
        return Optional.of(nodes[best]);
    }

    private void growBuffersFor(List<IndexedNode> feasible) {
        if (scores.length < feasible.size()) {
            scores = new long[feasible.size()];
            totals = new long[feasible.size()];
        }
    }

    /** The weighted scores of each node, in the order of the list. */
    List<Map<Plugin, Long>> byPlugin(List<IndexedNode> feasible) {
        growBuffersFor(feasible);
        List<Map<Plugin, Long>> table = feasible.stream()
                .<Map<Plugin, Long>>map(node -> new EnumMap<>(Plugin.class))
                .toList();
        for (Weighted each : scorers) {
            each.scorer().score(feasible.toArray(IndexedNode[]::new), scores);
            for (int i = 0; i < feasible.size(); i++) {
                table.get(i).put(each.plugin(), each.weight() * scores[i]);
            }
        }
        return table;
    }

    @Override
    public void count(Pod pod, IndexedNode node, int change) {
        scorers.forEach(each -> each.scorer().count(pod, node, change));
    }
}
