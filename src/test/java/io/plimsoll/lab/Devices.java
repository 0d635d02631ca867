package io.plimsoll.lab;

import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Manifests for Dynamic Resource Allocation, all of one driver. */
public final class Devices {
    public static final String CLASS =
            "{kind: DeviceClass, metadata: {name: gpu}, spec: {selectors: [{cel: {expression: \"device.driver == 'gpu.test'\"}}]}}";
    /** The part of a pod's spec that takes a claim from the template {@code gpu}. */
    public static final String OWN_CLAIM = "resourceClaims: [{name: gpu, resourceClaimTemplateName: gpu}]";

    public static final String SHARED_CLAIM = "resourceClaims: [{name: gpu, resourceClaimName: shared}]";

    private Devices() {}

    public static String slice(String node, int devices) {
        return slice(node, "nodeName: " + node, devices, "");
    }

    /** The devices are gpu-0, gpu-1 and so on. Each has its number as the attribute {@code index}. */
    public static String slice(String pool, String reach, int devices, String moreFields) {
        return "{kind: ResourceSlice, metadata: {name: %s}, spec: {driver: gpu.test, %s, pool: {name: %1$s, generation: 1, resourceSliceCount: 1}, devices: [%s]}}"
                .formatted(
                        pool,
                        reach,
                        IntStream.range(0, devices)
                                .mapToObj(index -> "{name: gpu-%d, attributes: {index: {int: %1$d}}, %s}"
                                        .formatted(index, moreFields))
                                .collect(Collectors.joining(", ")));
    }

    /** A claim's spec with one request. */
    public static String asking(String fields) {
        return "{devices: {requests: [{name: gpus, exactly: {deviceClassName: gpu, %s}}]}}".formatted(fields);
    }

    public static String template(String spec) {
        return "{kind: ResourceClaimTemplate, metadata: {name: gpu}, spec: {spec: %s}}".formatted(spec);
    }

    public static String sharedClaim(String spec) {
        return "{kind: ResourceClaim, metadata: {name: shared}, spec: %s}".formatted(spec);
    }

    /** The claim {@code shared}, with gpu-0 of the node. */
    public static String sharedOn(String node, String... pods) {
        return allocated("name: shared", node, 0, onlyOn(node), pods);
    }

    /** The claim that was generated for a pod, with a device of its node. */
    public static String heldBy(String pod, String node, int device) {
        return allocated(ownedBy(pod), node, device, onlyOn(node), pod);
    }

    public static String heldOverTheNetwork(String pod, String pool) {
        return allocated(ownedBy(pod), pool, 0, "", pod);
    }

    private static String ownedBy(String pod) {
        return "name: %s-gpu, ownerReferences: [{kind: Pod, name: %1$s, controller: true}]".formatted(pod);
    }

    private static String onlyOn(String node) {
        return "nodeSelector: {nodeSelectorTerms: [{matchFields: [{key: metadata.name, operator: In, values: [%s]}]}]}"
                .formatted(node);
    }

    private static String allocated(String metadata, String pool, int device, String reach, String... pods) {
        return """
            {kind: ResourceClaim, metadata: {%s}, spec: %s, status: {
              allocation: {devices: {results: [{request: gpus, driver: gpu.test, pool: %s, device: gpu-%d}]}, %s}, reservedFor: [%s]}}""".formatted(
                metadata,
                asking(""),
                pool,
                device,
                reach,
                Stream.of(pods).map("{resource: pods, name: %s}"::formatted).collect(Collectors.joining(", ")));
    }
}
