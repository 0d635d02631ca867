package io.plimsoll.decode.object;

import io.plimsoll.decode.document.Field;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The API server's rules for what claims devices: ResourceClaims, their templates, and a pod's references to them. */
final class DeviceValidation {
    private static final int MAX_ITEMS = 32;
    private static final int MAX_ALTERNATIVES = 8;
    private static final int MAX_EXPRESSION_LENGTH = 10 * 1024;

    private DeviceValidation() {}

    /** {@code spec} is that of a ResourceClaim. */
    static void checkClaim(Field spec) {
        Field devices = spec.required().get("devices");
        Set<String> names = new HashSet<>();
        for (Field request : atMost(MAX_ITEMS, devices.get("requests"))) {
            String name = request.get("name").text();
            request.get("name").refuseUnless(names.add(name), "must be unique");
            List<Field> listed = atMost(MAX_ALTERNATIVES, request.get("firstAvailable"));
            if (listed.isEmpty()
                    != (request.get("exactly").isPresent()
                            || request.get("deviceClassName").isPresent())) {
                throw request.refused("must have either exactly or firstAvailable");
            }
            listed.forEach(each -> each.get("name")
                    .refuseUnless(names.add(name + "/" + each.get("name").text()), "must be unique"));
            DeviceReader.alternativesOf(request).forEach(DeviceValidation::checkAlternative);
        }
        for (Field constraint : atMost(MAX_ITEMS, devices.get("constraints"))) {
            constraint
                    .get("requests")
                    .elements()
                    .forEach(
                            name -> name.refuseUnless(names.contains(name.text()), "must name a request of the claim"));
            Field attribute = constraint.get(
                    constraint.get("distinctAttribute").isPresent() ? "distinctAttribute" : "matchAttribute");
            attribute.refuseUnless(attribute.textOr("").contains("/"), "must be written domain/name");
        }
    }

    private static void checkAlternative(Field request) {
        request.get("deviceClassName")
                .refuseUnless(request.get("deviceClassName").textOrNull() != null, "must name a DeviceClass");
        Field count = request.get("count");
        long wanted = count.isPresent() ? count.wholeNumber() : 0;
        if (request.get("allocationMode").choice("ExactCount", "All").equals("All")) {
            count.refuseUnless(wanted == 0, "must be left out if allocationMode is All");
        }
        count.refuseUnless(wanted >= 0, "must be above zero");
        checkSelectors(request);
    }

    static void checkSelectors(Field owner) {
        for (Field selector : atMost(MAX_ITEMS, owner.get("selectors"))) {
            Field expression = selector.get("cel").get("expression");
            int length = expression.textOr("").length();
            expression.refuseUnless(
                    length > 0 && length <= MAX_EXPRESSION_LENGTH,
                    "must have 1 to " + MAX_EXPRESSION_LENGTH + " characters");
        }
    }

    static void checkPodSpec(Field spec) {
        Set<String> names = new HashSet<>();
        for (Field claim : spec.get("resourceClaims").elements()) {
            claim.get("name").refuseUnless(names.add(claim.get("name").text()), "must be unique");
            if (claim.get("resourceClaimName").isPresent()
                    == claim.get("resourceClaimTemplateName").isPresent()) {
                throw claim.refused("must have either resourceClaimName or resourceClaimTemplateName");
            }
        }
        Stream.of("initContainers", "containers")
                .flatMap(list -> spec.get(list).elements().stream())
                .flatMap(container -> container.get("resources").get("claims").elements().stream())
                .map(claim -> claim.get("name"))
                .forEach(name -> name.refuseUnless(
                        names.contains(name.textOr("")), "must name an entry of the pod's resourceClaims"));
    }

    private static List<Field> atMost(int limit, Field list) {
        if (list.elements().size() > limit) {
            throw list.refused("must have at most " + limit + " items");
        }
        return list.elements();
    }
}
