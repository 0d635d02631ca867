package io.plimsoll.decode.object;

import static io.plimsoll.decode.object.Interner.shared;
import static io.plimsoll.decode.object.Interner.sharedIfRecent;
import static io.plimsoll.decode.object.SharedValues.word;
import static io.plimsoll.decode.object.SharedValues.words;

import io.plimsoll.decode.document.Field;
import io.plimsoll.model.Selector;
import io.plimsoll.model.Selector.Operator;
import io.plimsoll.model.Selector.Requirement;
import io.plimsoll.model.node.Taint;
import io.plimsoll.model.pod.Constraints;
import io.plimsoll.model.pod.Constraints.NodeAffinity;
import io.plimsoll.model.pod.Constraints.NodeTerm;
import io.plimsoll.model.pod.Constraints.PodAffinity;
import io.plimsoll.model.pod.Constraints.PodTerm;
import io.plimsoll.model.pod.Constraints.Priority;
import io.plimsoll.model.pod.Constraints.Spread;
import io.plimsoll.model.pod.Constraints.Toleration;
import io.plimsoll.model.pod.Constraints.Weighted;
import io.plimsoll.model.policy.SchedulerConfig;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** Reads the scheduling fields of a pod's spec. Each part is shared, since a DaemonSet's pods differ in only one part. */
final class ConstraintsReader {
    static final String REQUIRED = "requiredDuringSchedulingIgnoredDuringExecution";
    static final String PREFERRED = "preferredDuringSchedulingIgnoredDuringExecution";

    private ConstraintsReader() {}

    static Constraints read(Field spec) {
        Field affinity = spec.get("affinity");
        return new Constraints(
                shared(spec.get("schedulerName").textOr(SchedulerConfig.DEFAULT_SCHEDULER)),
                shared(priority(spec)),
                spec.get("schedulingGates").each(gate -> word(gate.get("name"))),
                shared(spec.get("tolerations").each(ConstraintsReader::toleration)),
                SharedValues.labels(spec.get("nodeSelector")),
                shared(nodeAffinity(affinity.get("nodeAffinity"))),
                sharedIfRecent(podAffinity(affinity.get("podAffinity"))),
                sharedIfRecent(podAffinity(affinity.get("podAntiAffinity"))),
                sharedIfRecent(spec.get("topologySpreadConstraints").each(ConstraintsReader::spread)),
                StorageReader.podVolumes(spec.get("volumes").elements()),
                DeviceReader.podClaims(spec),
                shared(uses(spec)));
    }

    private static Set<Constraints.Use> uses(Field spec) {
        Set<Constraints.Use> uses = EnumSet.noneOf(Constraints.Use.class);

        if (spec.get("activeDeadlineSeconds").isPresent()) {
            uses.add(Constraints.Use.ACTIVE_DEADLINE);
        }
        if (spec.get("schedulingGroup").isPresent()) {
            uses.add(Constraints.Use.SCHEDULING_GROUP);
        }
        for (String list : List.of("initContainers", "containers")) {
            for (Field container : spec.get(list).elements()) {
                if (container.get("restartPolicyRules").elementWith("action", "RestartAllContainers") != null) {
                    uses.add(Constraints.Use.RESTART_ALL_CONTAINERS);
                }
            }
        }
        return Set.copyOf(uses);
    }

    private static Priority priority(Field spec) {
        String className = spec.get("priorityClassName").textOr("");
        int builtIn = Priority.builtIn(className).map(Priority::value).orElse(0);
        return new Priority(
                className,
                spec.get("priority").integerOr(builtIn),
                !spec.get("preemptionPolicy").textOr("").equals("Never"));
    }

    static Toleration toleration(Field toleration) {
        Field effect = toleration.get("effect");
        String operator = toleration.get("operator").textOr("");
        return new Toleration(
                word(toleration.get("key")),
                operator.equals("Exists") ? null : word(toleration.get("value")),
                effect.textOrNull() == null ? null : effect.oneOf(Taint.Effect.values()),
                toleration.get("tolerationSeconds").ifPresent(Field::wholeNumber),
                switch (operator) {
                    case "Gt" -> Toleration.Comparison.Gt;
                    case "Lt" -> Toleration.Comparison.Lt;
                    default -> Toleration.Comparison.Equal;
                });
    }

    private static NodeAffinity nodeAffinity(Field affinity) {
        return new NodeAffinity(
                affinity.get(REQUIRED).ifPresent(ConstraintsReader::nodeTerms),
                affinity.get(PREFERRED).each(term -> new Weighted<>(weight(term), nodeTerm(term.get("preference")))));
    }

    static List<NodeTerm> nodeTerms(Field required) {
        return required.get("nodeSelectorTerms").each(ConstraintsReader::nodeTerm);
    }

    private static NodeTerm nodeTerm(Field term) {
        return new NodeTerm(
                sharedIfRecent(new Selector(term.get("matchExpressions").each(ConstraintsReader::requirement))),
                sharedIfRecent(new Selector(term.get("matchFields").each(ConstraintsReader::requirement))));
    }

    private static PodAffinity podAffinity(Field affinity) {
        return new PodAffinity(
                affinity.get(REQUIRED).each(ConstraintsReader::podTerm),
                affinity.get(PREFERRED)
                        .each(term -> new Weighted<>(weight(term), podTerm(term.get("podAffinityTerm")))));
    }

    private static int weight(Field term) {
        return term.get("weight").integerOr(0);
    }

    private static PodTerm podTerm(Field term) {
        return new PodTerm(
                term.get("labelSelector").ifPresent(ConstraintsReader::labelSelector),
                words(term.get("namespaces")),
                term.get("namespaceSelector").ifPresent(ConstraintsReader::labelSelector),
                word(term.get("topologyKey")),
                words(term.get("matchLabelKeys")),
                words(term.get("mismatchLabelKeys")));
    }

    static Spread spread(Field constraint) {
        return new Spread(
                word(constraint.get("topologyKey")),
                constraint.get("maxSkew").integerOr(0),
                constraint.get("minDomains").integerOr(1),
                constraint.get("whenUnsatisfiable").textOr("").equals("DoNotSchedule"),
                constraint.get("labelSelector").ifPresent(ConstraintsReader::labelSelector),
                words(constraint.get("matchLabelKeys")),
                !constraint.get("nodeAffinityPolicy").textOr("").equals("Ignore"),
                constraint.get("nodeTaintsPolicy").textOr("").equals("Honor"));
    }

    static Selector labelSelector(Field selector) {
        return sharedIfRecent(SharedValues.selector(selector.get("matchLabels"))
                .and(new Selector(selector.get("matchExpressions").each(ConstraintsReader::requirement))));
    }

    private static Requirement requirement(Field expression) {
        return new Requirement(
                word(expression.get("key")),
                expression.get("operator").oneOf(Operator.values()),
                Set.copyOf(expression.get("values").each(SharedValues::word)));
    }
}
