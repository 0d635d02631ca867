package io.plimsoll.engine.kubelet.topology;

import io.plimsoll.model.pod.Container;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.pod.PodResources;
import io.plimsoll.model.pod.QosClass;
import io.plimsoll.model.quantity.ResourceList;
import io.plimsoll.model.quantity.ResourceNames;
import io.plimsoll.model.quantity.Resources;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * What the containers of a pod get for their exclusive use on one node. Only that is aligned.
 *
 * @param containers in the order in which the kubelet admits them
 */
record ExclusiveRequests(List<Unit> containers, boolean podScope) {
    /** What the Topology Manager makes one decision for: a container, or the whole pod. */
    record Unit(String subject, Resources amounts, boolean isInit) {}

    /** False if no kubelet aligns anything of this pod. It is asked for every pod that is placed, so it is quick. */
    static boolean arePossibleFor(Pod pod) {
        if (pod.resources().qosClass() == QosClass.Guaranteed) {
            return true;
        }
        for (String resource : pod.resources().requests().names()) {
            if (ResourceNames.isExtended(resource)) {
                return true;
            }
        }
        return false;
    }

    /** {@code hasZone} is true for the devices whose plugin reports their NUMA node. */
    static ExclusiveRequests of(Pod pod, ManagerPolicies policies, Predicate<String> hasZone) {
        PodResources resources = pod.resources();
        boolean isPinned = resources.qosClass() == QosClass.Guaranteed
                && resources.podLevel().requests().isEmpty()
                && resources.podLevel().limits().isEmpty();
        List<Unit> containers = new ArrayList<>();
        for (Container container : resources.containers()) {
            ResourceList requests = container.requests();
            boolean hasWholeCpus = requests.get(ResourceNames.CPU).millis() % 1000 == 0;
            ResourceList exclusive = requests.filter(resource -> resource.equals(ResourceNames.CPU)
                    ? isPinned && policies.pinsCpus() && hasWholeCpus
                    : isMemory(resource)
                            ? isPinned && policies.pinsMemory()
                            : ResourceNames.isExtended(resource) && hasZone.test(resource));
            Resources amounts = Resources.of(exclusive).withoutZeros();
            if (!amounts.names().isEmpty()) {
                containers.add(new Unit(
                        "The container " + container.name(), amounts, container.role() == Container.Role.INIT));
            }
        }
        return new ExclusiveRequests(List.copyOf(containers), policies.podScope());
    }

    /** The Memory Manager places all of these together. */
    static boolean isMemory(String resource) {
        return resource.equals(ResourceNames.MEMORY) || ResourceNames.isHugePages(resource);
    }

    boolean isEmpty() {
        return containers.isEmpty();
    }

    /** The most that the containers need at any one time. */
    Unit wholePod() {
        Resources running = Resources.NONE;
        ResourceList peak = ResourceList.EMPTY;
        for (Unit container : containers) {
            Resources withContainer = running.plus(container.amounts());
            peak = peak.max(withContainer.toResourceList());
            running = container.isInit() ? running : withContainer;
        }
        return new Unit("The pod", Resources.of(peak), false);
    }

    List<Unit> units() {
        return podScope ? List.of(wholePod()) : containers;
    }

    /** What the pod holds once it runs, in the portions that were each aligned as one. */
    List<Resources> held() {
        Stream<Resources> running =
                containers.stream().filter(container -> !container.isInit()).map(Unit::amounts);
        return (podScope ? running.reduce(Resources::plus).stream() : running).toList();
    }
}
