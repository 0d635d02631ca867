package io.plimsoll.decode.object;

import io.plimsoll.decode.document.Documents;
import io.plimsoll.decode.document.Field;
import io.plimsoll.decode.document.InputLimits;
import io.plimsoll.decode.document.InputTooLargeException;
import io.plimsoll.decode.document.InvalidInputException;
import io.plimsoll.decode.document.ReadingBudget;
import io.plimsoll.decode.schema.Lookup;
import io.plimsoll.decode.schema.ServedKinds;
import io.plimsoll.model.ObjectKey;
import io.plimsoll.model.RefusedException;
import io.plimsoll.model.cluster.Kind;
import io.plimsoll.model.cluster.Namespace;
import io.plimsoll.model.cluster.Update;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.workload.Manifest;
import io.plimsoll.model.workload.Manifests;
import io.plimsoll.model.workload.Manifests.Skipped;
import io.plimsoll.model.workload.PodDisruptionBudget;
import io.plimsoll.model.workload.Workload;
import io.plimsoll.model.workload.WorkloadKind;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads what {@code helm template}, {@code kustomize build} or {@code kubectl get} prints. */
public final class ManifestStream {
    /** The kinds that take effect as soon as they are applied. A PodDisruptionBudget needs its controller first. */
    private static final Set<Kind> APPLIED_KINDS = EnumSet.of(
            Kind.Namespace,
            Kind.PriorityClass,
            Kind.RuntimeClass,
            Kind.LimitRange,
            Kind.ResourceQuota,
            Kind.PersistentVolumeClaim,
            Kind.PersistentVolume,
            Kind.StorageClass,
            Kind.Service,
            Kind.ServiceAccount,
            Kind.DeviceClass,
            Kind.ResourceSlice,
            Kind.ResourceClaim,
            Kind.ResourceClaimTemplate,
            Kind.HorizontalPodAutoscaler);

    private static final Pattern BUILT_IN_GROUP = Pattern.compile("[^.]*|.*\\.k8s\\.io");

    /**
     * How to read the manifests.
     *
     * @param namespace for the manifests that do not set one
     * @param lastResortNamespace used if neither a manifest, nor {@code namespace}, nor Helm's output names one
     * @param keepsJson each manifest keeps its whole object, for a dry run on the API server
     */
    public record Options(
            Optional<Field> namespace, String lastResortNamespace, ServedKinds servedKinds, boolean keepsJson) {}

    private record Identity(String kind, ObjectKey key) {}

    private record Entry(Workload workload, @Nullable Identity controller) {}

    private final Options options;
    private final Optional<String> namespace;
    private final ManifestValidation validation = new ManifestValidation();
    private final ManifestWarnings warnings = new ManifestWarnings();
    private final List<Manifest> all = new ArrayList<>();
    private final Map<Identity, Entry> entries = new LinkedHashMap<>();
    private final List<Manifest> otherWorkloads = new ArrayList<>();
    private final List<PodDisruptionBudget> budgets = new ArrayList<>();
    private final List<Update> controllers = new ArrayList<>();
    private final List<Skipped> skipped = new ArrayList<>();

    private long jsonLength;

    private ManifestStream(Options options) {
        this.options = options;
        namespace = options.namespace().map(ManifestStream::namespace);
    }

    /** The manifests may have no workload, but must not be empty. */
    public static Manifests read(byte[] bytes, Options options) {
        return read(bytes, options, ReadingBudget.UNLIMITED);
    }

    public static Manifests read(byte[] bytes, Options options, ReadingBudget budget) {
        ManifestStream stream = new ManifestStream(options);
        if (Documents.forEachObjectIn(bytes, budget, stream::add, stream.validation::manifestInNotes) == 0) {
            throw new InvalidInputException("The input is empty. It must hold Kubernetes manifests.");
        }
        return stream.manifests();
    }

    public static String namespace(Field parameter) {
        if (!NameSyntax.isNamespace(parameter.text())) {
            throw parameter.invalid("must be a valid namespace name, not " + parameter.describe());
        }
        return parameter.text();
    }

    private Manifests manifests() {
        List<Workload> workloads = new ArrayList<>();
        entries.forEach((identity, entry) -> {
            if (entry.controller() != null && entries.containsKey(entry.controller())) {
                skipped.add(new Skipped(
                        identity.kind(),
                        identity.key().name(),
                        "Its controller is among the manifests, and is placed instead."));
            } else {
                workloads.add(entry.workload());
            }
        });
        return new Manifests(
                List.copyOf(all),
                List.copyOf(workloads),
                List.copyOf(budgets),
                List.copyOf(controllers),
                List.copyOf(otherWorkloads),
                List.copyOf(skipped),
                validation.refusals(),
                warnings.unchecked(),
                validation.notChecked(),
                warnings.warnings());
    }

    private void add(Field object) {
        Optional<String> notDeployed = DeliveryReader.whyNotDeployed(object);
        if (notDeployed.isPresent()) {
            skip(object, notDeployed.get());
            warnings.checkSkippedHook(object, lookUp(object));
            return;
        }
        Lookup lookup = lookUp(object);
        String defaultNamespace = namespace
                .or(() -> Optional.ofNullable(object.releaseNamespace()))
                .orElse(options.lastResortNamespace());
        Manifest manifest = ManifestReader.read(object, lookup, defaultNamespace, all.size() + 1);
        if (options.keepsJson() && !(lookup instanceof Lookup.NotServed)) {
            manifest = manifest.withJson(json(object));
        }
        Optional<WorkloadKind> workload = WorkloadReader.kindOf(object);
        Optional<Kind> applied = ModelReader.kindOf(object).filter(APPLIED_KINDS::contains);
        if (workload.isPresent()) {
            addWorkload(workload.get(), manifest, object.withoutNulls());
        } else if (applied.isPresent()) {
            manifest = manifest.withUpdate(update(applied.get(), manifest, object.withoutNulls()));
            skip(object, Skipped.USED_FOR_OTHERS);
        } else if (manifest.is(Kind.PodDisruptionBudget)) {
            budgets.add(CatalogReader.disruptionBudget(
                    ModelReader.keyOf(Kind.PodDisruptionBudget, object, defaultNamespace), object.withoutNulls()));
            skip(object, Skipped.DISRUPTION_BUDGET);
        } else {
            addOther(manifest, object);
        }
        validation.check(object, lookup);
        validation.checkName(object, manifest.delivery());
        warnings.check(object, manifest, namespace);
        all.add(manifest);
    }

    private Lookup lookUp(Field object) {
        return options.servedKinds()
                .find(ManifestReader.apiVersionOf(object), object.get("kind").text());
    }

    private String json(Field object) {
        String json = object.asKubectlReadsIt().toString();
        jsonLength += json.length();
        if (jsonLength > InputLimits.BODY_BYTES) {
            throw new InputTooLargeException("with their aliases expanded, the manifests are larger than "
                    + (InputLimits.BODY_BYTES >> 20) + " MiB, which is the limit for a dry run");
        }
        return json;
    }

    private static Update update(Kind kind, Manifest manifest, Field object) {
        if (kind == Kind.ServiceAccount) {
            return ModelReader.of(kind, manifest.key(), object);
        }
        ObjectKey key = ModelReader.keyOf(kind, object, manifest.key().namespace());
        CatalogValidation.check(kind, key.name(), object);
        if (kind != Kind.Namespace) {
            return ModelReader.of(kind, key, object);
        }
        Namespace applied = NamespaceReader.read(object);
        return new Update(
                kind,
                key,
                (cluster, now) -> cluster.withNamespace(
                        key.name(), cluster.namespace(key.name()).withApplied(applied)));
    }

    /** The last manifest of a name wins, as with kubectl apply. */
    private void addWorkload(WorkloadKind kind, Manifest manifest, Field object) {
        Entry entry;
        try {
            Pod.Owner owner = PodReader.controller(object.get("metadata"));
            entry = new Entry(
                    WorkloadReader.read(kind, object, manifest),
                    owner == null
                            ? null
                            : new Identity(
                                    owner.kind(), new ObjectKey(manifest.key().namespace(), owner.name())));
        } catch (InvalidInputException | RefusedException invalid) {
            if (kind.refusalIsAnError()) {
                throw invalid;
            }
            validation.refuse(object, invalid);
            otherWorkloads.add(manifest);
            skip(object, "It is invalid, so its pods are not placed.");
            return;
        }
        if (entries.put(new Identity(kind.name(), manifest.key()), entry) != null) {
            skip(object, "A later manifest of the same name replaces it.");
        }
        if (kind == WorkloadKind.StatefulSet || kind == WorkloadKind.Job) {
            asStored(Kind.valueOf(kind.name()), manifest, object).ifPresent(controllers::add);
        }
    }

    /** Empty if a field that no placement reads is malformed. The check against the schema reports that. */
    private static Optional<Update> asStored(Kind kind, Manifest manifest, Field object) {
        try {
            return Optional.of(ModelReader.of(kind, manifest.key(), object));
        } catch (InvalidInputException | RefusedException malformed) {
            return Optional.empty();
        }
    }

    private void addOther(Manifest manifest, Field object) {
        if (isMisspeltWorkload(object)) {
            throw object.get("kind")
                    .refused("is " + object.get("kind").describe() + ", which is not a kind in "
                            + object.get("apiVersion").text());
        }
        if (OtherWorkloads.makesPods(object)) {
            otherWorkloads.add(manifest);
            skip(object, "It makes pods, but Plimsoll cannot place the pods of this kind.");
        } else {
            skip(
                    object,
                    BUILT_IN_GROUP.matcher(Kind.groupOf(manifest.apiVersion())).matches()
                            ? Skipped.BUILT_IN
                            : Skipped.CUSTOM_RESOURCE);
        }
    }

    /** A misspelt kind is refused, because skipping it could make incomplete manifests pass. */
    private static boolean isMisspeltWorkload(Field object) {
        return List.of("apps/v1", "batch/v1").contains(object.get("apiVersion").textOr(""))
                && !object.get("kind").text().equals("ControllerRevision");
    }

    private void skip(Field object, String reason) {
        skipped.add(new Skipped(
                object.get("kind").text(), object.get("metadata").get("name").textOr(""), reason));
    }
}
