package io.plimsoll.decode.object;

import static io.plimsoll.decode.object.Interner.sharedIfRecent;
import static io.plimsoll.decode.object.SharedValues.word;

import io.plimsoll.decode.document.Field;
import io.plimsoll.model.ObjectKey;
import io.plimsoll.model.pod.EpochSeconds;
import io.plimsoll.model.pod.Pod;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

final class PodReader {
    static final String MIRROR_ANNOTATION = "kubernetes.io/config.mirror";
    static final String SOURCE_ANNOTATION = "kubernetes.io/config.source";

    private static final Field NO_CONDITION = Field.absent("condition");

    private PodReader() {}

    /** The object is a Pod, or a workload's pod template. */
    static Pod read(ObjectKey key, Field object) {
        return read(key, object, object.get("status"));
    }

    static Pod read(ObjectKey key, Field object, Field status) {
        return read(key, object, status, new PodTemplateCache());
    }

    static Pod read(ObjectKey key, Field object, Field status, PodTemplateCache templates) {
        PodTemplateCache.Template template = templates.of(object, status);
        Field metadata = object.get("metadata");
        Field spec = object.get("spec").required();
        Field ready = condition(status, "Ready");
        return new Pod(
                key,
                metadata.get("uid").textOr("").hashCode(),
                templates.labels(metadata.get("labels")),
                controller(metadata),
                isStatic(metadata.get("annotations")),
                EpochSeconds.of(metadata.get("creationTimestamp").timeOrNull()),
                EpochSeconds.of(status.get("startTime").timeOrNull()),
                EpochSeconds.of(ready.get("lastTransitionTime").timeOrNull()),
                metadata.get("deletionTimestamp").timeOrNull(),
                wordOrNull(spec.get("nodeName")),
                template.resources(),
                template.constraints(),
                template.lifecycle(),
                sharedIfRecent(status(metadata, status, ready)));
    }

    /** Absent if the pod has none of that type. */
    static Field condition(Field status, String type) {
        return Objects.requireNonNullElse(status.get("conditions").elementWith("type", type), NO_CONDITION);
    }

    static List<Field> containerStatuses(Field status) {
        if (!status.has("initContainerStatuses")) {
            return status.get("containerStatuses").elements();
        }
        List<Field> all = new ArrayList<>(status.get("initContainerStatuses").elements());
        all.addAll(status.get("containerStatuses").elements());
        return all;
    }

    static Pod.@Nullable Owner controller(Field metadata) {
        for (Field owner : metadata.get("ownerReferences").elements()) {
            if (owner.get("controller").flagOr(false)) {
                return sharedIfRecent(
                        new Pod.Owner(word(owner.get("kind")), owner.get("name").textOr("")));
            }
        }
        return null;
    }

    private static boolean isStatic(Field annotations) {
        return annotations.has(MIRROR_ANNOTATION)
                || !annotations.get(SOURCE_ANNOTATION).textOr("api").equals("api");
    }

    private static Pod.Status status(Field metadata, Field status, Field ready) {
        return new Pod.Status(
                phase(status.get("phase")),
                ready.get("status").textOr("").equals("True"),
                waitingReason(status),
                wordOrNull(status.get("nominatedNodeName")),
                unscheduled(status),
                PodReportReader.read(metadata, status, ready).packed());
    }

    private static Pod.@Nullable Unscheduled unscheduled(Field status) {
        Field scheduled = condition(status, "PodScheduled");
        return scheduled.get("status").textOr("").equals("False")
                ? new Pod.Unscheduled(
                        word(scheduled.get("reason")),
                        sharedIfRecent(scheduled.get("message").textOr("")),
                        scheduled.get("lastTransitionTime").timeOrNull())
                : null;
    }

    private static @Nullable String waitingReason(Field status) {
        for (Field container : containerStatuses(status)) {
            String reason = wordOrNull(container.get("state").get("waiting").get("reason"));
            if (reason != null) {
                return reason;
            }
        }
        return null;
    }

    /** The API server stores any word, and a pod with an unknown phase still uses its resources. */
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
