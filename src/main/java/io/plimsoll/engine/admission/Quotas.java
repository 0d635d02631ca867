package io.plimsoll.engine.admission;

import static java.util.stream.Collectors.joining;

import io.plimsoll.model.ObjectKey;
import io.plimsoll.model.cluster.Cluster;
import io.plimsoll.model.cluster.Kind;
import io.plimsoll.model.device.ResourceClaim;
import io.plimsoll.model.pod.Constraints;
import io.plimsoll.model.pod.Container;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.pod.PodResources;
import io.plimsoll.model.policy.ResourceQuota;
import io.plimsoll.model.quantity.ResourceList;
import io.plimsoll.model.quantity.ResourceNames;
import io.plimsoll.model.storage.PersistentVolumeClaim;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What is left of each ResourceQuota as one request adds and removes pods. */
public final class Quotas {
    private static final List<String> MUST_BE_SPECIFIED =
            List.of("cpu", "limits.cpu", "limits.memory", "memory", "requests.cpu", "requests.memory");

    /** What a pod asks of one quota. The replicas of a workload come one after another, and ask the same. */
    private record Demand(ResourceQuota quota, PodResources resources, Constraints constraints, ResourceList usage) {
        @SuppressWarnings("ReferenceEquality") // Replicas share these parts, and comparing them would save little.
        boolean isOf(ResourceQuota other, Pod pod) {
            return quota == other && resources == pod.resources() && constraints == pod.constraints();
        }
    }

    private final Cluster start;
    private final Map<String, List<ResourceQuota>> byNamespace;
    private final Map<ObjectKey, ResourceList> used = new HashMap<>();

    private @Nullable Demand last;

    public Quotas(Cluster start) {
        this(start, new HashMap<>());
    }

    private Quotas(Cluster start, Map<String, List<ResourceQuota>> byNamespace) {
        this.start = start;
        this.byNamespace = byNamespace;
    }

    public Quotas fork() {
        Quotas fork = new Quotas(start, byNamespace);
        fork.used.putAll(used);
        return fork;
    }

    /** Why the API server would not create the pod, or a ResourceClaim that is generated for it. */
    public Optional<String> refusal(Pod pod) {
        for (ResourceQuota quota : quotasFor(pod.key())) {
            Optional<String> refusal = unspecified(quota, pod).or(() -> excess(quota, usageOf(quota, pod)));
            if (refusal.isPresent()) {
                return refusal;
            }
        }
        return refusalOfGeneratedClaims(pod);
    }

    private ResourceList usageOf(ResourceQuota quota, Pod pod) {
        if (last == null || !last.isOf(quota, pod)) {
            last = new Demand(quota, pod.resources(), pod.constraints(), QuotaUsage.of(quota, pod));
        }
        return last.usage();
    }

    private Optional<String> refusalOfGeneratedClaims(Pod pod) {
        return !pod.constraints().claimsDevices()
                ? Optional.empty()
                : quotasFor(pod.key()).stream()
                        .flatMap(quota -> excess(quota, ofGeneratedClaims(quota, pod)).stream())
                        .findFirst()
                        .map(excess -> "The pod's ResourceClaim cannot be created: " + excess);
    }

    private ResourceList ofGeneratedClaims(ResourceQuota quota, Pod pod) {
        return pod.constraints().resourceClaims().stream()
                .flatMap(claim -> claim.generatedFor(pod, start.catalog()).stream())
                .map(claim -> QuotaUsage.of(quota, claim))
                .reduce(ResourceList.EMPTY, ResourceList::plus);
    }

    /** A pod's own ResourceClaims come and go with it. */
    private ResourceList withGeneratedClaims(ResourceQuota quota, Pod pod) {
        return pod.constraints().claimsDevices()
                ? usageOf(quota, pod).plus(ofGeneratedClaims(quota, pod))
                : usageOf(quota, pod);
    }

    public Optional<String> refusal(ResourceClaim claim) {
        return quotasFor(claim.key()).stream()
                .flatMap(quota -> excess(quota, QuotaUsage.of(quota, claim.devices())).stream())
                .findFirst();
    }

    public Optional<String> refusal(PersistentVolumeClaim claim) {
        return quotasFor(claim.key()).stream()
                .flatMap(quota -> excess(quota, QuotaUsage.of(quota, claim)).stream())
                .findFirst();
    }

    public void charge(Pod pod) {
        quotasFor(pod.key())
                .forEach(quota -> used.put(quota.key(), usedOf(quota).plus(withGeneratedClaims(quota, pod))));
    }

    public void charge(PersistentVolumeClaim claim) {
        quotasFor(claim.key())
                .forEach(quota -> used.put(quota.key(), usedOf(quota).plus(QuotaUsage.of(quota, claim))));
    }

    public void charge(ResourceClaim claim) {
        quotasFor(claim.key())
                .forEach(quota -> used.put(quota.key(), usedOf(quota).plus(QuotaUsage.of(quota, claim.devices()))));
    }

    public void release(Pod pod) {
        quotasFor(pod.key())
                .forEach(
                        quota -> used.put(quota.key(), usedOf(quota).minusDownToZero(withGeneratedClaims(quota, pod))));
    }

    private List<ResourceQuota> quotasFor(ObjectKey object) {
        return byNamespace.computeIfAbsent(
                object.namespace(),
                namespace -> List.copyOf(start.catalog().quotas(namespace).toList()));
    }

    /** Counts the usage that the quota controller has not reported yet, for example for a quota in the manifests. */
    private ResourceList usedOf(ResourceQuota quota) {
        return used.computeIfAbsent(quota.key(), key -> {
            if (quota.hard().names().stream().allMatch(quota.used()::has)) {
                return quota.used();
            }
            Stream<Pod> pods = start.pods().in(key.namespace()).filter(pod -> !pod.isFinished());
            return Stream.of(
                            pods.map(pod -> QuotaUsage.of(quota, pod)),
                            start.catalog().claims(key.namespace()).map(claim -> QuotaUsage.of(quota, claim)),
                            start.catalog()
                                    .within(Kind.ResourceClaim, key.namespace(), ResourceClaim.class)
                                    .map(claim -> QuotaUsage.of(quota, claim.devices())))
                    .flatMap(usages -> usages)
                    .reduce(ResourceList.EMPTY, ResourceList::plus)
                    .overriddenBy(quota.used());
        });
    }

    /**
     * With a quota on CPU or memory, each container must set that resource, unless the pod has pod-level resources.
     */
    private static Optional<String> unspecified(ResourceQuota quota, Pod pod) {
        if (!QuotaUsage.covers(quota, pod) || !pod.resources().podLevel().equals(PodResources.PodLevel.NONE)) {
            return Optional.empty();
        }
        StringJoiner unspecified = new StringJoiner("; ");
        for (String name : MUST_BE_SPECIFIED) {
            List<String> lacking = quota.hard().has(name) ? containersLacking(name, pod) : List.of();
            if (!lacking.isEmpty()) {
                unspecified.add(name + " for: " + String.join(",", lacking));
            }
        }
        return unspecified.length() == 0
                ? Optional.empty()
                : Optional.of("failed quota: " + quota.key().name() + ": must specify " + unspecified);
    }

    private static List<String> containersLacking(String name, Pod pod) {
        String resource = QuotaUsage.resourceOf(name);
        List<String> lacking = new ArrayList<>();
        for (Container container : pod.resources().containers()) {
            if (!(name.startsWith("limits.") ? container.limits() : container.requests()).has(resource)) {
                lacking.add(container.name());
            }
        }
        lacking.sort(null);
        return lacking;
    }

    private Optional<String> excess(ResourceQuota quota, ResourceList wanted) {
        ResourceList before = usedOf(quota);
        List<String> exceeded = new ArrayList<>(wanted.names());
        exceeded.removeIf(name -> wanted.get(name).signum() <= 0
                || before.get(name)
                                .plus(wanted.get(name))
                                .compareTo(quota.hard().get(name))
                        <= 0);

        if (exceeded.isEmpty()) {
            return Optional.empty();
        }
        return Optional.of("exceeded quota: %s, requested: %s, used: %s, limited: %s"
                .formatted(
                        quota.key().name(),
                        describe(exceeded, wanted),
                        describe(exceeded, before),
                        describe(exceeded, quota.hard())));
    }

    private static String describe(List<String> names, ResourceList amounts) {
        return names.stream()
                .map(name -> name + "=" + amounts.get(name).exactly(ResourceNames.isBytes(QuotaUsage.resourceOf(name))))
                .collect(joining(","));
    }
}
