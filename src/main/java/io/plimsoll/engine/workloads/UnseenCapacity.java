package io.plimsoll.engine.workloads;

import io.plimsoll.engine.devices.PodClaims;
import io.plimsoll.model.cluster.Cluster;
import io.plimsoll.model.cluster.Kind;
import io.plimsoll.model.cluster.Platform;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.quantity.ResourceNames;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** The ways in which a pod that fits on no node may run after all, by objects that Plimsoll does not read. */
final class UnseenCapacity {

    private static final String FARGATE_SCHEDULER = "fargate-scheduler";

    private UnseenCapacity() {}

    /** Entries for {@code unchecked}. */
    static List<String> forUnplaced(Pod pod, Cluster cluster, Predicate<Kind> isKnown) {
        List<String> unchecked = new ArrayList<>();
        if (cluster.platform().has(Platform.Feature.DRAExtendedResource) && !PodClaims.knowsDevices(isKnown)) {
            pod.resources().requests().names().stream()
                    .filter(ResourceNames::isExtended)
                    .filter(resource -> cluster.nodes().values().stream()
                            .allMatch(node -> node.capacity().get(resource) == 0))
                    .forEach(resource -> unchecked.add("extendedResources: no node advertises " + resource
                            + ", but a DeviceClass may serve it through DRA"));
        }
        if (cluster.platform().provider() == Platform.Provider.EKS
                && !pod.isTiedToItsNode()
                && !runsOnFargate(pod)
                && cluster.pods().in(pod.key().namespace()).anyMatch(UnseenCapacity::runsOnFargate)) {
            unchecked.add(
                    "fargate: other pods of the namespace run on Fargate, and EKS makes a node for each pod that a Fargate profile selects");
        }
        return unchecked;
    }

    private static boolean runsOnFargate(Pod pod) {
        return pod.constraints().schedulerName().equals(FARGATE_SCHEDULER);
    }
}
