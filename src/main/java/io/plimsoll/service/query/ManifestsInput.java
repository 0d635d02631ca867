package io.plimsoll.service.query;

import io.plimsoll.decode.document.Field;
import io.plimsoll.decode.document.InvalidInputException;
import io.plimsoll.decode.object.ManifestStream;
import io.plimsoll.decode.schema.ServedKinds;
import io.plimsoll.model.workload.Manifests;
import io.plimsoll.model.workload.WorkloadKind;
import io.plimsoll.service.kube.ApiDiscovery;
import io.plimsoll.service.settings.Origin;
import jakarta.inject.Singleton;
import java.util.Optional;

/** Reads a request's manifests, and checks them against the kinds and schemas that the cluster serves. */
@Singleton
public final class ManifestsInput {
    private static final String NO_WORKLOAD = "No " + WorkloadKind.listed() + " was found. Helm tests are skipped.";

    private final Origin origin;
    private final ApiDiscovery discovery;
    private final DefaultNamespace defaultNamespace;
    private final RequestBudgets budgets;

    ManifestsInput(Origin origin, ApiDiscovery discovery, DefaultNamespace defaultNamespace, RequestBudgets budgets) {
        this.budgets = budgets;
        this.origin = origin;
        this.discovery = discovery;
        this.defaultNamespace = defaultNamespace;
    }

    public Manifests forPlacement(byte[] bytes, Optional<Field> namespace) {
        Manifests manifests = read(bytes, namespace, false);
        if (manifests.workloads().isEmpty()) {
            throw new InvalidInputException(NO_WORKLOAD);
        }
        return manifests;
    }

    /** By default a stream without a workload is an error, because a template that rendered too little must not pass. */
    public Manifests forGate(byte[] bytes, Optional<Field> namespace, boolean allowNoWorkload, boolean forDryRun) {
        Manifests manifests = read(bytes, namespace, forDryRun);
        if (!allowNoWorkload
                && manifests.workloads().isEmpty()
                && manifests.otherWorkloads().isEmpty()) {
            throw new InvalidInputException(
                    NO_WORKLOAD + " If the manifests are meant to have none, pass allowNoWorkload=true.");
        }
        return manifests;
    }

    /** They need no workload, because a PodDisruptionBudget or a quota alone changes how a drain goes. */
    public Manifests forSimulation(byte[] bytes, Optional<Field> namespace) {
        return read(bytes, namespace, false);
    }

    /** An audit reports no refusals, so it asks the cluster nothing. */
    public Manifests forAudit(byte[] bytes, Optional<Field> namespace) {
        return ManifestStream.read(
                bytes,
                new ManifestStream.Options(
                        namespace, defaultNamespace.name(), ServedKinds.withoutCluster("this is an audit"), false),
                budgets.forReading());
    }

    private Manifests read(byte[] bytes, Optional<Field> namespace, boolean keepsJson) {
        ServedKinds servedKinds = switch (origin.source()) {
            case cluster -> discovery.forOneRequest();
            case snapshot -> ServedKinds.withoutCluster("a snapshot has no OpenAPI document");
            case sample -> ServedKinds.withoutCluster("the sample has no OpenAPI document");
        };
        return ManifestStream.read(
                bytes,
                new ManifestStream.Options(namespace, defaultNamespace.name(), servedKinds, keepsJson),
                budgets.forReading());
    }
}
