package io.plimsoll.decode.digest;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.plimsoll.decode.document.Field;
import io.plimsoll.decode.document.JsonCursor;
import io.plimsoll.model.workload.AppliedSpec;
import io.plimsoll.model.workload.Digest;
import io.plimsoll.model.workload.StoredSpec;
import io.plimsoll.model.workload.ValueDigest;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;

/** Digests live objects and manifests alike. It validates nothing, and takes values of any type. */
public final class SpecDigests {
    private static final String LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration";

    private SpecDigests() {}

    /** The kind is an argument because the items of a list from the API server have none. */
    public static StoredSpec ofStored(String kind, Field object) {
        return SavedDigests.restoredIn(object)
                .orElseGet(() -> computed(kind, object).packed());
    }

    static StoredDigests computed(String kind, Field object) {
        if (!isDigested(kind)) {
            return StoredDigests.UNKNOWN;
        }
        JsonNode live = object.typedContent();
        if (!PodTemplates.areIn(kind)) {
            return new StoredDigests(0, 0, 0, new ImmutableDigests().ofStored(kind, live, lastApplied(live)));
        }
        PodTemplates templates = new PodTemplates(kind);
        JsonNode template = templates.templateOf(live);
        if (template.isMissingNode()) {
            return StoredDigests.UNKNOWN;
        }
        JsonNode lastApplied = lastApplied(live);
        JsonNode appliedTemplate = templates.templateOf(lastApplied);
        List<ValueDigest> values = templates.valuesOf(template);
        List<ValueDigest> applied = templates.valuesOf(appliedTemplate);
        return new StoredDigests(
                ValueDigester.asStored(values).bits(),
                templates.withoutAdditions(template, appliedTemplate).bits(),
                (!applied.isEmpty() && PodTemplates.contains(values, applied)
                                ? ValueDigester.asWritten(applied)
                                : Digest.UNSET)
                        .bits(),
                new ImmutableDigests().ofStored(kind, live, lastApplied));
    }

    public static AppliedSpec ofManifest(String kind, Field object) {
        if (!isDigested(kind)) {
            return AppliedSpec.NONE;
        }
        JsonNode manifest = object.asKubectlReadsIt();
        PodTemplates templates = new PodTemplates(kind);
        JsonNode template = PodTemplates.areIn(kind) ? templates.templateOf(manifest) : MissingNode.getInstance();
        List<ValueDigest> values = templates.valuesOf(template);
        return new AppliedSpec(
                ValueDigester.asStored(values),
                ValueDigester.asWritten(values),
                PodTemplates.clearsMetadata(template),
                new ImmutableDigests().ofManifest(kind, manifest));
    }

    private static boolean isDigested(String kind) {
        return PodTemplates.areIn(kind) || !ImmutableFields.of(kind).isEmpty();
    }

    private static JsonNode lastApplied(JsonNode live) {
        JsonNode annotation = live.path("metadata").path("annotations").path(LAST_APPLIED);
        if (!annotation.isTextual()) {
            return MissingNode.getInstance();
        }
        try {
            JsonCursor json = new JsonCursor(
                    new ByteArrayInputStream(annotation.textValue().getBytes(UTF_8)));
            return json.nextDocument() ? json.value() : MissingNode.getInstance();
        } catch (IOException notJson) {
            return MissingNode.getInstance();
        }
    }
}
