package io.plimsoll.engine.scheduler.score;

import io.plimsoll.engine.scheduler.state.IndexedNode;
import io.plimsoll.engine.scheduler.state.PluginContext;
import io.plimsoll.engine.scheduler.state.ResourceByNode;
import io.plimsoll.model.cluster.Platform;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.policy.PluginArgs;
import io.plimsoll.model.policy.PluginArgs.Point;
import io.plimsoll.model.policy.PluginArgs.Strategy;
import io.plimsoll.model.quantity.ResourceNames;
import io.plimsoll.model.quantity.Resources;
import java.util.ArrayList;
import java.util.List;

/** Prefers empty nodes or full ones, as the profile's strategy says. */
public final class NodeResourcesFitScorer extends PerNodeScorer {
    /**
     * {@code withDefaults} is true for CPU and memory, for which scoring assumes a default if a request is missing.
     */
    private record Dimension(ResourceByNode nodes, int weight, long request, boolean withDefaults) {}

    private final boolean countsSidecars;
    private final PluginArgs.Fit arguments;
    private final Dimension[] dimensions;

    public NodeResourcesFitScorer(PluginContext context) {
        super(context.state());
        Pod pod = context.pod();

        countsSidecars = context.has(Platform.Feature.SidecarsCountInScores);
        this.arguments = context.args().fit();

        List<Dimension> found = new ArrayList<>();
        Resources scored = pod.resources().scoredAsIncoming();
        arguments.weights().forEach((resource, weight) -> {
            boolean withDefaults = scored.names().contains(resource);
            long request = (withDefaults ? scored : pod.resources().requests()).get(resource);
            if (ResourceNames.isScoredFor(resource, request)) {
                found.add(new Dimension(context.state().loads().amounts(resource), weight, request, withDefaults));
            }
        });
        dimensions = found.toArray(Dimension[]::new);
    }

    @Override
    long rawScore(IndexedNode node) {

        boolean shaped = arguments.strategy() == Strategy.RequestedToCapacityRatio;
        long sum = 0;
        long weights = 0;
        for (Dimension dimension : dimensions) {
            long allocatable = dimension.nodes().allocatable(node);
            if (allocatable == 0) {
                continue;
            }
            long used = dimension.withDefaults()
                    ? dimension.nodes().scored(node)
                    : dimension.nodes().requested(node);
            if (!countsSidecars) {
                used -= dimension.nodes().scoredForSidecars(node);
            }
            long score = scoreOf(Math.min(allocatable, used + dimension.request()), allocatable);
            if (score > 0 || !shaped) {
                sum += score * dimension.weight();
                weights += dimension.weight();
            }
        }
        if (weights == 0) {
            return 0;
        }
        return shaped ? Math.round((double) sum / weights) : sum / weights;
    }

    private long scoreOf(long used, long allocatable) {
        return switch (arguments.strategy()) {
            case LeastAllocated -> (allocatable - used) * MAX / allocatable;
            case MostAllocated -> used * MAX / allocatable;
            case RequestedToCapacityRatio -> alongShape(used * MAX / allocatable);
        };
    }

    /** The shape is flat before its first point and after its last. */
    private long alongShape(long utilization) {
        Point from = arguments.shape().get(0);
        for (Point to : arguments.shape()) {
            if (utilization <= to.utilization()) {
                int width = to.utilization() - from.utilization();
                return width == 0
                        ? to.score()
                        : from.score() + (to.score() - from.score()) * (utilization - from.utilization()) / width;
            }
            from = to;
        }
        return from.score();
    }
}
