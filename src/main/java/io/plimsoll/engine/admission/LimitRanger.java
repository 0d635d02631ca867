package io.plimsoll.engine.admission;

import io.plimsoll.model.cluster.Catalog;
import io.plimsoll.model.pod.Container;
import io.plimsoll.model.pod.PodResources;
import io.plimsoll.model.pod.QosClass;
import io.plimsoll.model.pod.ResourceConflicts;
import io.plimsoll.model.policy.LimitRange;
import io.plimsoll.model.policy.LimitRange.Bounds;
import io.plimsoll.model.quantity.Quantity;
import io.plimsoll.model.quantity.ResourceList;
import io.plimsoll.model.quantity.ResourceNames;
import io.plimsoll.model.storage.PersistentVolumeClaim;
import io.plimsoll.model.workload.Workload;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Fills in a namespace's default requests and limits, and checks the pod against its minimums and maximums. */
public final class LimitRanger {
    private LimitRanger() {}

    /** If several LimitRanges have a default, the API server may use any of them. Plimsoll uses the first by name. */
    static PodResources admit(Workload workload, PodResources resources, List<LimitRange> ranges) {
        refusal(resources, ranges).ifPresent(problem -> {
            throw workload.refused("containers", problem);
        });
        return withDefaults(resources, ranges);
    }

    /** What is wrong with a pod's containers, such as "violate the LimitRange ...". */
    static Optional<String> refusal(PodResources written, List<LimitRange> ranges) {
        if (ranges.isEmpty()) {
            return Optional.empty();
        }
        PodResources resources = written;
        for (LimitRange range : ranges) {
            resources = withDefaults(resources, range);
            Optional<String> conflict = conflicts(resources).findFirst();
            if (conflict.isPresent()) {
                return Optional.of(
                        "cannot take the defaults of the LimitRange " + range.name() + ": " + conflict.get());
            }
        }
        PodResources defaulted = resources;
        return ranges.stream()
                .flatMap(range -> violations(defaulted, range)
                        .map(violation -> "violate the LimitRange " + range.name() + ": " + violation))
                .findFirst();
    }

    static PodResources withDefaults(PodResources written, List<LimitRange> ranges) {
        PodResources resources = written;
        for (LimitRange range : ranges) {
            resources = withDefaults(resources, range);
        }
        return resources;
    }

    /** Why the API server would not create the claim. */
    public static Optional<String> refusal(PersistentVolumeClaim claim, Catalog catalog) {
        ResourceList size =
                ResourceList.EMPTY.with("storage", Quantity.of(claim.request().bytes()));
        return catalog.limitRanges(claim.key().namespace())
                .flatMap(range -> range.bounds().stream()
                        .filter(bounds -> bounds.subject().equals("PersistentVolumeClaim"))
                        .flatMap(bounds -> Stream.concat(
                                ResourceConflicts.above(bounds.min(), "the minimum", size, "its request"),
                                ResourceConflicts.above(size, "its request", bounds.max(), "the maximum")))
                        .map(violation -> "it violates the LimitRange " + range.name() + ": " + violation))
                .findFirst();
    }

    private static PodResources withDefaults(PodResources resources, LimitRange range) {
        if (needsNoDefault(resources, range)) {
            return resources;
        }

        List<Container> containers = resources.containers().stream()
                .map(container -> {
                    ResourceList requests = range.defaultRequests().overriddenBy(container.requests());
                    return new Container(
                            container.name(),
                            container.role(),
                            container.image(),
                            requests,
                            range.defaultLimits().overriddenBy(container.limits()),
                            requests,
                            null,
                            container.hostPorts());
                })
                .toList();
        QosClass qosClass = resources.podLevel().equals(PodResources.PodLevel.NONE)
                ? QosClass.of(containers)
                : resources.qosClass();
        return PodResources.of(containers, resources.podLevel(), resources.overhead(), qosClass);
    }

    private static boolean needsNoDefault(PodResources pod, LimitRange range) {
        List<Container> containers = pod.containers();
        for (Container container : containers) {
            if (!needsNoDefault(container, range)) {
                return false;
            }
        }
        return pod.podLevel().equals(PodResources.PodLevel.NONE) && pod.qosClass() == QosClass.of(containers);
    }

    /** A new pod has no resize under way either. */
    private static boolean needsNoDefault(Container container, LimitRange range) {
        return container.requests().hasAllOf(range.defaultRequests())
                && container.limits().hasAllOf(range.defaultLimits())
                && container.unresizedMemory() == null
                && container.effectiveRequests().equals(container.requests());
    }

    /** The template has no conflict of its own, so each one comes from a default. */
    private static Stream<String> conflicts(PodResources resources) {
        if (resources.podLevel().equals(PodResources.PodLevel.NONE)
                && resources.containers().stream()
                        .noneMatch(container -> container.requests().exceeds(container.limits()))) {
            return Stream.empty();
        }
        Stream<String> aboveDefaultLimit = resources.containers().stream()
                .flatMap(container -> container.limits().quantities().keySet().stream()
                        .sorted()
                        .filter(resource -> container
                                        .requests()
                                        .get(resource)
                                        .compareTo(container.limits().get(resource))
                                > 0)
                        .map(resource ->
                                "the container \"%s\" requests %s of %s, but the default limit is %s. Set a limit, or lower the request"
                                        .formatted(
                                                container.name(),
                                                ResourceNames.describe(
                                                        resource,
                                                        container.requests().get(resource)),
                                                resource,
                                                ResourceNames.describe(
                                                        resource,
                                                        container.limits().get(resource)))));
        return Stream.concat(aboveDefaultLimit, ResourceConflicts.in(resources));
    }

    private static Stream<String> violations(PodResources resources, LimitRange range) {
        return range.bounds().stream()
                .filter(bounds -> !bounds.isEmpty())
                .flatMap(bounds -> violations(resources, bounds));
    }

    private static Stream<String> violations(PodResources resources, Bounds bounds) {
        List<Container> containers = resources.containers();
        if (bounds.subject().equals("Container")) {
            return containers.stream()
                    .flatMap(container -> violations(
                            "container \"" + container.name() + "\"",
                            container.requests(),
                            container.limits(),
                            bounds));
        }
        if (!bounds.subject().equals("Pod")) {
            return Stream.empty();
        }
        return violations(
                "the pod",
                PodResources.peak(containers, Container::requests)
                        .overriddenBy(resources.podLevel().requests()),
                PodResources.peak(containers, Container::limits)
                        .overriddenBy(resources.podLevel().limits()),
                bounds);
    }

    private static Stream<String> violations(
            String subject, ResourceList requests, ResourceList limits, Bounds bounds) {
        String request = "the request of " + subject;
        String limit = "the limit of " + subject;
        Map<String, Quantity> highest = new HashMap<>();
        bounds.maxRatio()
                .quantities()
                .forEach((resource, ratio) -> highest.put(
                        resource,
                        new Quantity(
                                ratio.value().multiply(requests.get(resource).value()))));
        return Stream.of(
                        missing(request, requests, bounds.min().plus(bounds.maxRatio())),
                        missing(limit, limits, bounds.max().plus(bounds.maxRatio())),
                        ResourceConflicts.above(bounds.min(), "the minimum", requests, request),
                        ResourceConflicts.above(bounds.min(), "the minimum", limits, limit),
                        ResourceConflicts.above(limits, limit, bounds.max(), "the maximum"),
                        ResourceConflicts.above(requests, request, bounds.max(), "the maximum"),
                        ResourceConflicts.above(
                                limits, limit, new ResourceList(highest), "what maxLimitRequestRatio allows"))
                .flatMap(found -> found);
    }

    private static Stream<String> missing(String what, ResourceList amounts, ResourceList bounded) {
        return bounded.quantities().keySet().stream()
                .sorted()
                .filter(resource -> !amounts.has(resource))
                .map(resource -> "for " + resource + ", " + what + " must be set");
    }
}
