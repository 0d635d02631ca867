package io.plimsoll.decode.object;

import static io.plimsoll.decode.object.Interner.sharedIfRecent;

import com.fasterxml.jackson.databind.JsonNode;
import io.plimsoll.decode.document.Field;
import io.plimsoll.model.pod.Constraints;
import io.plimsoll.model.pod.Lifecycle;
import io.plimsoll.model.pod.PodResources;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads what the replicas of a workload have in common. Replicas are adjacent in a list, so caching the last one
 * saves most of the work of reading a pod. Not thread-safe.
 */
final class PodTemplateCache {
    record Template(PodResources resources, Constraints constraints, Lifecycle lifecycle) {}

    private record Last(List<Object> source, Template template) {}

    private @Nullable Last last;

    Template of(Field pod, Field status) {
        Field spec = pod.get("spec").required();
        List<Object> source = List.of(
                common(spec),
                PodResourcesReader.partsOf(status),
                SharedValues.ignored(pod),
                ScaleDownRulesReader.annotationsOf(pod),
                SecuritySettingsReader.profileAnnotationsOf(pod));
        if (last == null || !last.source().equals(source)) {
            last = new Last(
                    source,
                    new Template(
                            sharedIfRecent(PodResourcesReader.read(spec, status)),
                            sharedIfRecent(ConstraintsReader.read(spec)),
                            sharedIfRecent(LifecycleReader.read(pod))));
        }
        return last.template();
    }

    /** The spec without what differs between replicas: the node name and the service account token volume. */
    private static Map<String, Object> common(Field spec) {
        Map<String, Object> common = new HashMap<>();
        spec.content().properties().forEach(field -> common.put(field.getKey(), field.getValue()));
        common.remove("nodeName");
        List<JsonNode> volumes = new ArrayList<>();
        for (Field volume : spec.get("volumes").elements()) {
            if (volume.content().size() != 1 || !volume.content().has("name")) {
                volumes.add(volume.content());
            }
        }
        common.put("volumes", volumes);
        return common;
    }
}
