package io.plimsoll.model.pod;

import io.plimsoll.model.packed.Packed;
import io.plimsoll.model.packed.Packer;
import io.plimsoll.model.quantity.Quantity;
import io.plimsoll.model.quantity.ResourceList;
import io.plimsoll.model.quantity.ResourceNames;
import io.plimsoll.model.quantity.Resources;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import jdk.internal.ValueBased;

/**
 * What a pod takes from its node. The replicas of a workload share one instance.
 *
 * @param requests the pod's total, as the scheduler counts it
 * @param limits the pod's total, as {@code kubectl describe node} counts it
 * @param scored CPU and memory as the scheduler scores a node by them, with a default for each missing request
 * @param scoredForSidecars the part of {@code scored} that a scheduler without {@code SidecarsCountInScores} leaves out
 */
@ValueBased
public record PodResources(
        Packed<Stated> stated,
        QosClass qosClass,
        boolean hasHostPorts,
        Resources requests,
        Resources limits,
        Resources scored,
        Resources scoredForSidecars) {
    private static final ResourceList SCORING_DEFAULTS = new ResourceList(
            Map.of(ResourceNames.CPU, Quantity.ofMillis(100), ResourceNames.MEMORY, Quantity.of(200L << 20)));

    private static final Packer<Stated> PACKER = new Packer<>(Stated.class);

    /** What the totals are calculated from. */
    public record Stated(List<Container> containers, PodLevel podLevel, ResourceList overhead) {}

    /**
     * The pod's own {@code spec.resources}.
     *
     * @param effectiveRequests the requests that the scheduler counts, which differ from the spec's during an in-place resize
     */
    public record PodLevel(ResourceList requests, ResourceList limits, ResourceList effectiveRequests) {
        public static final PodLevel NONE = new PodLevel(ResourceList.EMPTY, ResourceList.EMPTY, ResourceList.EMPTY);
    }

    public static PodResources of(List<Container> containers, PodLevel podLevel, ResourceList overhead, QosClass qos) {
        ResourceList requests =
                peak(containers, Container::effectiveRequests).overriddenBy(podLevel.effectiveRequests());
        ResourceList limits = peak(containers, Container::limits).overriddenBy(podLevel.limits());
        // Overhead raises a limit, but does not put one on a pod that has none.
        ResourceList limitOverhead =
                overhead.filter(resource -> limits.get(resource).signum() > 0);
        Resources scored = scored(containers, podLevel, overhead);
        return new PodResources(
                PACKER.pack(new Stated(containers, podLevel, overhead)),
                qos,
                containers.stream().anyMatch(container -> !container.hostPorts().isEmpty()),
                Resources.of(requests.plus(overhead)),
                Resources.of(limits.plus(limitOverhead)),
                scored,
                containers.stream().anyMatch(container -> container.role() == Container.Role.SIDECAR)
                        ? scored.minus(scoredWithSidecarsAsInit(containers, overhead))
                                .withoutZeros()
                        : Resources.NONE);
    }

    /** Init containers and sidecars in start order, then the app containers. */
    public List<Container> containers() {
        return stated.unpack().containers();
    }

    public PodLevel podLevel() {
        return stated.unpack().podLevel();
    }

    public ResourceList overhead() {
        return stated.unpack().overhead();
    }

    /** The same pod, with another total of requests. */
    public PodResources withRequests(Resources total) {
        return new PodResources(stated, qosClass, hasHostPorts, total, limits, scored, scoredForSidecars);
    }

    /** The pod as an API server stores it that drops {@code spec.resources}. */
    public PodResources withoutPodLevel() {
        return of(containers(), PodLevel.NONE, overhead(), QosClass.of(containers()));
    }

    /** An equal value that takes less memory. The requests and the scored amounts are usually equal, and limits recur. */
    public PodResources sharing(UnaryOperator<Resources> shared) {
        return new PodResources(
                stated,
                qosClass,
                hasHostPorts,
                shared.apply(requests),
                shared.apply(limits),
                shared.apply(scored),
                scoredForSidecars);
    }

    /** As {@link #scored()}, for the pod that is being placed. The scheduler ignores its pod-level requests. */
    public Resources scoredAsIncoming() {
        return podLevel().requests().isEmpty() ? scored : scored(containers(), PodLevel.NONE, overhead());
    }

    private static Resources scored(List<Container> containers, PodLevel podLevel, ResourceList overhead) {
        ResourceList defaults = podLevel.requests().isEmpty()
                ? SCORING_DEFAULTS
                : SCORING_DEFAULTS.filter(resource -> !overhead.has(resource)
                        && containers.stream()
                                .noneMatch(container ->
                                        container.effectiveRequests().has(resource)));
        return Resources.of(peak(containers, container -> defaults.overriddenBy(container.effectiveRequests()))
                .overriddenBy(podLevel.effectiveRequests())
                .plus(overhead)
                .filter(SCORING_DEFAULTS::has));
    }

    /** The larger of the app containers' sum and the largest init step. A step's defaults fill in only its total. */
    private static Resources scoredWithSidecarsAsInit(List<Container> containers, ResourceList overhead) {
        ResourceList apps = ResourceList.EMPTY;
        ResourceList sidecars = ResourceList.EMPTY;
        ResourceList largestStep = ResourceList.EMPTY;
        for (Container container : containers) {
            if (container.role() == Container.Role.APP) {
                apps = apps.plus(SCORING_DEFAULTS.overriddenBy(container.effectiveRequests()));
            } else {
                ResourceList step = sidecars.plus(container.effectiveRequests());
                largestStep = largestStep.max(SCORING_DEFAULTS.overriddenBy(step));
                sidecars = container.role() == Container.Role.SIDECAR ? step : sidecars;
            }
        }
        return Resources.of(apps.max(largestStep).plus(overhead).filter(SCORING_DEFAULTS::has));
    }

    /** The host ports that stay in use while the pod runs. Those of init containers do not. */
    public List<Container.HostPort> hostPorts(boolean withSidecars) {
        if (!hasHostPorts) {
            return List.of();
        }
        return containers().stream()
                .filter(container -> container.role() == Container.Role.APP
                        || (withSidecars && container.role() == Container.Role.SIDECAR))
                .flatMap(container -> container.hostPorts().stream())
                .toList();
    }

    /** The most that the containers need at any one time: in an init step, or once all are running. */
    public static ResourceList peak(List<Container> containers, Function<Container, ResourceList> amounts) {
        if (containers.size() == 1) {
            return amounts.apply(containers.get(0));
        }
        Map<String, Quantity> running = new HashMap<>();
        Map<String, Quantity> peak = new HashMap<>();
        for (Container container : containers) {
            amounts.apply(container).forEach((resource, amount) -> {
                Quantity before = running.get(resource);
                Quantity withContainer = before == null ? amount : before.plus(amount);
                peak.merge(resource, withContainer, Quantity::max);
                if (container.role() != Container.Role.INIT) {
                    running.put(resource, withContainer);
                }
            });
        }
        return new ResourceList(peak);
    }
}
