package io.plimsoll.analysis.readiness;

import io.plimsoll.analysis.readiness.Signal.SignalStatus;
import io.plimsoll.model.cluster.NodeState;
import io.plimsoll.model.device.ResourceSlice;
import io.plimsoll.model.node.Condition;
import io.plimsoll.model.node.GpuLabels;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.quantity.ResourceNames;
import io.plimsoll.model.quantity.Resources;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Fails a node with an unhealthy device. A device that is missing only warns, because someone may have removed it on purpose. */
final class DeviceSignal {

    private static final String NAME = "Devices";
    static final String STARTING = "DevicesStarting";

    /** Installing a GPU driver on a new or rebooted node takes several minutes. */
    private static final Duration TIME_TO_REGISTER = Duration.ofMinutes(15);

    /** KubeVirt lists every device that it knows on every node, and marks those that the machine lacks as unhealthy. */
    private static final String KUBEVIRT = "devices.kubevirt.io/";

    private DeviceSignal() {}

    static Signal of(NodeState state, List<ResourceSlice> slices, Instant now) {
        Node node = state.node();
        List<String> unhealthy = unhealthy(state);
        if (!unhealthy.isEmpty()) {
            return new Signal(
                    NAME,
                    SignalStatus.Fail,
                    "DevicesUnhealthy",
                    "Unhealthy devices: " + String.join(", ", unhealthy) + ".",
                    null);
        }
        boolean hasDraGpus = offersGpus(slices);
        Optional<Signal> missing =
                gone(state, hasDraGpus).or(() -> hasDraGpus ? Optional.empty() : neverAdvertised(node));
        if (missing.isPresent() && !isSettled(node, now)) {
            return Signal.pass(
                    NAME,
                    STARTING,
                    "The node became ready less than " + TIME_TO_REGISTER.toMinutes()
                            + " minutes ago, so its device plugins may still be starting.");
        }
        return missing.orElseGet(() -> Signal.pass(NAME, "DevicesHealthy", "No device is unhealthy."));
    }

    /** The kubelet keeps an unhealthy device in capacity, and takes it out of allocatable. */
    private static List<String> unhealthy(NodeState state) {
        Node node = state.node();
        List<String> unhealthy = new ArrayList<>();
        for (String resource : node.capacity().names()) {
            long capacity = node.capacity().get(resource);
            long count = capacity - node.allocatable().get(resource);
            if (count > 0 && ResourceNames.isExtended(resource) && !isAbsentAndUnwanted(resource, state)) {
                unhealthy.add(count + " of " + capacity + " " + resource);
            }
        }
        return unhealthy;
    }

    private static boolean isAbsentAndUnwanted(String resource, NodeState state) {
        return resource.startsWith(KUBEVIRT)
                && state.node().allocatable().get(resource) == 0
                && state.occupancy().requested().get(resource) == 0;
    }

    private static boolean offersGpus(List<ResourceSlice> slices) {
        for (ResourceSlice slice : slices) {
            if (!slice.devices().isEmpty() && GpuLabels.isGpu(slice.driver())) {
                return true;
            }
        }
        return false;
    }

    /** When a device plugin stops, the kubelet sets its resource to zero and leaves it in the Node. */
    private static Optional<Signal> gone(NodeState state, boolean hasDraGpus) {
        List<String> gone = new ArrayList<>();
        Resources capacity = state.node().capacity();
        for (String resource : capacity.names()) {
            if (capacity.get(resource) == 0
                    && ResourceNames.isExtended(resource)
                    && !(hasDraGpus && GpuLabels.isGpu(resource))
                    && (state.occupancy().requested().get(resource) > 0
                            || !(resource.startsWith(KUBEVIRT) || isReplaced(resource, capacity)))) {
                gone.add(resource);
            }
        }
        return gone.isEmpty()
                ? Optional.empty()
                : Optional.of(warning(
                        "DevicesGone",
                        "The node lists " + String.join(" and ", gone)
                                + ", but now has none. Its device plugin may have stopped."));
    }

    /** A GPU that is split or shared moves to another resource of the same vendor. */
    private static boolean isReplaced(String resource, Resources capacity) {
        String vendor = resource.substring(0, resource.indexOf('/') + 1);
        return capacity.names().stream().anyMatch(other -> other.startsWith(vendor) && capacity.get(other) > 0);
    }

    private static Optional<Signal> neverAdvertised(Node node) {
        return GpuLabels.withoutAGpu(node)
                .map(label -> warning(
                        "GpuNotAdvertised",
                        "The node has the label " + label + ", but advertises no GPU."
                                + " Check its driver and its device plugin or DRA driver."));
    }

    private static boolean isSettled(Node node, Instant now) {
        Instant since = node.readyCondition().map(Condition::lastTransitionTime).orElse(node.createdAt());
        return since == null || !now.isBefore(since.plus(TIME_TO_REGISTER));
    }

    private static Signal warning(String reason, String message) {
        return new Signal(NAME, SignalStatus.Warn, reason, message, null);
    }
}
