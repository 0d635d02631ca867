package io.plimsoll.engine.scheduler;

import io.plimsoll.model.pod.Constraints;
import io.plimsoll.model.pod.Container;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.pod.PodResources;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.LongConsumer;
import java.util.stream.Stream;

/**
 * The time and memory that one request may use. The engine has no clock, so it calls {@link #check} as it works.
 */
public final class RequestLimits {
    private static final int MAX_EXPLAINED = 100_000;
    /** Limits a pod's containers and rules, because each costs time or memory for every node. */
    private static final int MAX_POD_PARTS = 1000;

    public static final class OutOfTimeException extends RuntimeException {
        private static final long serialVersionUID = 1L;

        public OutOfTimeException() {
            super(null, null, false, false);
        }
    }

    private final BooleanSupplier timeIsUp;
    private final LongConsumer reserveMemory;
    private long explained;

    /**
     * {@code reserveMemory} blocks until there is enough heap to place that many pods, and throws if there never will
     * be.
     */
    public RequestLimits(BooleanSupplier timeIsUp, LongConsumer reserveMemory) {
        this.timeIsUp = timeIsUp;
        this.reserveMemory = reserveMemory;
    }

    public void reserveMemoryFor(long pods) {
        reserveMemory.accept(pods);
    }

    public void check() {
        if (timeIsUp.getAsBoolean()) {
            throw new OutOfTimeException();
        }
    }

    /** Counts a verdict that stays in memory until the response is written. */
    NodeVerdict retain(NodeVerdict verdict) {
        explained += 1 + verdict.blockers().size();
        if (explained > MAX_EXPLAINED) {
            throw new TooLargeException("the answer would have more than " + MAX_EXPLAINED
                    + " node verdicts and blockers: send fewer workloads, or leave out explain");
        }
        return verdict;
    }

    public static void checkSize(Pod pod) {
        Constraints constraints = pod.constraints();
        PodResources resources = pod.resources();
        long parts = rulesOf(constraints.nodeAffinity())
                + constraints.nodeSelector().size()
                + constraints.tolerations().size()
                + termsOf(constraints.podAffinity())
                + termsOf(constraints.podAntiAffinity())
                + constraints.spread().size()
                + constraints.volumes().claimCount()
                + constraints.resourceClaims().size()
                + resources.requests().names().size();
        for (Container container : resources.containers()) {
            parts += 1 + container.hostPorts().size();
        }

        if (parts > MAX_POD_PARTS) {
            throw new TooLargeException("the pod " + pod.key() + " has " + parts
                    + " containers, resources, host ports, PersistentVolumeClaims and scheduling rules in total, and the limit is "
                    + MAX_POD_PARTS);
        }
    }

    private static long rulesOf(Constraints.NodeAffinity affinity) {
        if (affinity.required() == null && affinity.preferred().isEmpty()) {
            return 0;
        }
        return Stream.concat(
                        Stream.ofNullable(affinity.required()).flatMap(List::stream),
                        affinity.preferred().stream().map(Constraints.Weighted::term))
                .mapToLong(term -> Math.max(
                        1,
                        term.labels().requirements().size()
                                + term.fields().requirements().size()))
                .sum();
    }

    private static int termsOf(Constraints.PodAffinity affinity) {
        return affinity.required().size() + affinity.preferred().size();
    }
}
