package io.plimsoll.model.workload;

import io.plimsoll.model.packed.Packed;
import io.plimsoll.model.packed.Packer;
import java.util.List;
import java.util.Map;

/**
 * What the cache keeps of a live object, to tell what {@code kubectl apply} would change. It holds digests and no
 * values. Those of the pod template are bare {@link Digest#bits()} to save memory, and zero if there is none.
 *
 * @param template of the pod template, without the values that equal their defaults
 * @param templateWithoutAdditions the same without the labels and annotations that Kubernetes' own tools add
 * @param lastAppliedTemplate of the last-applied template as it was written, if the live one still contains all of it
 */
public record StoredSpec(
        long template, long templateWithoutAdditions, long lastAppliedTemplate, ImmutableValues immutableValues) {
    public static final StoredSpec UNKNOWN = new StoredSpec(0, 0, 0, ImmutableValues.NONE);

    private static final Packer<StoredSpec> PACKER = new Packer<>(StoredSpec.class);

    public Packed<StoredSpec> packed() {
        return PACKER.pack(this);
    }

    /** Whether applying the manifest leaves the pod template as it is, so that no pod is replaced. False if unknown. */
    public boolean keepsPodTemplate(AppliedSpec manifest) {
        long applied = manifest.template().bits();
        return manifest.template().isSet()
                && (applied == template
                        || (applied == templateWithoutAdditions && !manifest.clearsMetadata())
                        || manifest.templateAsWritten().bits() == lastAppliedTemplate);
    }

    /** The paths of the fields for which the API server would refuse the manifest. Empty if unknown. */
    public List<String> immutableFieldsChangedBy(AppliedSpec manifest) {
        return manifest.immutableFields().entrySet().stream()
                .filter(field -> immutableValues.isChangedBy(field.getKey(), field.getValue()))
                .map(Map.Entry::getKey)
                .sorted()
                .map(ImmutableField::path)
                .distinct()
                .toList();
    }
}
