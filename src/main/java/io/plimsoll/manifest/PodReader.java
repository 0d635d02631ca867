package io.plimsoll.manifest;

import static io.plimsoll.manifest.Interner.shared;
import static io.plimsoll.manifest.Values.word;

import io.plimsoll.model.ObjectKey;
import io.plimsoll.model.Pod;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

final class PodReader {
    private PodReader() {}

    /** The object is a Pod, or a workload's pod template. */
    static Pod read(ObjectKey key, Field object) {
        return read(key, object, object.get("status"));
    }

    static Pod read(ObjectKey key, Field object, Field status) {
        Field metadata = object.get("metadata");
        Field spec = object.get("spec").required();
        return new Pod(
                key,
                metadata.get("uid").textOr("").hashCode(),
                Values.labels(metadata.get("labels")),
                controller(metadata),
                isStatic(metadata.get("annotations")),
                metadata.get("creationTimestamp").timeOrNull(),
                metadata.get("deletionTimestamp").timeOrNull(),
                wordOrNull(spec.get("nodeName")),
                shared(FootprintReader.read(spec, status)),
                shared(ConstraintsReader.read(spec)),
                shared(LifecycleReader.read(object)),
                status(metadata, status));
    }

    static Optional<Field> condition(Field status, String type) {
        return status.get("conditions").elements().stream()
                .filter(condition -> condition.get("type").textOr("").equals(type))
                .findFirst();
    }

    static Stream<Field> containerStatuses(Field status) {
        return Stream.of("initContainerStatuses", "containerStatuses")
                .flatMap(list -> status.get(list).elements().stream());
    }

    static Pod.@Nullable Owner controller(Field metadata) {
        return metadata.get("ownerReferences").elements().stream()
                .filter(owner -> owner.get("controller").flagOr(false))
                .map(owner -> shared(
                        new Pod.Owner(word(owner.get("kind")), owner.get("name").textOr(""))))
                .findFirst()
                .orElse(null);
    }

    private static boolean isStatic(Field annotations) {
        return annotations.get("kubernetes.io/config.mirror").isPresent()
                || !annotations.get("kubernetes.io/config.source").textOr("api").equals("api");
    }

    private static Pod.Status status(Field metadata, Field status) {
        Field ready = condition(status, "Ready").orElseGet(() -> Field.absent("Ready"));
        String waitingReason = containerStatuses(status)
                .map(container -> word(container.get("state").get("waiting").get("reason")))
                .filter(reason -> !reason.isEmpty())
                .findFirst()
                .orElse(null);
        return new Pod.Status(
                phase(status.get("phase")),
                ready.get("status").textOr("").equals("True"),
                ready.get("lastTransitionTime").timeOrNull(),
                status.get("startTime").timeOrNull(),
                waitingReason,
                wordOrNull(status.get("nominatedNodeName")),
                unscheduled(status),
                shared(ReportReader.read(metadata, status)));
    }

    private static Pod.@Nullable Unscheduled unscheduled(Field status) {
        return condition(status, "PodScheduled")
                .filter(scheduled -> scheduled.get("status").textOr("").equals("False"))
                .map(scheduled -> new Pod.Unscheduled(
                        word(scheduled.get("reason")),
                        word(scheduled.get("message")),
                        scheduled.get("lastTransitionTime").timeOrNull()))
                .orElse(null);
    }

    /** The API server stores any word, and a pod with a strange one still holds its resources. */
    private static Pod.Phase phase(Field phase) {
        return switch (phase.textOr("Pending")) {
            case "Pending" -> Pod.Phase.Pending;
            case "Running" -> Pod.Phase.Running;
            case "Succeeded" -> Pod.Phase.Succeeded;
            case "Failed" -> Pod.Phase.Failed;
            default -> Pod.Phase.Unknown;
        };
    }

    private static @Nullable String wordOrNull(Field field) {
        return field.textOrNull() == null ? null : word(field);
    }
}
