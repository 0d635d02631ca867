package io.plimsoll.manifest;

import io.plimsoll.model.Container;
import io.plimsoll.model.Footprint;
import io.plimsoll.model.ObjectKey;
import io.plimsoll.model.Pod;
import io.plimsoll.quantity.ResourceList;
import io.plimsoll.quantity.ResourceNames;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** A pod as a user wrote it, which no API server has checked yet. */
public final class PodManifest {
    private static final Set<String> WITH_TEMPLATE =
            Set.of("Deployment", "StatefulSet", "DaemonSet", "ReplicaSet", "ReplicationController", "Job");

    private PodManifest() {}

    /** The field holds one Pod or workload, as an object or as a file's text, perhaps among other kinds. */
    public static Pod read(Field field) {
        List<Field> workloads = Documents.embeddedIn(field.required()).stream()
                .flatMap(document -> kindOf(document).endsWith("List")
                        ? document.get("items").elements().stream()
                        : Stream.of(document))
                .filter(object ->
                        templateOf(object).isPresent() || kindOf(object).equals("Pod"))
                .toList();
        if (workloads.size() != 1) {
            throw field.invalid("must hold one Pod, or one workload with a pod template, but has " + workloads.size());
        }
        Field metadata = workloads.get(0).get("metadata");
        Field template = templateOf(workloads.get(0));
        ObjectKey key = new ObjectKey(
                PodReader.namespaceOf(metadata), metadata.get("name").textOr(""));
        Pod pod = PodReader.read(key, template);
        checkResources(pod.footprint(), template.get("spec"));
        return pod;
    }

    private static String kindOf(Field object) {
        return object.get("kind").textOr("Pod");
    }

    private static Field templateOf(Field object) {
        return switch (kindOf(object)) {
            case "Pod" -> object;
            case "CronJob" -> object.get("spec").get("jobTemplate").get("spec").get("template");
            default ->
                WITH_TEMPLATE.contains(kindOf(object)) ? object.get("spec").get("template") : Field.absent("");
        };
    }

    /** The API server's rules for the fields that our answers depend on. */
    private static void checkResources(Footprint footprint, Field spec) {
        if (spec.get("containers").elements().isEmpty()) {
            throw spec.get("containers").refused("must list at least one container");
        }
        Footprint.PodLevel pod = footprint.podLevel();
        Set<String> names = new HashSet<>();
        for (Container container : footprint.containers()) {
            String subject = "container " + Field.quote(container.name());
            if (!names.add(container.name())) {
                throw spec.refused("has more than one " + subject);
            }
            checkWithin(container.requests(), "the request of " + subject, container.limits(), "its limit", spec);
            if (container.role() == Container.Role.APP) {
                checkWithin(container.limits(), "the limit of " + subject, pod.limits(), "the pod's limit", spec);
            }
        }
        ResourceList total = Footprint.peak(footprint.containers(), Container::requests);
        checkWithin(pod.requests(), "the pod's request", pod.limits(), "its limit", spec);
        checkWithin(total, "the containers' total request", pod.requests(), "the pod's request", spec);
    }

    private static void checkWithin(ResourceList amounts, String what, ResourceList bounds, String bound, Field spec) {
        amounts.quantities().forEach((resource, amount) -> {
            if (bounds.has(resource) && amount.compareTo(bounds.get(resource)) > 0) {
                throw spec.refused("is invalid: for %s, %s (%s) is above %s (%s)"
                        .formatted(
                                resource,
                                what,
                                ResourceNames.describe(resource, amount),
                                bound,
                                ResourceNames.describe(resource, bounds.get(resource))));
            }
        });
    }
}
