package io.plimsoll.engine.admission;

import io.plimsoll.model.device.DeviceClaim;
import io.plimsoll.model.pod.Constraints;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.pod.PodResources;
import io.plimsoll.model.pod.QosClass;
import io.plimsoll.model.policy.ResourceQuota;
import io.plimsoll.model.quantity.Quantity;
import io.plimsoll.model.quantity.ResourceList;
import io.plimsoll.model.quantity.ResourceNames;
import io.plimsoll.model.quantity.Resources;
import io.plimsoll.model.storage.PersistentVolumeClaim;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** What a pod or a claim uses of a ResourceQuota, by the quota's resource names. */
final class QuotaUsage {
    private static final Quantity ONE = Quantity.of(1);
    private static final String REQUESTS = "requests.";
    private static final String LIMITS = "limits.";

    private QuotaUsage() {}

    static ResourceList of(ResourceQuota quota, Pod pod) {
        Map<String, Quantity> usage = new HashMap<>();
        if (covers(quota, pod)) {
            for (String name : quota.hard().names()) {
                amountOf(name, pod.resources()).ifPresent(amount -> usage.put(name, amount));
            }
        }
        return new ResourceList(usage);
    }

    /** The resource that a quota's name counts, such as {@code cpu} for {@code limits.cpu}. */
    static String resourceOf(String name) {
        return name.startsWith(REQUESTS) || name.startsWith(LIMITS) ? name.substring(name.indexOf('.') + 1) : name;
    }

    private static Optional<Quantity> amountOf(String name, PodResources pod) {
        if (name.equals("pods") || name.equals("count/pods")) {
            return Optional.of(ONE);
        }
        String resource = resourceOf(name);
        boolean isLimit = name.startsWith(LIMITS);
        // Only the requests of an extended resource count, and only under that prefix.
        boolean counts =
                resource.contains("/") ? name.startsWith(REQUESTS) : !(isLimit && ResourceNames.isHugePages(resource));
        Resources amounts = isLimit ? pod.limits() : pod.requests();
        return counts && amounts.names().contains(resource)
                ? Optional.of(amounts.quantity(resource))
                : Optional.empty();
    }

    static ResourceList of(ResourceQuota quota, PersistentVolumeClaim claim) {
        Map<String, Quantity> usage = new HashMap<>();
        if (quota.scopes().isEmpty()) {
            usage.put("count/persistentvolumeclaims", ONE);
            for (String prefix : List.of("", claim.request().className() + ".storageclass.storage.k8s.io/")) {
                usage.put(prefix + "persistentvolumeclaims", ONE);
                usage.put(
                        prefix + "requests.storage", Quantity.of(claim.request().bytes()));
            }
        }
        return new ResourceList(usage).filter(quota.hard()::has);
    }

    /** A request counts as its most costly alternative in each class, and one for all devices as the most that a claim can have. */
    static ResourceList of(ResourceQuota quota, DeviceClaim claim) {
        Map<String, Quantity> usage = new HashMap<>();
        if (quota.scopes().isEmpty()) {
            usage.put("count/resourceclaims.resource.k8s.io", ONE);
            for (DeviceClaim.Request request : claim.requests()) {
                request.alternatives().stream()
                        .collect(Collectors.toMap(
                                DeviceClaim.Alternative::className,
                                each -> Quantity.of(each.all() ? DeviceClaim.MAX_DEVICES : each.count()),
                                Quantity::max))
                        .forEach((className, devices) ->
                                usage.merge(className + ResourceQuota.DEVICES, devices, Quantity::plus));
            }
        }
        return new ResourceList(usage).filter(quota.hard()::has);
    }

    /** A pod's scopes are matched as if they were its labels. */
    static boolean covers(ResourceQuota quota, Pod pod) {
        if (quota.scopes().isEmpty()) {
            return true;
        }
        Constraints constraints = pod.constraints();
        Map<String, String> scopes = new HashMap<>();
        scopes.put(constraints.uses(Constraints.Use.ACTIVE_DEADLINE) ? "Terminating" : "NotTerminating", "");
        scopes.put(pod.resources().qosClass() == QosClass.BestEffort ? "BestEffort" : "NotBestEffort", "");
        if (!constraints.priority().className().isEmpty()) {
            scopes.put("PriorityClass", constraints.priority().className());
        }
        if (constraints.podTerms().anyMatch(term -> !term.namespaces().isEmpty() || term.namespaceSelector() != null)) {
            scopes.put("CrossNamespacePodAffinity", "");
        }
        return quota.scopes().matches(scopes);
    }
}
