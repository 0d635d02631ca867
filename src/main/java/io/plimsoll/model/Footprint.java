package io.plimsoll.model;

import io.plimsoll.quantity.Quantity;
import io.plimsoll.quantity.ResourceList;
import io.plimsoll.quantity.Resources;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * What a pod takes from its node. The replicas of a workload share one instance.
 *
 * @param containers init containers and sidecars in start order, then the app containers
 * @param requests the pod's total, as the scheduler counts it
 * @param limits the pod's total, as {@code kubectl describe node} counts it
 */
public record Footprint(
        List<Container> containers,
        PodLevel podLevel,
        ResourceList overhead,
        QosClass qosClass,
        Resources requests,
        Resources limits) {
    /** The pod's own {@code spec.resources}. */
    public record PodLevel(ResourceList requests, ResourceList limits) {
        public static final PodLevel NONE = new PodLevel(ResourceList.EMPTY, ResourceList.EMPTY);
    }

    public static Footprint of(List<Container> containers, PodLevel podLevel, ResourceList overhead, QosClass qos) {
        ResourceList requests = peak(containers, Container::held).overriddenBy(podLevel.requests());
        ResourceList limits = peak(containers, Container::limits).overriddenBy(podLevel.limits());
        // Overhead raises a limit, but does not put one on a pod that has none.
        ResourceList limitOverhead =
                overhead.filter(resource -> limits.get(resource).signum() > 0);
        return new Footprint(
                containers,
                podLevel,
                overhead,
                qos,
                Resources.of(requests.plus(overhead)),
                Resources.of(limits.plus(limitOverhead)));
    }

    /** The most that the containers need at any one time: in an init step, or once all are running. */
    public static ResourceList peak(List<Container> containers, Function<Container, ResourceList> amounts) {
        Map<String, Quantity> running = new HashMap<>();
        Map<String, Quantity> peak = new HashMap<>();
        for (Container container : containers) {
            amounts.apply(container).quantities().forEach((resource, amount) -> {
                Quantity withContainer =
                        running.getOrDefault(resource, Quantity.ZERO).plus(amount);
                peak.merge(resource, withContainer, Quantity::max);
                if (container.role() != Container.Role.INIT) {
                    running.put(resource, withContainer);
                }
            });
        }
        return new ResourceList(peak);
    }
}
