package io.plimsoll.engine.scheduler.score;

import io.plimsoll.engine.scheduler.state.IndexedNode;
import io.plimsoll.engine.scheduler.state.PluginContext;
import io.plimsoll.engine.scheduler.state.ResourceByNode;
import io.plimsoll.model.cluster.Platform;
import io.plimsoll.model.quantity.ResourceNames;
import io.plimsoll.model.quantity.Resources;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Prefers the nodes whose resources would be used in equal shares. */
public final class BalancedAllocationScorer extends PerNodeScorer {
    private record Dimension(ResourceByNode nodes, long request) {}

    private final Dimension[] dimensions;
    private final double[] shares;
    private final boolean skipped;
    private final boolean scoresTheChange;

    public BalancedAllocationScorer(PluginContext context) {
        super(context.state());
        List<String> balanced = context.args().balanced();
        Resources requested = context.pod().resources().requests();
        List<Dimension> found = new ArrayList<>();
        boolean requestsAny = false;
        for (String resource : balanced) {
            long request = requested.get(resource);
            requestsAny |= request != 0;
            if (ResourceNames.isScoredFor(resource, request)) {
                found.add(new Dimension(context.state().loads().amounts(resource), request));
            }
        }
        dimensions = found.toArray(Dimension[]::new);
        shares = new double[dimensions.length];
        skipped = !requestsAny && context.has(Platform.Feature.BalanceSkipsPodsWithoutRequests);
        scoresTheChange = context.has(Platform.Feature.BalanceScoresTheChange);
    }

    @Override
    long rawScore(IndexedNode node) {
        if (skipped) {
            return 0;
        }
        long withPod = balance(node, true);
        return scoresTheChange ? MAX / 2 + (MAX / 2 + withPod - balance(node, false)) / 2 : withPod;
    }

    private long balance(IndexedNode node, boolean withPod) {
        int count = 0;
        for (Dimension dimension : dimensions) {
            long allocatable = dimension.nodes().allocatable(node);
            if (allocatable != 0) {
                long used = dimension.nodes().requested(node) + (withPod ? dimension.request() : 0);
                shares[count++] = Math.min(1, (double) used / allocatable);
            }
        }
        return (long) ((1 - standardDeviation(shares, count)) * MAX);
    }

    /**
     * Uses the scheduler's arithmetic (simple sums, and a special case for two), because other rounding would sometimes
     * change a score.
     */
    private static double standardDeviation(double[] shares, int count) {
        if (count <= 2) {
            return count == 2 ? Math.abs(shares[0] - shares[1]) / 2 : 0;
        }
        double mean = Arrays.stream(shares, 0, count).reduce(0, Double::sum) / count;
        return Math.sqrt(Arrays.stream(shares, 0, count)
                        .map(share -> (share - mean) * (share - mean))
                        .reduce(0, Double::sum)
                / count);
    }
}
