package io.plimsoll.decode.object;

import static io.plimsoll.decode.object.SharedValues.resources;

import io.plimsoll.decode.document.Field;
import io.plimsoll.model.pod.Container;
import io.plimsoll.model.pod.Container.Role;
import io.plimsoll.model.pod.PodResources;
import io.plimsoll.model.pod.PodResources.PodLevel;
import io.plimsoll.model.pod.QosClass;
import io.plimsoll.model.quantity.Quantity;
import io.plimsoll.model.quantity.ResourceList;
import io.plimsoll.model.quantity.ResourceNames;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads a pod's requests and limits, with the defaults that the API server fills in. On a stored pod they change nothing. */
final class PodResourcesReader {
    private final boolean hostNetwork;
    private final boolean resizeInfeasible;
    private final Map<String, ResourceList> grantedRequests = new HashMap<>();

    private final Map<String, Field> statuses = new HashMap<>();

    private PodResourcesReader(Field spec, Field status) {
        for (Field container : PodReader.containerStatuses(status)) {
            String name = container.get("name").textOr("");
            statuses.put(name, container);
            if (container.has("resources")) {
                grantedRequests.put(name, grantedIn(container));
            }
        }
        hostNetwork = spec.get("hostNetwork").flagOr(false);
        resizeInfeasible = isResizeInfeasible(status);
    }

    /** The parts of the status that {@link #read} uses. */
    static List<Object> partsOf(Field status) {
        List<Object> parts = new ArrayList<>();
        parts.add(isResizeInfeasible(status));
        parts.add(status.get("qosClass").content());
        parts.add(status.get("resources").content());
        parts.add(status.get("allocatedResources").content());
        for (Field container : PodReader.containerStatuses(status)) {
            parts.add(container.get("name").content());
            parts.add(container.get("resources").content());
            parts.add(container.get("allocatedResources").content());
        }
        return parts;
    }

    /** What the kubelet has applied or admitted, by the status of a container or of the pod. */
    private static ResourceList grantedIn(Field status) {
        return resources(status.get("resources").get("requests")).max(resources(status.get("allocatedResources")));
    }

    /** The scheduler counts the larger request until a resize is done, unless the kubelet has refused the resize. */
    private ResourceList held(ResourceList requests, ResourceList granted) {
        return resizeInfeasible ? granted : requests.max(granted);
    }

    private static boolean isResizeInfeasible(Field status) {
        return PodReader.condition(status, "PodResizePending")
                .get("reason")
                .textOr("")
                .equals("Infeasible");
    }

    static PodResources read(Field spec, Field status) {
        PodResourcesReader reader = new PodResourcesReader(spec, status);
        List<Container> containers = reader.containers(spec);
        PodLevel podLevel = reader.podLevel(spec.get("resources"), status, containers);
        QosClass qosClass;
        if (status.get("qosClass").textOrNull() != null) {
            qosClass = status.get("qosClass").oneOf(QosClass.values());
        } else if (spec.get("resources").isPresent()) {
            qosClass = QosClass.of(podLevel.requests(), podLevel.limits());
        } else {
            qosClass = QosClass.of(containers);
        }
        return PodResources.of(containers, podLevel, resources(spec.get("overhead")), qosClass)
                .sharing(Interner::sharedIfRecent);
    }

    private List<Container> containers(Field spec) {
        List<Container> containers = new ArrayList<>();
        for (Field init : spec.get("initContainers").elements()) {
            boolean keepsRunning = init.get("restartPolicy").textOr("").equals("Always");
            containers.add(container(init, keepsRunning ? Role.SIDECAR : Role.INIT));
        }
        for (Field app : spec.get("containers").elements()) {
            containers.add(container(app, Role.APP));
        }
        return List.copyOf(containers);
    }

    private Container container(Field container, Role role) {
        String name = container.get("name").required().textOr("");
        ResourceList limits = resources(container.get("resources").get("limits"));
        ResourceList requests =
                limits.overriddenBy(resources(container.get("resources").get("requests")));
        ResourceList granted = role == Role.INIT ? null : grantedRequests.get(name);
        ResourceList held = granted == null ? requests : held(requests, granted);
        return new Container(
                name,
                role,
                container.get("image").textOr(""),
                requests,
                limits,
                held,
                role == Role.INIT ? null : unresizedMemory(statuses.get(name), requests, limits),
                hostPorts(container.get("ports")));
    }

    /** {@code resources} is what the container runs with. A container that is not running starts with what is allocated. */
    private static Container.@Nullable Memory unresizedMemory(
            @Nullable Field status, ResourceList requests, ResourceList limits) {
        if (status == null) {
            return null;
        }
        Field running = status.get("resources");
        ResourceList granted = resources(
                running.get("requests").isPresent() ? running.get("requests") : status.get("allocatedResources"));
        if (granted.isEmpty()) {
            return null;
        }
        Quantity request = granted.get(ResourceNames.MEMORY);
        Quantity limit = limits.overriddenBy(resources(running.get("limits"))).get(ResourceNames.MEMORY);
        // The runtime reports whole bytes.
        boolean asInSpec = request.units() == requests.get(ResourceNames.MEMORY).units()
                && limit.units() == limits.get(ResourceNames.MEMORY).units();
        return asInSpec ? null : new Container.Memory(request, limit);
    }

    private List<Container.HostPort> hostPorts(Field ports) {
        List<Container.HostPort> taken = new ArrayList<>();
        for (Field port : ports.elements()) {
            int number = port.get("hostPort").integerOr(0);
            if (number == 0 && hostNetwork) {
                number = port.get("containerPort").integerOr(0);
            }
            if (number > 0) {
                taken.add(new Container.HostPort(
                        port.get("hostIP").textOr(Container.HostPort.ANY_IP),
                        port.get("protocol").textOr("TCP"),
                        number));
            }
        }
        return List.copyOf(taken);
    }

    /** With any pod-level limit, a missing request is the containers' total, or else the limit. */
    private PodLevel podLevel(Field field, Field status, List<Container> containers) {
        ResourceList limits = resources(field.get("limits"));
        ResourceList requests = resources(field.get("requests"));
        if (limits.isEmpty() && requests.isEmpty()) {
            return PodLevel.NONE;
        }
        if (!limits.isEmpty()) {
            ResourceList ofContainers = PodResources.peak(containers, Container::requests)
                    .filter(name -> name.equals(ResourceNames.CPU) || name.equals(ResourceNames.MEMORY));
            requests = limits.overriddenBy(ofContainers).overriddenBy(requests);
        }
        ResourceList held = status.get("resources").isPresent()
                ? requests.overriddenBy(held(requests, grantedIn(status)).filter(requests::has))
                : requests;
        return new PodLevel(requests, limits, held);
    }
}
