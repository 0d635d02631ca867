package io.plimsoll.engine.workloads;

import io.plimsoll.engine.admission.ImmutableFieldAdvice;
import io.plimsoll.engine.admission.ImmutableFields;
import io.plimsoll.engine.admission.NodePortAllocator;
import io.plimsoll.engine.admission.ObjectCountQuotas;
import io.plimsoll.model.Location;
import io.plimsoll.model.Note;
import io.plimsoll.model.cluster.Cluster;
import io.plimsoll.model.cluster.Kind;
import io.plimsoll.model.workload.AppliedSpec;
import io.plimsoll.model.workload.Manifest;
import io.plimsoll.model.workload.Service;
import io.plimsoll.model.workload.Workload;
import io.plimsoll.model.workload.WorkloadKind;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Goes through the manifests as {@code kubectl apply} does, and finds what the cluster's state makes it refuse. */
final class ApplyCheck {
    private final Placer placer;
    private final Cluster cluster;
    private final Release release;
    private final PlacementState applied;
    private final ObjectCountQuotas quotas;
    private final List<Note> refusals;

    private final List<Note> unchecked;
    private final Set<Note> notChecked;

    /** The namespaces that the manifests so far create, or that have been looked up. */
    private final Set<String> namespacesSeen = new HashSet<>();

    /** Setting it up visits every Service, so that waits until the manifests have one. */
    private @Nullable NodePortAllocator nodePorts;

    private ApplyCheck(Placer placer, Release release) {
        this.placer = placer;
        this.release = release;
        cluster = placer.cluster();
        applied = PlacementState.of(placer, release.objects(), false);
        quotas = new ObjectCountQuotas(cluster, applied.scheduling().cluster(), applied.scheduling()::knows);

        unchecked = new ArrayList<>(release.manifests().unchecked());
        refusals = new ArrayList<>(release.manifests().refusals());
        notChecked = new LinkedHashSet<>(release.manifests().notChecked());
    }

    static ApplyResult of(Placer placer, Release release) {
        return new ApplyCheck(placer, release).run();
    }

    private ApplyResult run() {
        Set<String> done = new HashSet<>();
        for (Manifest manifest : release.objects()) {
            placer.limits().check();
            if (manifest.is(Kind.Namespace)) {
                namespacesSeen.add(manifest.key().name());
            }
            checkImmutableFields(manifest);
            manifest.service().ifPresent(service -> checkNodePorts(manifest, service));
            if (done.add(manifest.toString())) {
                checkNamespace(manifest);
                quotas.add(manifest).ifPresent(excess -> report(manifest, "cannot be created", excess));
                manifest.claim()
                        .flatMap(claim -> applied.claims().refusalOf(claim.key()))
                        .ifPresent(refusal -> refusals.add(new Note(refusal + ".", manifest.location())));
            }
        }
        refusals.addAll(DeviceApplyCheck.refusals(placer, release.objects()));
        release.workloads().forEach(this::checkWorkload);
        notChecked.addAll(new PodDependencies(release, applied.admission()).notChecked());
        return new ApplyResult(
                List.copyOf(refusals),
                List.copyOf(unchecked),
                List.copyOf(notChecked),
                release.manifests().warnings());
    }

    private void checkNamespace(Manifest manifest) {
        String name = manifest.key().namespace();
        if (name.isEmpty()) {
            return;
        }
        if (cluster.namespace(name).terminating()) {
            refusals.add(
                    manifest.places().note("cannot be deployed, because the namespace " + name + " is being deleted"));
        } else if (namespacesSeen.add(name) && isMissing(name)) {
            reportMissing(manifest, name);
        }
    }

    /** The namespace {@code default} cannot be deleted, so only a partial snapshot lacks it. */
    private boolean isMissing(String namespace) {
        return applied.scheduling().knows(Kind.Namespace)
                && !namespace.equals("default")
                && !cluster.namespaces().containsKey(namespace)
                && cluster.pods().in(namespace).findAny().isEmpty();
    }

    private void reportMissing(Manifest manifest, String namespace) {
        boolean comesLater = applied.scheduling().cluster().namespaces().containsKey(namespace);
        if (!manifest.delivery().byHelm()) {
            refusals.add(manifest.places()
                    .note("cannot be created, because the namespace " + namespace
                            + (comesLater
                                    ? " comes later in the manifests. Move the Namespace to their start"
                                    : " does not exist. Create it first, or add a Namespace to the manifests")));
        } else if (!comesLater) {
            notChecked.add(Note.of("The namespace " + namespace
                    + " does not exist. Helm is assumed to create it, with --create-namespace."));
        }
    }

    private void checkImmutableFields(Manifest manifest) {
        if (manifest.delivery().alwaysCreated()) {
            return;
        }
        ImmutableFields.changedBy(manifest, cluster).forEach(path -> refuseChange(manifest, path));
        manifest.watchedKind()
                .filter(kind ->
                        !applied.scheduling().knows(kind) && !manifest.spec().equals(AppliedSpec.NONE))
                .ifPresent(kind -> notChecked.add(Note.of("The cluster's " + kind
                        + " objects are unknown, so the manifests of that kind were not compared with them.")));
    }

    private void refuseChange(Manifest manifest, String path) {
        refusals.add(manifest.places().note(path, ImmutableFieldAdvice.of(manifest, path, cluster.catalog())));
    }

    private void checkNodePorts(Manifest manifest, Service service) {
        if (nodePorts == null) {
            nodePorts = new NodePortAllocator(cluster.catalog());
        }
        Location location = manifest.places().of("spec.ports").location();
        nodePorts
                .allocate(manifest.key(), service)
                .forEach((port, holder) -> refusals.add(manifest.places()
                        .note(
                                "spec.ports",
                                "asks for the node port %d, which the Service %s has. Choose another, or leave nodePort out"
                                        .formatted(port, holder))));
        boolean knowsServices = applied.scheduling().knows(Kind.Service);
        if (!knowsServices && !service.nodePortNumbers().isEmpty()) {
            notChecked.add(new Note(
                    "The cluster's Services are unknown, so the node ports of the " + manifest
                            + " are assumed to be free.",
                    location));
        }
        for (int port : nodePorts.outsideKnownRange(service)) {
            String problem =
                    "%s asks for the node port %d, which is refused unless the cluster has a wider range than the default, 30000-32767."
                            .formatted(manifest, port);
            if (knowsServices) {
                unchecked.add(new Note("nodePortRange: the " + problem, location));
            } else {
                notChecked.add(new Note("The " + problem, location));
            }
        }
    }

    private void checkWorkload(Workload workload) {
        Manifest manifest = workload.manifest();
        String namespace = workload.key().namespace();
        if (workload.kind() == WorkloadKind.Pod && !manifest.delivery().alwaysCreated()) {
            Stream.ofNullable(cluster.pods().get(workload.key()))
                    .flatMap(live -> ImmutableFields.changedBy(workload.template(), live).stream())
                    .forEach(path -> refuseChange(manifest, path));
        }
        if (workload.kind().ownsReplicaSets()
                && ExistingPods.liveOf(workload, cluster)
                        .filter(live -> live.spec().keepsPodTemplate(manifest.spec()))
                        .isEmpty()) {
            quotas.addChild(namespace, Kind.ReplicaSet)
                    .ifPresent(excess ->
                            report(manifest, "cannot roll out, because its new ReplicaSet cannot be created", excess));
        }
        if (workload.kind() == WorkloadKind.CronJob && !workload.suspended()) {
            quotas.addChild(namespace, Kind.Job)
                    .ifPresent(excess -> report(manifest, "cannot run, because its Job cannot be created", excess));
        }
    }

    private void report(Manifest manifest, String consequence, ObjectCountQuotas.Excess excess) {
        if (excess.certain()) {
            refusals.add(manifest.places()
                    .note(consequence + ": " + excess.message() + ". Raise the quota, or delete what is not needed"));
        } else {
            unchecked.add(new Note(
                    "ResourceQuota: Plimsoll cannot see whether the %s exists. If it does not, it %s: %s."
                            .formatted(manifest, consequence, excess.message()),
                    manifest.location()));
        }
    }
}
