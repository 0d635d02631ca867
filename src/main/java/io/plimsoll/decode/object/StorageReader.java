package io.plimsoll.decode.object;

import static io.plimsoll.decode.object.Interner.shared;
import static io.plimsoll.decode.object.Interner.sharedIfRecent;
import static io.plimsoll.decode.object.SharedValues.word;
import static io.plimsoll.decode.object.SharedValues.words;

import io.plimsoll.decode.digest.SpecDigests;
import io.plimsoll.decode.document.Field;
import io.plimsoll.model.ObjectKey;
import io.plimsoll.model.Selector;
import io.plimsoll.model.cluster.Kind;
import io.plimsoll.model.pod.Constraints;
import io.plimsoll.model.storage.CsiNode;
import io.plimsoll.model.storage.PersistentVolume;
import io.plimsoll.model.storage.PersistentVolumeClaim;
import io.plimsoll.model.storage.StorageClass;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads PersistentVolumeClaims, PersistentVolumes, StorageClasses, and the volumes of a pod. */
final class StorageReader {
    static final String OLD_CLASS_ANNOTATION = "volume.beta.kubernetes.io/storage-class";
    static final String BOUND_ANNOTATION = "pv.kubernetes.io/bind-completed";
    static final String NODE_ANNOTATION = "volume.kubernetes.io/selected-node";
    static final List<String> DEFAULT_CLASS_ANNOTATIONS =
            List.of("storageclass.kubernetes.io/is-default-class", "storageclass.beta.kubernetes.io/is-default-class");
    static final List<String> CLOUD_DISKS = List.of(
            "awsElasticBlockStore", "gcePersistentDisk", "azureDisk", "cinder", "portworxVolume", "vsphereVolume");
    /** The scheduler does not put two pods that use the same such disk on one node. */
    static final List<String> EXCLUSIVE_DISKS = List.of("iscsi", "rbd");

    private StorageReader() {}

    static Constraints.Volumes podVolumes(List<Field> volumes) {
        List<String> claims = new ArrayList<>();
        List<PersistentVolumeClaim.Template> ephemeral = new ArrayList<>();
        boolean hasInTreeDisk = false;
        for (Field volume : volumes) {
            if (volume.has("persistentVolumeClaim")) {
                claims.add(volume.get("persistentVolumeClaim").get("claimName").text());
            } else if (volume.has("ephemeral")) {
                ephemeral.add(new PersistentVolumeClaim.Template(
                        word(volume.get("name")),
                        request(volume.get("ephemeral").get("volumeClaimTemplate"))));
            } else {
                hasInTreeDisk |= hasAny(volume, CLOUD_DISKS) || hasAny(volume, EXCLUSIVE_DISKS);
            }
        }
        return sharedIfRecent(new Constraints.Volumes(List.copyOf(claims), List.copyOf(ephemeral), hasInTreeDisk));
    }

    static PersistentVolumeClaim claim(ObjectKey key, Field object) {
        Field annotations = object.get("metadata").get("annotations");
        String volumeName = object.get("spec").get("volumeName").textOrNull();
        String phase = object.get("status").get("phase").textOr("");
        PersistentVolumeClaim.State state = PersistentVolumeClaim.State.PENDING;
        if (phase.equals("Lost")) {
            state = PersistentVolumeClaim.State.LOST;
        } else if (object.get("metadata").get("deletionTimestamp").isPresent()) {
            state = PersistentVolumeClaim.State.DELETING;
        } else if (volumeName != null
                && (phase.equals("Bound") || annotations.get(BOUND_ANNOTATION).isPresent())) {
            state = PersistentVolumeClaim.State.BOUND;
        }
        return new PersistentVolumeClaim(
                key,
                request(object),
                state,
                volumeName,
                annotations.get(NODE_ANNOTATION).textOrNull());
    }

    /** The object is a PersistentVolumeClaim, or a template for one. */
    static PersistentVolumeClaim.Request request(Field object) {
        Field spec = object.get("spec");
        return shared(new PersistentVolumeClaim.Request(
                className(object),
                Set.copyOf(words(spec.get("accessModes"))),
                SharedValues.resources(spec.get("resources").get("requests"))
                        .get("storage")
                        .units(),
                spec.get("volumeMode").textOr("Filesystem"),
                ConstraintsReader.labelSelector(spec.get("selector"))));
    }

    static PersistentVolume volume(String name, Field object) {
        Field spec = object.get("spec");
        Field claim = spec.get("claimRef");
        PersistentVolume.Offer offer = new PersistentVolume.Offer(
                Objects.requireNonNullElse(className(object), ""),
                Set.copyOf(words(spec.get("accessModes"))),
                SharedValues.resources(spec.get("capacity")).get("storage").units(),
                spec.get("volumeMode").textOr("Filesystem"));
        // A PersistentVolume in a manifest has no phase yet, and becomes Available at once.
        boolean available = !claim.isPresent()
                && !object.get("metadata").get("deletionTimestamp").isPresent()
                && object.get("status").get("phase").textOr("Available").equals("Available");
        return new PersistentVolume(
                name,
                SharedValues.labels(object.get("metadata").get("labels")),
                shared(offer),
                spec.get("nodeAffinity")
                        .get("required")
                        .ifPresent(required -> shared(ConstraintsReader.nodeTerms(required))),
                claim.isPresent()
                        ? new ObjectKey(
                                word(claim.get("namespace")), claim.get("name").textOr(""))
                        : null,
                available,
                new PersistentVolume.Source(
                        word(spec.get("csi").get("driver")),
                        spec.get("csi").get("volumeHandle").textOr(""),
                        hasAny(spec, CLOUD_DISKS)));
    }

    static StorageClass storageClass(String name, Field object) {
        Field annotations = object.get("metadata").get("annotations");
        boolean isDefault = DEFAULT_CLASS_ANNOTATIONS.stream()
                .anyMatch(annotation -> annotations.get(annotation).textOr("").equals("true"));
        return new StorageClass(
                name,
                word(object.get("provisioner")),
                object.get("volumeBindingMode").textOr("").equals("WaitForFirstConsumer"),
                object.get("allowedTopologies").each(StorageReader::topology),
                isDefault,
                object.get("allowVolumeExpansion").content().asBoolean(false),
                object.get("metadata").get("creationTimestamp").timeOrNull(),
                SpecDigests.ofStored(Kind.StorageClass.name(), object));
    }

    static CsiNode csiNode(Field spec) {
        Map<String, Integer> limits = new HashMap<>();
        for (Field driver : spec.get("drivers").elements()) {
            Field count = driver.get("allocatable").get("count");
            if (count.isPresent()) {
                limits.put(word(driver.get("name")), count.integerOr(0));
            }
        }
        return shared(new CsiNode(
                Set.copyOf(spec.get("drivers").each(driver -> word(driver.get("name")))), Map.copyOf(limits)));
    }

    private static Selector topology(Field term) {
        return new Selector(term.get("matchLabelExpressions")
                .each(expression -> new Selector.Requirement(
                        word(expression.get("key")),
                        Selector.Operator.In,
                        Set.copyOf(words(expression.get("values"))))));
    }

    private static @Nullable String className(Field object) {
        Field annotation = object.get("metadata").get("annotations").get(OLD_CLASS_ANNOTATION);
        return (annotation.isPresent() ? annotation : object.get("spec").get("storageClassName"))
                .ifPresent(SharedValues::word);
    }

    static boolean hasAny(Field source, List<String> types) {
        for (String type : types) {
            if (source.has(type)) {
                return true;
            }
        }
        return false;
    }
}
