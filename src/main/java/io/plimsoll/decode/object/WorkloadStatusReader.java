package io.plimsoll.decode.object;

import static io.plimsoll.decode.object.SharedValues.word;

import com.fasterxml.jackson.databind.node.TextNode;
import io.plimsoll.decode.document.Field;
import io.plimsoll.model.cluster.Kind;
import io.plimsoll.model.workload.WorkloadStatus;
import io.plimsoll.model.workload.WorkloadStatus.Condition;
import io.plimsoll.model.workload.WorkloadStatus.Report;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads the status of a live workload of any kind. */
final class WorkloadStatusReader {
    private static final KeptFields CONDITION = KeptFields.of("type", "status", "reason", "lastTransitionTime");

    private WorkloadStatusReader() {}

    static WorkloadStatus read(Kind kind, Field object) {
        Field status = object.get("status");
        return new WorkloadStatus(
                isObserved(object),
                status.get(kind == Kind.DaemonSet ? "updatedNumberScheduled" : "updatedReplicas")
                        .integerOr(0),
                status.get("updateRevision").textOrNull(),
                List.copyOf(status.get("conditions").elements().stream()
                        .map(condition -> condition(kind, condition))
                        .filter(Objects::nonNull)
                        .toList()));
    }

    /** Adds the fields that {@link #read} needs to those that a snapshot keeps. */
    static KeptFields addedTo(KeptFields others, Kind kind) {
        return others.and("metadata.generation", "status.observedGeneration", "status.updateRevision")
                .with(
                        "status.conditions",
                        kind == Kind.Job
                                ? CONDITION
                                : CONDITION.with(
                                        "message", message -> TextNode.valueOf(Redaction.of(message.asText()))));
    }

    /** A Job has no observedGeneration, and an Argo Rollout's is text. */
    private static boolean isObserved(Field object) {
        Field observed = object.get("status").get("observedGeneration");
        return !observed.isNumber()
                || observed.wholeNumber()
                        >= object.get("metadata").get("generation").content().asLong();
    }

    /** A Job's message only repeats its reason, and failed Jobs can be many, so it is not kept. */
    private static @Nullable Condition condition(Kind kind, Field condition) {
        Report report = report(condition);
        return report == null
                ? null
                : new Condition(
                        report,
                        word(condition.get("reason")),
                        kind == Kind.Job
                                ? ""
                                : Redaction.of(condition.get("message").textOr("")),
                        condition.get("lastTransitionTime").timeOrNull());
    }

    private static @Nullable Report report(Field condition) {
        String type = condition.get("type").textOr("");
        boolean isTrue = condition.get("status").textOr("").equals("True");
        if (type.equals("Progressing")) {
            return switch (condition.get("reason").textOr("")) {
                case "NewReplicaSetAvailable" -> null;
                case "ProgressDeadlineExceeded" -> Report.ProgressDeadlineExceeded;
                case "RolloutAborted" -> Report.Aborted;
                case "ReplicaSetCreateError" -> Report.ReplicaFailure;
                default -> isTrue ? Report.Progressing : null;
            };
        }
        return switch (isTrue ? type : "") {
            case "ReplicaFailure" -> Report.ReplicaFailure;
            case "Paused" -> Report.Paused;
            case "InvalidSpec" -> Report.InvalidSpec;
            case "Failed", "FailureTarget" -> Report.Failed;
            default -> null;
        };
    }
}
