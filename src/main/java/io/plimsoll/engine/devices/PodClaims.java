package io.plimsoll.engine.devices;

import io.plimsoll.model.ObjectKey;
import io.plimsoll.model.cluster.Catalog;
import io.plimsoll.model.cluster.Cluster;
import io.plimsoll.model.cluster.Kind;
import io.plimsoll.model.cluster.Platform;
import io.plimsoll.model.device.DeviceClaim;
import io.plimsoll.model.device.DeviceClass;
import io.plimsoll.model.device.PodResourceClaim;
import io.plimsoll.model.device.ResourceClaim;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.pod.Pod;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The ResourceClaims of a pod, including those that Kubernetes has yet to generate for it.
 *
 * @param extended by extended resource: the claim that the scheduler makes on a node that does not advertise it
 * @param refusal why the pod can be scheduled on no node
 * @param unknownKinds what would be needed to check all its claims. Those that cannot be checked are left out.
 */
public record PodClaims(
        List<ResourceClaim> claims,
        Map<String, ResourceClaim> extended,
        @Nullable DeviceRefusal refusal,
        List<Kind> unknownKinds) {
    private static final List<Kind> ALWAYS_NEEDED = List.of(Kind.DeviceClass, Kind.ResourceSlice, Kind.ResourceClaim);

    /** A quick test that is false for most pods. */
    public static boolean mayNeedDevices(Pod pod) {
        if (pod.constraints().claimsDevices()) {
            return true;
        }
        for (String resource : pod.resources().requests().names()) {
            if (resource.contains("/")) {
                return true;
            }
        }
        return false;
    }

    public static PodClaims of(Pod pod, Cluster cluster, Predicate<Kind> isKnown) {
        List<Kind> unknown = new ArrayList<>(ALWAYS_NEEDED);
        unknown.removeIf(isKnown);
        if (!unknown.isEmpty()) {
            return new PodClaims(List.of(), Map.of(), null, pod.constraints().claimsDevices() ? unknown : List.of());
        }
        Catalog catalog = cluster.catalog();
        Map<ObjectKey, ResourceClaim> claims = new LinkedHashMap<>();
        List<DeviceRefusal> refusals = new ArrayList<>();
        for (PodResourceClaim entry : pod.constraints().resourceClaims()) {
            ObjectKey key = entry.claimFor(pod);
            ResourceClaim claim = ResourceClaim.find(key, catalog)
                    .or(() -> entry.generatedFor(pod, catalog).map(spec -> ResourceClaim.generated(key, spec)))
                    .orElse(null);
            if (claim != null) {
                claims.put(key, claim);
                refusalOf(claim, pod, catalog).ifPresent(refusals::add);
            } else if (entry.isFromTemplate() && !isKnown.test(Kind.ResourceClaimTemplate)) {
                unknown = List.of(Kind.ResourceClaimTemplate);
            } else {
                refusals.add(missing(entry, pod));
            }
        }
        return new PodClaims(
                List.copyOf(claims.values()),
                extendedOf(pod, cluster, isKnown),
                refusals.isEmpty() ? null : refusals.get(0),
                unknown);
    }

    /** Whether devices take the place of this resource, on the nodes that do not advertise it. */
    public static Optional<DeviceClass> classServing(
            String resource, Pod pod, Cluster cluster, Predicate<Kind> isKnown) {
        return resource.contains("/")
                        && pod.nodeName() == null
                        && cluster.platform().has(Platform.Feature.DRAExtendedResource)
                        && knowsDevices(isKnown)
                ? DeviceClass.serving(resource, cluster.catalog())
                : Optional.empty();
    }

    public static boolean knowsDevices(Predicate<Kind> isKnown) {
        return ALWAYS_NEEDED.stream().allMatch(isKnown);
    }

    /** The claims that need devices if the pod goes to this node. */
    public List<ResourceClaim> unallocatedOn(Node node) {
        List<ResourceClaim> unallocated = new ArrayList<>(claims);
        unallocated.removeIf(claim -> claim.allocation() != null);
        extended.forEach((resource, claim) -> {
            if (node.allocatable().get(resource) == 0) {
                unallocated.add(claim);
            }
        });
        return unallocated;
    }

    public Stream<ResourceClaim> all() {
        return Stream.concat(claims.stream(), extended.values().stream());
    }

    private static Map<String, ResourceClaim> extendedOf(Pod pod, Cluster cluster, Predicate<Kind> isKnown) {
        Map<String, ResourceClaim> extended = new TreeMap<>();
        for (String resource : pod.resources().requests().names()) {
            int count =
                    (int) Math.min(Integer.MAX_VALUE, pod.resources().requests().get(resource));
            classServing(resource, pod, cluster, isKnown)
                    .filter(any -> count > 0)
                    .ifPresent(deviceClass -> {
                        DeviceClaim.Alternative devices = new DeviceClaim.Alternative(
                                resource, deviceClass.name(), List.of(), false, count, false);
                        extended.put(
                                resource,
                                ResourceClaim.generated(
                                        new ObjectKey(
                                                pod.key().namespace(),
                                                resource + " of " + pod.key().name()),
                                        new DeviceClaim(
                                                List.of(new DeviceClaim.Request(resource, List.of(devices))),
                                                List.of(),
                                                Set.of())));
                    });
        }
        return extended;
    }

    private static DeviceRefusal missing(PodResourceClaim entry, Pod pod) {
        ObjectKey source = entry.sourceFor(pod);
        return entry.isFromTemplate()
                ? new DeviceRefusal(
                        "pod \"%s\": ResourceClaim not created yet".formatted(pod.key()),
                        "there is no ResourceClaimTemplate " + source,
                        "create the ResourceClaimTemplate " + source,
                        false)
                : new DeviceRefusal(
                        "could not find ResourceClaim \"%s\"".formatted(source),
                        "there is no ResourceClaim " + source,
                        "create the ResourceClaim " + source,
                        false);
    }

    private static Optional<DeviceRefusal> refusalOf(ResourceClaim claim, Pod pod, Catalog catalog) {
        String name = "the ResourceClaim " + claim.key();
        if (claim.isDeleting()) {
            return Optional.of(new DeviceRefusal(
                    "resourceclaim \"%s\" is being deleted"
                            .formatted(claim.key().name()),
                    name + " is being deleted",
                    "create " + name + " again once it is gone",
                    false));
        }
        if (claim.allocation() != null) {
            return claim.reservedFor().size() < ResourceClaim.MAX_CONSUMERS
                            || claim.pods().anyMatch(pod.key()::equals)
                    ? Optional.empty()
                    : Optional.of(new DeviceRefusal(
                            "resourceclaim in use",
                            name + " has " + ResourceClaim.MAX_CONSUMERS + " consumers, which is the limit",
                            "use another ResourceClaim",
                            false));
        }
        if (pod.nodeName() != null) {
            return Optional.of(new DeviceRefusal(
                    "resourceclaim is not allocated",
                    "only the scheduler allocates " + name + ", and nodeName bypasses it",
                    "replace nodeName by a nodeSelector",
                    false));
        }
        return claim.devices()
                .alternatives()
                .filter(request ->
                        DeviceClass.named(request.className(), catalog).isEmpty())
                .findFirst()
                .map(request -> new DeviceRefusal(
                        "request %s: device class %s does not exist".formatted(request.name(), request.className()),
                        "%s asks for the DeviceClass %s, which does not exist".formatted(name, request.className()),
                        "install the driver that has the DeviceClass " + request.className()
                                + ", or correct deviceClassName",
                        false));
    }
}
