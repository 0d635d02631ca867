package io.plimsoll.decode.object;

import io.plimsoll.decode.document.Field;
import io.plimsoll.model.pod.Container;
import io.plimsoll.model.pod.PodResources;
import io.plimsoll.model.pod.ResourceConflicts;
import io.plimsoll.model.quantity.Quantity;
import io.plimsoll.model.quantity.ResourceList;
import io.plimsoll.model.quantity.ResourceNames;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The API server's rules for the fields of a pod's spec that a placement reads. */
final class PodSpecValidation {
    private static final int MAX_PORT = 65_535;

    private PodSpecValidation() {}

    static void check(Field spec, PodResources resources) {
        Set<Container.HostPort> taken = new HashSet<>();
        for (Field container : spec.get("containers").elements()) {
            checkContainer(container, spec, taken);
        }
        for (Field init : spec.get("initContainers").elements()) {
            checkContainer(init, spec, new HashSet<>());
        }
        checkPodResources(spec, resources);
        Stream.of("requests", "limits")
                .forEach(side -> spec.get("resources").get(side).entries().forEach((resource, amount) -> {
                    if (!List.of(ResourceNames.CPU, ResourceNames.MEMORY).contains(resource)
                            && !ResourceNames.isHugePages(resource)) {
                        throw amount.refused(
                                "cannot be set at pod level: only cpu, memory and huge pages are allowed there");
                    }
                }));
        spec.get("tolerations").elements().forEach(PodSpecValidation::checkToleration);
        spec.get("preemptionPolicy").choice("PreemptLowerPriority", "Never");
        NameSyntax.checkLabels(spec.get("nodeSelector"));
        AffinityValidation.check(spec);
        DeviceValidation.checkPodSpec(spec);
        spec.get("volumes").elements().stream()
                .map(volume -> volume.get("ephemeral"))
                .filter(Field::isPresent)
                .forEach(ephemeral -> CatalogValidation.checkClaim(ephemeral.get("volumeClaimTemplate")));
        List<String> gates =
                spec.get("schedulingGates").each(gate -> gate.get("name").text());
        if (Set.copyOf(gates).size() < gates.size()) {
            throw spec.get("schedulingGates").refused("lists the same scheduling gate twice");
        }
        if (spec.get("nodeName").textOrNull() != null && !gates.isEmpty()) {
            throw spec.get("nodeName").refused("cannot be set while there are scheduling gates");
        }
    }

    static void checkPodResources(Field spec, PodResources resources) {
        if (spec.get("containers").elements().isEmpty()) {
            throw spec.get("containers").refused("must list at least one container");
        }
        Set<String> names = new HashSet<>();
        for (Container container : resources.containers()) {
            if (!names.add(container.name())) {
                throw spec.refused("has more than one container named " + Field.quote(container.name()));
            }
        }
        ResourceConflicts.in(resources).findFirst().ifPresent(contradiction -> {
            throw spec.refused("is invalid: " + contradiction);
        });
    }

    private static void checkContainer(Field container, Field spec, Set<Container.HostPort> taken) {
        checkResources(container.get("resources"));
        boolean hostNetwork = spec.get("hostNetwork").flagOr(false);
        for (Field port : container.get("ports").elements()) {
            Field hostPort = port.get("hostPort");
            int number = hostPort.integerOr(0);
            int inside = port.get("containerPort").integerOr(0);
            port.get("containerPort").refuseUnless(inside >= 0 && inside <= MAX_PORT, "must be from 1 to " + MAX_PORT);
            hostPort.refuseUnless(number >= 0 && number <= MAX_PORT, "must be from 1 to " + MAX_PORT);
            hostPort.refuseUnless(
                    !hostNetwork || number == 0 || number == inside,
                    "must equal containerPort when hostNetwork is true");
            Container.HostPort held = new Container.HostPort(
                    port.get("hostIP").textOr(""),
                    port.get("protocol").choice("TCP", "UDP", "SCTP"),
                    hostNetwork ? inside : number);
            if (held.port() != 0 && !taken.add(held)) {
                throw hostPort.refused("uses host port " + held.port() + ", which this pod already uses");
            }
        }
    }

    private static void checkResources(Field resources) {
        ResourceList limits = SharedValues.resources(resources.get("limits"));
        Set<String> named = limits.plus(SharedValues.resources(resources.get("requests")))
                .quantities()
                .keySet();
        if (named.stream().anyMatch(ResourceNames::isHugePages)
                && Collections.disjoint(named, List.of(ResourceNames.CPU, ResourceNames.MEMORY))) {
            throw resources.refused("must also set cpu or memory when it sets huge pages");
        }
        for (String side : List.of("limits", "requests")) {
            ResourceList amounts = SharedValues.resources(resources.get(side));
            resources
                    .get(side)
                    .entries()
                    .forEach((resource, amount) -> checkAmount(resource, amounts.get(resource), amount, limits));
        }
    }

    private static void checkAmount(String resource, Quantity amount, Field field, ResourceList limits) {
        boolean builtIn = List.of(ResourceNames.CPU, ResourceNames.MEMORY, ResourceNames.EPHEMERAL_STORAGE)
                        .contains(resource)
                || ResourceNames.isHugePages(resource);
        if (!builtIn && !(resource.contains("/") && NameSyntax.isLabelKey(resource))) {
            throw field.refused(
                    "is not a valid resource name: use cpu, memory, ephemeral-storage, hugepages-<size> or a name with a domain");
        }
        field.refuseUnless(
                !ResourceNames.isExtended(resource) || amount.value().scale() == 0, "must be a whole number");
        if (ResourceNames.isExtended(resource) || ResourceNames.isHugePages(resource)) {
            field.refuseUnless(
                    limits.has(resource) && limits.get(resource).equals(amount),
                    "needs a limit of the same amount, as this resource cannot be overcommitted");
        } else if (limits.has(resource) && amount.compareTo(limits.get(resource)) > 0) {
            throw field.refused("is " + field.describe() + ", which is above its limit of "
                    + ResourceNames.describe(resource, limits.get(resource)));
        }
    }

    private static void checkToleration(Field toleration) {
        Field value = toleration.get("value");
        // Whether the API server accepts Gt and Lt depends on its version, so admission checks that.
        boolean compares =
                List.of("Gt", "Lt").contains(toleration.get("operator").textOr(""));
        boolean exists = !compares
                && toleration.get("operator").choice("Equal", "Exists").equals("Exists");
        if (toleration.get("key").textOrNull() != null) {
            NameSyntax.checkLabelKey(toleration.get("key"));
        } else if (!exists) {
            throw toleration.get("operator").refused("must be Exists when there is no key");
        }
        value.refuseUnless(!exists || value.textOrNull() == null, "must be empty when the operator is Exists");
        if (!compares) {
            NameSyntax.checkLabelValue(value);
        }
        if (toleration.get("tolerationSeconds").isPresent()
                && !toleration.get("effect").textOr("").equals("NoExecute")) {
            throw toleration.get("effect").refused("must be NoExecute when tolerationSeconds is set");
        }
    }
}
