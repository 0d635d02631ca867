package io.plimsoll.model.pod;

import io.plimsoll.model.quantity.ResourceList;
import io.plimsoll.model.quantity.ResourceNames;
import java.util.stream.Stream;

/** Finds requests and limits of a pod that contradict each other, for which the API server refuses the pod. */
public final class ResourceConflicts {
    private ResourceConflicts() {}

    public static Stream<String> in(PodResources resources) {
        PodResources.PodLevel pod = resources.podLevel();
        ResourceList total = PodResources.peak(resources.containers(), Container::requests);
        return Stream.of(
                        resources.containers().stream().flatMap(container -> in(container, pod)),
                        above(pod.requests(), "the pod's request", pod.limits(), "its limit"),
                        above(total, "the containers' total request", pod.requests(), "the pod's request"))
                .flatMap(found -> found);
    }

    private static Stream<String> in(Container container, PodResources.PodLevel pod) {
        String subject = "container \"" + container.name() + "\"";
        ResourceList podLimits = container.role() == Container.Role.APP ? pod.limits() : ResourceList.EMPTY;
        return Stream.concat(
                above(container.requests(), "the request of " + subject, container.limits(), "its limit"),
                above(container.limits(), "the limit of " + subject, podLimits, "the pod's limit"));
    }

    /** A sentence for each amount that has a bound and is above it. */
    public static Stream<String> above(ResourceList amounts, String what, ResourceList bounds, String bound) {
        if (!amounts.exceeds(bounds)) {
            return Stream.empty();
        }
        return amounts.names().stream()
                .sorted()
                .filter(resource ->
                        bounds.has(resource) && amounts.get(resource).compareTo(bounds.get(resource)) > 0)
                .map(resource -> "for %s, %s (%s) is above %s (%s)"
                        .formatted(
                                resource,
                                what,
                                ResourceNames.describe(resource, amounts.get(resource)),
                                bound,
                                ResourceNames.describe(resource, bounds.get(resource))));
    }
}
