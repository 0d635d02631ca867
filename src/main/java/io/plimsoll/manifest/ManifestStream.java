package io.plimsoll.manifest;

import io.plimsoll.model.Kind;
import io.plimsoll.model.Manifests;
import io.plimsoll.model.Manifests.Skipped;
import io.plimsoll.model.ObjectKey;
import io.plimsoll.model.Update;
import io.plimsoll.model.Workload;
import io.plimsoll.model.WorkloadKind;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Reads what {@code helm template} or {@code kustomize build} prints. */
public final class ManifestStream {
    /** A budget is not among them, since only its controller can say what it allows. */
    private static final Set<Kind> COUNTED = EnumSet.of(
            Kind.Namespace,
            Kind.PriorityClass,
            Kind.RuntimeClass,
            Kind.LimitRange,
            Kind.ResourceQuota,
            Kind.PersistentVolumeClaim,
            Kind.PersistentVolume,
            Kind.StorageClass,
            Kind.Service,
            Kind.HorizontalPodAutoscaler);

    private static final Set<String> HELM_TESTS = Set.of("test", "test-success", "test-failure");

    private record Identity(WorkloadKind type, ObjectKey key) {}

    private final String namespace;
    private final Map<Identity, Workload> workloads = new LinkedHashMap<>();
    private final List<Update> objects = new ArrayList<>();
    private final List<Skipped> skipped = new ArrayList<>();

    private ManifestStream(String namespace) {
        this.namespace = namespace;
    }

    /** The namespace is for the manifests that name none. */
    public static Manifests read(byte[] bytes, Optional<Field> namespace) {
        ManifestStream stream =
                new ManifestStream(namespace.map(ManifestStream::namespace).orElse(Projection.DEFAULT_NAMESPACE));
        try {
            if (Documents.forEachObject(() -> new ByteArrayInputStream(bytes), stream::add) == 0) {
                throw new InvalidInputException("the body is empty: it must hold manifests");
            }
        } catch (IOException impossibleInMemory) {
            throw new UncheckedIOException(impossibleInMemory);
        }
        if (stream.workloads.isEmpty()) {
            throw new InvalidInputException("the body holds no workload, which is one of "
                    + Arrays.toString(WorkloadKind.values()) + " and no Helm test");
        }
        return new Manifests(
                List.copyOf(stream.workloads.values()), List.copyOf(stream.objects), List.copyOf(stream.skipped));
    }

    private static String namespace(Field parameter) {
        if (!Names.isNamespace(parameter.text())) {
            throw parameter.invalid("must be a namespace's name, not " + parameter.describe());
        }
        return parameter.text();
    }

    private void add(Field object) {
        Optional<WorkloadKind> type = WorkloadReader.typeOf(object);
        Optional<Kind> counted = Projection.kindOf(object).filter(COUNTED::contains);
        if (isHelmTest(object)) {
            skip(object, "It is a Helm test.");
        } else if (type.isPresent()) {
            Workload workload = WorkloadReader.read(type.get(), object, namespace);
            // A generated name is new each time. Otherwise the last one stands, as it does after kubectl apply.
            ObjectKey key = workload.key();
            if (object.get("metadata").get("name").textOrNull() == null) {
                key = new ObjectKey(key.namespace(), key.name() + "#" + (workloads.size() + 1));
            }
            if (workloads.put(new Identity(type.get(), key), workload.named(key)) != null) {
                skip(object, "A later manifest of the same name replaces it.");
            }
        } else if (counted.isPresent()) {
            objects.add(Projection.of(counted.get(), Projection.keyOf(counted.get(), object, namespace), object));
            skip(object, "It is no workload, but the workloads are placed with it.");
        } else {
            skip(object, "It is no workload that Plimsoll knows.");
        }
    }

    private static boolean isHelmTest(Field object) {
        String hooks =
                object.get("metadata").get("annotations").get("helm.sh/hook").textOr("");
        return Stream.of(hooks.split(",", -1)).map(String::strip).allMatch(HELM_TESTS::contains);
    }

    private void skip(Field object, String reason) {
        Field name = object.get("metadata").get("name");
        skipped.add(new Skipped(object.get("kind").text(), name.isPresent() ? name.text() : "", reason));
    }
}
