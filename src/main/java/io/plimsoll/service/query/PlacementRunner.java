package io.plimsoll.service.query;

import io.plimsoll.engine.scheduler.RequestLimits;
import io.plimsoll.engine.scheduler.SchedulerProfiles;
import io.plimsoll.engine.scheduler.TooLargeException;
import io.plimsoll.engine.workloads.Placer;
import io.plimsoll.service.cache.NodeSnapshotCache;
import io.plimsoll.service.query.NoAnswerException.Reason;
import io.plimsoll.service.settings.PlacementPolicy;
import io.plimsoll.service.view.ClusterView;
import io.quarkus.runtime.Startup;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Runs placements, audits and simulations within their limits: how many at once, for how long, and in how much memory. */
@Singleton
@Startup
public final class PlacementRunner {
    private final SchedulerProfiles profiles;
    private final NodeSnapshotCache snapshots;
    private final RequestBudgets budgets;
    private final ConcurrencyLimiter limiter;

    public PlacementRunner(
            SchedulerProfiles profiles, NodeSnapshotCache snapshots, PlacementPolicy policy, RequestBudgets budgets) {
        this.profiles = profiles;
        this.snapshots = snapshots;
        this.budgets = budgets;
        limiter = new ConcurrencyLimiter(
                policy.concurrency(),
                Duration.ZERO,
                policy.concurrency()
                        + " placements, audits or simulations are running, which is all that plimsoll.placement.concurrency allows.");
    }

    public <T> T run(ClusterView view, Function<Placer, T> work) {
        Require.syncedCluster(view);
        return limiter.run(() -> budgets.within(budget -> withinLimits(view, work, budget)));
    }

    /** For an answer that is useful without this part. Empty if a limit stops the work, or the work returns null. */
    public <T> Optional<T> tryRun(ClusterView view, Function<Placer, @Nullable T> work) {
        try {
            return run(view, placer -> Optional.ofNullable(work.apply(placer)));
        } catch (NoAnswerException limited) {
            return Optional.empty();
        }
    }

    private <T> T withinLimits(ClusterView view, Function<Placer, T> work, RequestBudget budget) {
        RequestLimits limits = budget.forPlacing();
        try {
            return work.apply(new Placer(
                    view.cluster(),
                    view.freshness().unknownKinds(),
                    profiles.on(view.cluster().platform()),
                    view.declaredKubelets(),
                    limits,
                    snapshots.of(view.cluster())));
        } catch (RequestLimits.OutOfTimeException late) {
            throw budget.outOfTime();
        } catch (TooLargeException tooLarge) {
            throw new NoAnswerException(Reason.TOO_LARGE, String.valueOf(tooLarge.getMessage()));
        }
    }
}
