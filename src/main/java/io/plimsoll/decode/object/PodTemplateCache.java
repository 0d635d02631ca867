package io.plimsoll.decode.object;

import static io.plimsoll.decode.object.Interner.sharedIfRecent;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.plimsoll.decode.document.Field;
import io.plimsoll.model.packed.Packed;
import io.plimsoll.model.pod.Constraints;
import io.plimsoll.model.pod.Lifecycle;
import io.plimsoll.model.pod.PodResources;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads what the replicas of a workload have in common. Replicas are adjacent in a list, so each part is read only if
 * its source differs from that of the pod before. Not thread-safe.
 */
final class PodTemplateCache {
    record Template(PodResources resources, Constraints constraints, Packed<Lifecycle> lifecycle) {}

    private record Last(JsonNode spec, List<Object> status, List<Object> annotations, Template template) {}

    private final LastRead<Map<String, String>> labels = new LastRead<>(SharedValues::labels);
    private @Nullable Last last;

    Map<String, String> labels(Field field) {
        return labels.of(field);
    }

    Template of(Field pod, Field status) {
        Field spec = pod.get("spec").required();
        List<Object> statusParts = PodResourcesReader.partsOf(status);
        List<Object> annotations = annotationsOf(pod);
        SpecDifference difference =
                new SpecDifference(spec.content(), last == null ? MissingNode.getInstance() : last.spec());
        Template template;
        if (last == null || difference.inAnythingElse()) {
            template = new Template(resources(spec, status), constraints(spec), lifecycle(pod));
        } else {
            Template before = last.template();
            template = new Template(
                    difference.inContainerResources() || !statusParts.equals(last.status())
                            ? resources(spec, status)
                            : before.resources(),
                    difference.inAffinityOrClaims() ? constraints(spec) : before.constraints(),
                    annotations.equals(last.annotations()) ? before.lifecycle() : lifecycle(pod));
        }
        last = new Last(spec.content(), statusParts, annotations, template);
        return template;
    }

    private static PodResources resources(Field spec, Field status) {
        return sharedIfRecent(PodResourcesReader.read(spec, status));
    }

    private static Constraints constraints(Field spec) {
        return sharedIfRecent(ConstraintsReader.read(spec));
    }

    private static Packed<Lifecycle> lifecycle(Field pod) {
        return sharedIfRecent(LifecycleReader.read(pod).packed());
    }

    /** The annotations that the lifecycle is made of. */
    private static List<Object> annotationsOf(Field pod) {
        return pod.get("metadata").has("annotations")
                ? List.of(
                        SharedValues.ignored(pod),
                        ScaleDownRulesReader.annotationsOf(pod),
                        SecuritySettingsReader.profileAnnotationsOf(pod))
                : List.of();
    }
}
