package io.plimsoll.engine.workloads;

import io.plimsoll.engine.admission.PodRefusal;
import io.plimsoll.engine.admission.VersionedFields;
import io.plimsoll.engine.devices.PodClaims;
import io.plimsoll.engine.kubelet.topology.NumaAdmission;
import io.plimsoll.engine.scheduler.SchedulerProfiles;
import io.plimsoll.engine.scheduler.state.SchedulingState;
import io.plimsoll.model.ObjectKey;
import io.plimsoll.model.Plural;
import io.plimsoll.model.cluster.Catalog;
import io.plimsoll.model.cluster.Kind;
import io.plimsoll.model.cluster.Platform;
import io.plimsoll.model.pod.Constraints;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.policy.ResourceQuota;
import io.plimsoll.model.storage.CsiDriver;
import io.plimsoll.model.storage.PersistentVolume;
import io.plimsoll.model.storage.PersistentVolumeClaim;
import io.plimsoll.model.storage.StorageClass;
import io.plimsoll.model.workload.Job;
import io.plimsoll.model.workload.Workload;
import io.plimsoll.model.workload.WorkloadKind;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/**
 * Collects the constraints that a placement depends on but that were not evaluated, and warnings about the placement.
 */
public final class UncheckedConstraints {
    private final SchedulingState state;
    private final Set<String> unchecked = new TreeSet<>();
    private final Set<String> warnings = new TreeSet<>();

    public UncheckedConstraints(SchedulingState state) {
        this.state = state;
    }

    public List<String> unchecked() {
        return List.copyOf(unchecked);
    }

    List<String> warnings() {
        return List.copyOf(warnings);
    }

    public UncheckedConstraints ofSpec(Pod pod, SchedulerProfiles profiles) {
        Constraints constraints = pod.constraints();
        ofDevices(pod);
        uncheckedIf(
                constraints.uses(Constraints.Use.SCHEDULING_GROUP),
                "podSpec: schedulingGroup is not evaluated, so each pod is placed alone and not as part of a gang");
        uncheckedIf(
                !profiles.serves(pod) && pod.nodeName() == null,
                "schedulerName: " + constraints.schedulerName()
                        + " is not evaluated, so the default scheduler profile is used instead");
        profiles.of(pod).unmodelled().forEach(part -> unchecked.add("scheduler configuration: not evaluated: " + part));
        uncheckedIf(
                constraints.volumes().hasInTreeDisk(),
                "volumes: an in-tree disk that is declared in the pod's spec is not evaluated");
        uncheckedIf(
                !state.knows(Kind.Namespace)
                        && constraints
                                .podTerms()
                                .anyMatch(term -> term.namespaceSelector() != null
                                        && !term.namespaceSelector().isEmpty()),
                "namespaceSelector: the labels of namespaces are unknown");
        warnIf(
                pod.nodeName() != null,
                "The pod sets nodeName and bypasses the scheduler, so only the kubelet's checks are applied.");
        return ofClaims(pod);
    }

    /** Part of this is known only once the pod's placement was tried. */
    private void ofDevices(Pod pod) {
        if (!PodClaims.mayNeedDevices(pod)) {
            return;
        }
        PodClaims claims = PodClaims.of(pod, state.clusterExceptPods(), state::knows);
        if (!claims.unknownKinds().isEmpty()) {
            unchecked.add("resourceClaims: the cluster's "
                    + Plural.listed(
                            claims.unknownKinds().stream().map(Kind::name).toList())
                    + " objects are unknown, so the pod's devices are not checked");
        }
        claims.all()
                .flatMap(claim -> state.allocator().uncheckedOf(claim).stream())
                .forEach(what -> unchecked.add("resourceClaims: " + what));
        Platform platform = state.clusterExceptPods().platform();
        uncheckedIf(
                platform.has(Platform.Feature.DRAScoresAlternatives)
                        && pod.nodeName() == null
                        && state.clusterExceptPods().nodes().size() > 1
                        && claims.all().anyMatch(claim -> claim.devices().hasLaterAlternative()),
                "resourceClaims: the scheduler's preference for nodes that meet an earlier firstAvailable alternative is not evaluated, so it may choose another of the feasible nodes");
        uncheckedIf(
                platform.has(Platform.Feature.DRADeviceTaintRules)
                        && claims.all().findAny().isPresent(),
                "resourceClaims: DeviceTaintRules are not read, so it is assumed that none keeps the pod from a device");
        warnIf(
                platform.has(Platform.Feature.DRAAllFallsBackToFirstAlternative)
                        && claims.all().anyMatch(claim -> claim.devices().hasLaterAlternativeForAll()),
                "A claim has allocationMode All in a later firstAvailable alternative. Before Kubernetes 1.36 the scheduler mishandles that, and may give the pod too few devices or none. This answer does the same.");
        uncheckedIf(
                !claims.extended().isEmpty()
                        && state.catalog().quotas(pod.key().namespace()).anyMatch(ResourceQuota::limitsDevices),
                "extendedResources: the devices that serve an extended resource are not counted against the quota of their DeviceClass");
    }

    UncheckedConstraints ofClaims(Pod pod) {
        for (ObjectKey key : pod.claims()) {
            uncheckedIf(
                    !state.knows(Kind.PersistentVolumeClaim),
                    "volumes: the cluster's PersistentVolumeClaims are unknown");
            uncheckedIf(!state.knows(Kind.CSINode), "volumes: the nodes' attach limits are unknown");
            state.catalog().claim(key).ifPresent(claim -> ofClaim(claim, pod));
        }
        return this;
    }

    private void ofClaim(PersistentVolumeClaim claim, Pod pod) {
        Catalog catalog = state.catalog();
        if (claim.volumeName() != null) {
            Optional<PersistentVolume> volume = catalog.volume(claim.volumeName());
            uncheckedIf(
                    volume.isEmpty() && !state.knows(Kind.PersistentVolume),
                    "volumes: the cluster's PersistentVolumes are unknown");
            uncheckedIf(
                    volume.filter(found -> found.source().isInTreeDisk()).isPresent(),
                    "volumes: attach limits are not evaluated for an in-tree (non-CSI) disk");
            return;
        }
        StorageClass storage = catalog.storageClassOf(claim).orElse(null);
        if (storage == null) {
            uncheckedIf(!state.knows(Kind.StorageClass), "volumes: the cluster's StorageClasses are unknown");
        } else if (storage.waitsForPod()) {
            uncheckedIf(
                    catalog.csiDriver(storage.provisioner())
                            .map(CsiDriver::tracksCapacity)
                            .orElse(!state.knows(Kind.CSIDriver)),
                    "volumes: the free capacity of " + storage.provisioner() + " is not evaluated");
            uncheckedIf(
                    !storage.provisions() && !state.knows(Kind.PersistentVolume),
                    "volumes: the cluster's PersistentVolumes are unknown");
            uncheckedIf(
                    pod.nodeName() != null,
                    "volumes: the StorageClass " + storage.name()
                            + " waits for the scheduler to choose a node, but nodeName bypasses the scheduler");
        } else {
            uncheckedIf(
                    claim.state() == PersistentVolumeClaim.State.PLANNED
                            && storage.provisions()
                            && !claim.request().isForManyNodes(),
                    "volumes: the StorageClass " + storage.name()
                            + " provisions volumes immediately, in a zone that cannot be predicted");
        }
    }

    UncheckedConstraints ofNewPods(DesiredWorkload desired, ReplicaResults results, List<String> uncheckedByAdmission) {
        unchecked.addAll(uncheckedByAdmission);
        int tried = desired.continuesAfterFailure() ? desired.count() : Math.min(desired.count(), results.placed() + 1);
        for (int index = 0;
                index < tried && !desired.workload().identity().claims().isEmpty();
                index++) {
            ofClaims(desired.podFactory().pod(index));
        }
        return this;
    }

    UncheckedConstraints ofWorkload(DesiredWorkload desired, ReplicaResults results) {
        Workload workload = desired.workload();
        String namespace = workload.key().namespace();
        ofExistingPods(desired);
        new VersionedFields(state.cluster().platform(), workload).warning().ifPresent(warnings::add);
        warnIf(
                results.preemptedPlaceholders() > 0,
                "Its pods preempt " + Plural.count(results.preemptedPlaceholders(), "placeholder pod")
                        + " of negative priority.");
        warnIf(workload.suspended(), "It is suspended, so it makes no pods.");
        warnIf(
                state.knows(Kind.Namespace) && !state.cluster().namespaces().containsKey(namespace),
                missingNamespace(namespace));
        warnIf(
                workload.kind() == WorkloadKind.DaemonSet && desired.count() == 0,
                "The DaemonSet would run no pods: every node either does not match its node selection or has a taint that it does not tolerate.");
        warnIf(
                workload.kind().isLongRunning()
                        && workload.kind() != WorkloadKind.DaemonSet
                        && !state.knows(Kind.HorizontalPodAutoscaler),
                "The cluster's HorizontalPodAutoscalers are unknown, and one of them could change the number of replicas.");
        warnIf(
                workload.kind() == WorkloadKind.CronJob && !state.knows(Kind.Job),
                "The cluster's Jobs are unknown, so this CronJob's running pods are recognised by the names of their Jobs.");
        for (String name : workload.template().constraints().volumes().claims()) {
            boolean forOneNode = state.catalog()
                    .claim(new ObjectKey(namespace, name))
                    .filter(claim -> !claim.request().isForManyNodes())
                    .isPresent();
            warnIf(
                    forOneNode && results.byNode().size() > 1,
                    "The scheduler places the pods on several nodes, but the PersistentVolumeClaim " + name
                            + " can be attached to only one node.");
            warnIf(
                    forOneNode && workload.kind().ownsReplicaSets() && desired.overlapsItsOldPods(),
                    "The PersistentVolumeClaim " + name
                            + " can be attached to only one node, so a surge pod on another node cannot start."
                            + " Use the Recreate strategy to avoid that.");
        }
        return this;
    }

    public static String missingNamespace(String namespace) {
        return "The namespace " + namespace + " does not exist yet.";
    }

    private void ofExistingPods(DesiredWorkload desired) {
        PodRefusal refusal = desired.refusal();
        if (refusal != null && !desired.createsPods()) {
            warnings.add(
                    "No pod is created now, but the API server would refuse a new one: " + refusal.message() + ".");
        }
        long unready = desired.keptPods().values().stream()
                .filter(pod -> !pod.isReady())
                .count();
        warnIf(
                unready > 0,
                "Not ready: " + Plural.count(unready, "pod") + " of " + desired.count()
                        + ". The pod template is unchanged, so applying the manifest replaces none of them.");
        warnIf(
                ExistingPods.stateOfJob(desired.workload(), state.cluster())
                        .filter(Job.State.Failed::equals)
                        .isPresent(),
                "This Job has failed. Applying the same manifest does not run it again.");
    }

    UncheckedConstraints ofKubelets(List<String> unknownVerdicts) {
        unchecked.addAll(unknownVerdicts);
        return this;
    }

    UncheckedConstraints ofNodes(Pod pod, ReplicaResults results, NumaAdmission numa) {
        results.byNode()
                .keySet()
                .forEach(node -> numa.warningAbout(pod, node, state.cluster()).ifPresent(warnings::add));
        if (results.failure() != null) {
            unchecked.addAll(UnseenCapacity.forUnplaced(pod, state.cluster(), state::knows));
        }
        warnIf(
                results.failure() != null
                        && results.failure().preemption() != null
                        && !state.knows(Kind.PodDisruptionBudget),
                "The cluster's PodDisruptionBudgets are unknown, so the scheduler may preempt other pods than those listed.");
        return this;
    }

    UncheckedConstraints ofQueue(Pod pod, int placedAhead) {
        warnIf(pod.deletedAt() != null, "The pod is being deleted, so the scheduler will not place it.");
        warnIf(
                placedAhead > 0,
                "This answer assumes that the scheduler first places " + Plural.count(placedAhead, "Pending pod")
                        + " from earlier in its queue.");
        return this;
    }

    private void uncheckedIf(boolean applies, String what) {
        if (applies) {
            unchecked.add(what);
        }
    }

    private void warnIf(boolean applies, String what) {
        if (applies) {
            warnings.add(what);
        }
    }
}
