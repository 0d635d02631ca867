package io.plimsoll.model.cluster;

import io.plimsoll.model.ObjectKey;
import io.plimsoll.model.Selector;
import io.plimsoll.model.device.DeviceIndex;
import io.plimsoll.model.node.ReadinessRule;
import io.plimsoll.model.pod.Constraints.Priority;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.policy.LimitRange;
import io.plimsoll.model.policy.PriorityClass;
import io.plimsoll.model.policy.ResourceQuota;
import io.plimsoll.model.policy.RuntimeClass;
import io.plimsoll.model.storage.CsiDriver;
import io.plimsoll.model.storage.CsiNode;
import io.plimsoll.model.storage.PersistentVolume;
import io.plimsoll.model.storage.PersistentVolumeClaim;
import io.plimsoll.model.storage.StorageClass;
import io.plimsoll.model.workload.DaemonSet;
import io.plimsoll.model.workload.HorizontalPodAutoscaler;
import io.plimsoll.model.workload.PodDisruptionBudget;
import io.plimsoll.model.workload.ReplicatedWorkload;
import io.plimsoll.model.workload.Service;
import io.plimsoll.model.workload.StoredSpec;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.pcollections.HashTreePMap;
import org.pcollections.PMap;

/**
 * The objects that pods refer to or are governed by: classes, volumes, PodDisruptionBudgets, quotas and controllers.
 */
public record Catalog(PMap<Kind, CatalogEntries> entries, DeviceIndex devices) {
    static final Catalog EMPTY = new Catalog(HashTreePMap.empty(), DeviceIndex.EMPTY);

    public interface Entry {
        /** For the kinds whose manifests are compared with the stored object. */
        default StoredSpec spec() {
            return StoredSpec.UNKNOWN;
        }
    }

    public CatalogEntries of(Kind kind) {
        return entries.getOrDefault(kind, CatalogEntries.NONE);
    }

    /** This same catalog, if it has an equal entry already. */
    @SuppressWarnings("ReferenceEquality") // Unchanged entries are the same object.
    public Catalog with(Kind kind, ObjectKey key, Entry entry) {
        CatalogEntries before = of(kind);
        CatalogEntries after = before.plus(key, entry);
        return after == before
                ? this
                : new Catalog(entries.plus(kind, after), devices.replacing(before.get(key), entry));
    }

    Catalog without(Kind kind, ObjectKey key) {
        CatalogEntries rest = of(kind).minus(key);
        return new Catalog(
                rest.isEmpty() ? entries.minus(kind) : entries.plus(kind, rest),
                devices.replacing(of(kind).get(key), null));
    }

    /** The built-in PriorityClasses exist even if the catalog lacks them. */
    public Optional<Priority> priorityOfClass(String name) {
        return find(Kind.PriorityClass, ObjectKey.clusterScoped(name), PriorityClass.class)
                .map(PriorityClass::priority)
                .or(() -> Priority.builtIn(name));
    }

    public Stream<PriorityClass> priorityClasses() {
        return within(Kind.PriorityClass, "", PriorityClass.class);
    }

    public Optional<RuntimeClass> runtimeClass(String name) {
        return find(Kind.RuntimeClass, ObjectKey.clusterScoped(name), RuntimeClass.class);
    }

    public Stream<LimitRange> limitRanges(String namespace) {
        return within(Kind.LimitRange, namespace, LimitRange.class);
    }

    public Stream<ResourceQuota> quotas(String namespace) {
        return within(Kind.ResourceQuota, namespace, ResourceQuota.class);
    }

    public Optional<PersistentVolumeClaim> claim(ObjectKey key) {
        return find(Kind.PersistentVolumeClaim, key, PersistentVolumeClaim.class);
    }

    public Stream<PersistentVolumeClaim> claims(String namespace) {
        return within(Kind.PersistentVolumeClaim, namespace, PersistentVolumeClaim.class);
    }

    public Optional<PersistentVolume> volume(String name) {
        return find(Kind.PersistentVolume, ObjectKey.clusterScoped(name), PersistentVolume.class);
    }

    public Stream<PersistentVolume> volumes() {
        return within(Kind.PersistentVolume, "", PersistentVolume.class);
    }

    public Optional<StorageClass> storageClassOf(PersistentVolumeClaim claim) {
        return Optional.ofNullable(claim.request().className())
                .flatMap(name -> find(Kind.StorageClass, ObjectKey.clusterScoped(name), StorageClass.class));
    }

    public Stream<StorageClass> storageClasses() {
        return within(Kind.StorageClass, "", StorageClass.class);
    }

    public Optional<CsiNode> csiNode(String name) {
        return find(Kind.CSINode, ObjectKey.clusterScoped(name), CsiNode.class);
    }

    public Optional<CsiDriver> csiDriver(String name) {
        return find(Kind.CSIDriver, ObjectKey.clusterScoped(name), CsiDriver.class);
    }

    public Stream<PodDisruptionBudget> disruptionBudgets(String namespace) {
        return within(Kind.PodDisruptionBudget, namespace, PodDisruptionBudget.class);
    }

    public List<PodDisruptionBudget> disruptionBudgetsOf(Pod pod) {
        return disruptionBudgets(pod.key().namespace())
                .filter(budget -> budget.pods() != null && budget.pods().matches(pod.labels()))
                .toList();
    }

    public Stream<PodDisruptionBudget> disruptionBudgets() {
        return of(Kind.PodDisruptionBudget).values().stream().map(PodDisruptionBudget.class::cast);
    }

    public Stream<Service> services(String namespace) {
        return within(Kind.Service, namespace, Service.class);
    }

    /** Empty for a kind that has no {@code replicas}. */
    public Optional<ReplicatedWorkload> controller(String kind, ObjectKey key) {
        return switch (kind) {
            case "Deployment", "ReplicaSet", "StatefulSet", "ReplicationController", "Rollout" ->
                find(Kind.valueOf(kind), key, ReplicatedWorkload.class);
            default -> Optional.empty();
        };
    }

    /** The selector of a pod's ReplicaSet, ReplicationController or StatefulSet, or else an empty one. */
    public Selector siblingsOf(Pod pod) {
        return Optional.ofNullable(pod.owner())
                .flatMap(owner ->
                        controller(owner.kind(), new ObjectKey(pod.key().namespace(), owner.name())))
                .map(ReplicatedWorkload::pods)
                .orElse(Selector.EVERYTHING);
    }

    /**
     * The workload that a person wrote, such as the Deployment above the pod's ReplicaSet. Empty without a controller.
     */
    public Optional<Pod.Owner> workloadOf(Pod pod) {
        return Optional.ofNullable(pod.owner()).map(owner -> Ownership.workloadOf(pod, owner, this));
    }

    /** Such as {@code Deployment/web}. Null for a pod without a controller. */
    public @Nullable String workloadNameOf(Pod pod) {
        return workloadOf(pod).map(Pod.Owner::toString).orElse(null);
    }

    public Optional<DaemonSet> daemonSet(ObjectKey key) {
        return find(Kind.DaemonSet, key, DaemonSet.class);
    }

    public Stream<DaemonSet> daemonSets() {
        return of(Kind.DaemonSet).values().stream().map(DaemonSet.class::cast);
    }

    public Stream<ReadinessRule> readinessRules() {
        return of(Kind.NodeReadinessRule).values().stream().map(ReadinessRule.class::cast);
    }

    public Stream<HorizontalPodAutoscaler> autoscalers(String namespace) {
        return within(Kind.HorizontalPodAutoscaler, namespace, HorizontalPodAutoscaler.class);
    }

    /** Any kind can be read with this and {@link #within}. The methods above are shorthands for the common ones. */
    public <T> Optional<T> find(Kind kind, ObjectKey key, Class<T> type) {
        return Optional.ofNullable(of(kind).get(key)).map(type::cast);
    }

    public <T> Stream<T> within(Kind kind, String namespace, Class<T> type) {
        CatalogEntries all = of(kind);
        return all.isEmpty() ? Stream.empty() : all.valuesIn(namespace).map(type::cast);
    }
}
