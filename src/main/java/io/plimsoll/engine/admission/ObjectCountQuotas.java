package io.plimsoll.engine.admission;

import io.plimsoll.model.ObjectKey;
import io.plimsoll.model.cluster.Catalog;
import io.plimsoll.model.cluster.Cluster;
import io.plimsoll.model.cluster.Kind;
import io.plimsoll.model.policy.ResourceQuota;
import io.plimsoll.model.workload.Manifest;
import io.plimsoll.model.workload.Service;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Counts the objects that manifests create against ResourceQuotas. {@link Quotas} counts pods and claims. */
public final class ObjectCountQuotas {
    /** These core resources also have a quota name without the prefix {@code count/}. */
    private static final Set<String> SHORT_NAMES =
            Set.of("configmaps", "replicationcontrollers", "resourcequotas", "secrets", "services");

    private static final String LOAD_BALANCERS = "services.loadbalancers";
    private static final String NODE_PORTS = "services.nodeports";

    /** {@code certain} is false if the objects may exist already, and would then not be counted again. */
    public record Excess(boolean certain, String message) {}

    private record Counter(ObjectKey quota, String name) {}

    private final Cluster before;
    private final Cluster after;
    private final Predicate<Kind> isKnown;
    private final Map<Counter, Long> added = new HashMap<>();

    /** {@code after} has the manifests' quotas and Services applied. */
    public ObjectCountQuotas(Cluster before, Cluster after, Predicate<Kind> isKnown) {
        this.before = before;
        this.after = after;
        this.isKnown = isKnown;
    }

    /** Counts the object, and tells whether that exceeds a quota. */
    public Optional<Excess> add(Manifest manifest) {
        if (manifest.is(Kind.Pod) || manifest.is(Kind.PersistentVolumeClaim) || manifest.is(Kind.ResourceClaim)) {
            return Optional.empty();
        }
        Optional<Kind> kind = manifest.watchedKind().filter(isKnown);
        boolean exists =
                kind.filter(known -> known.existsIn(before, manifest.key())).isPresent();
        String group = Kind.groupOf(manifest.apiVersion());
        Map<String, Long> amounts = new TreeMap<>();
        if (!exists) {
            amounts.put("count/" + manifest.resource() + (group.isEmpty() ? "" : "." + group), 1L);
        }
        if (!exists && group.isEmpty() && SHORT_NAMES.contains(manifest.resource())) {
            amounts.put(manifest.resource(), 1L);
        }
        if (manifest.is(Kind.Service)) {
            Stream.of(LOAD_BALANCERS, NODE_PORTS)
                    .forEach(name -> amounts.put(
                            name, ofService(name, after, manifest.key()) - ofService(name, before, manifest.key())));
        }
        return add(
                manifest.key().namespace(),
                amounts,
                kind,
                kind.isPresent() || manifest.delivery().hasGeneratedName());
    }

    /** For the ReplicaSet that a Deployment's controller creates for a new pod template, or a CronJob's next Job. */
    public Optional<Excess> addChild(String namespace, Kind kind) {
        String name = "count/" + kind.plural() + "." + Kind.groupOf(kind.apiVersion());
        return add(namespace, Map.of(name, 1L), Optional.of(kind), true);
    }

    private Optional<Excess> add(String namespace, Map<String, Long> amounts, Optional<Kind> kind, boolean isNew) {
        List<Excess> excesses = new ArrayList<>();
        for (ResourceQuota quota : after.catalog()
                .quotas(namespace)
                .filter(each -> each.scopes().isEmpty())
                .toList()) {
            amounts.forEach((name, amount) -> {
                if (amount != 0 && quota.hard().has(name)) {
                    long wanted = added.merge(new Counter(quota.key(), name), amount, Long::sum);
                    if (amount > 0) {
                        excess(quota, name, wanted, used(quota, name, kind), isNew)
                                .ifPresent(excesses::add);
                    }
                }
            });
        }
        return excesses.stream().max(Comparator.comparing(Excess::certain));
    }

    /** Objects that may exist already are certain to exceed the quota only if they alone do. */
    private static Optional<Excess> excess(ResourceQuota quota, String name, long wanted, long used, boolean areNew) {
        long limit = quota.hard().get(name).units();
        if (used + wanted <= limit) {
            return Optional.empty();
        }
        return Optional.of(new Excess(
                areNew || wanted > Math.max(limit, used),
                "exceeded quota: %s, requested: %s=%d, used: %2$s=%d, limited: %2$s=%d"
                        .formatted(quota.key().name(), name, wanted, used, limit)));
    }

    /** Counts the known objects if no quota has reported this usage yet. */
    private long used(ResourceQuota quota, String name, Optional<Kind> kind) {
        String namespace = quota.key().namespace();
        return before.catalog()
                .quotas(namespace)
                .filter(live -> live.used().has(name))
                .map(live -> live.used().get(name).units())
                .findFirst()
                .orElseGet(() -> kind.stream()
                        .flatMap(known -> before.catalog().within(known, namespace, Catalog.Entry.class))
                        .mapToLong(entry -> name.startsWith("services.") ? ofService(name, (Service) entry) : 1)
                        .sum());
    }

    private static long ofService(String name, Cluster cluster, ObjectKey key) {
        return cluster.catalog()
                .find(Kind.Service, key, Service.class)
                .map(service -> ofService(name, service))
                .orElse(0);
    }

    private static int ofService(String name, Service service) {
        if (name.equals(NODE_PORTS)) {
            return service.nodePorts();
        }
        return service.isLoadBalancer() ? 1 : 0;
    }
}
