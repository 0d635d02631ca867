package io.plimsoll.scheduling.board;

import io.plimsoll.model.Catalog;
import io.plimsoll.model.Claim;
import io.plimsoll.model.Cluster;
import io.plimsoll.model.Constraints;
import io.plimsoll.model.Constraints.PodTerm;
import io.plimsoll.model.Kind;
import io.plimsoll.model.Node;
import io.plimsoll.model.ObjectKey;
import io.plimsoll.model.Occupancy;
import io.plimsoll.model.Pod;
import io.plimsoll.model.PodIndex;
import io.plimsoll.model.Selector;
import io.plimsoll.model.Volume;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A cluster that one request changes as it goes. Each change is laid over the cluster, which is never copied. */
public final class Board {
    private final List<Host> hosts;
    private final Map<String, Host> byName;
    private final Map<String, Topology> topologies;
    private final Set<Kind> unknownKinds;
    private final Occupancy[] occupancies;
    private final Map<String, List<Pod>> nominations = new HashMap<>();
    private Cluster cluster;

    /** Of the unknown kinds the cluster holds nothing, although there may be some. */
    public Board(Cluster cluster, Set<Kind> unknownKinds) {
        this.cluster = cluster;
        this.unknownKinds = unknownKinds;
        hosts = new ArrayList<>(cluster.nodes().size());
        byName = new HashMap<>(2 * cluster.nodes().size());
        topologies = new HashMap<>();
        occupancies = new Occupancy[cluster.nodes().size()];
        for (Node node : cluster.nodes().values()) {
            Host host = new Host(hosts.size(), node);
            hosts.add(host);
            byName.put(node.name(), host);
            occupancies[host.index()] = cluster.occupancyOf(node.name());
        }
        for (Pod pod : cluster.podIndex().unbound().values()) {
            String node = pod.status().nominatedNodeName();
            if (node != null) {
                nominations.computeIfAbsent(node, name -> new ArrayList<>()).add(pod);
            }
        }
    }

    /** One that can be changed without changing this. */
    public Board fork() {
        return new Board(cluster, unknownKinds);
    }

    public Cluster cluster() {
        return cluster;
    }

    public Catalog catalog() {
        return cluster.catalog();
    }

    public boolean knows(Kind kind) {
        return !unknownKinds.contains(kind);
    }

    /** In name order. */
    public List<Host> hosts() {
        return hosts;
    }

    public Optional<Host> host(@Nullable String name) {
        return Optional.ofNullable(byName.get(name));
    }

    public Occupancy occupancy(Host host) {
        return occupancies[host.index()];
    }

    public Topology topology(String key) {
        return topologies.computeIfAbsent(key, label -> new Topology(label, hosts));
    }

    /** The Pending pods that have preempted others here, and wait for them to go. */
    public List<Pod> nominatedTo(Host host) {
        return nominations.isEmpty() ? List.of() : nominations.getOrDefault(host.name(), List.of());
    }

    public void place(Pod pod, Host host) {
        remove(pod.key());
        cluster = cluster.withPod(pod.boundTo(host.name()));
        refresh(host);
    }

    public void remove(ObjectKey key) {
        Pod pod = cluster.pods().get(key);
        if (pod != null) {
            cluster = cluster.withoutPod(key);
            host(pod.nodeName()).ifPresent(this::refresh);
            nominations
                    .getOrDefault(pod.status().nominatedNodeName(), new ArrayList<>())
                    .remove(pod);
        }
    }

    public void put(Claim claim) {
        cluster = cluster.with(Kind.PersistentVolumeClaim, claim.key(), claim);
    }

    public void bind(Claim claim, Volume volume) {
        put(claim.boundTo(volume));
        cluster = cluster.with(Kind.PersistentVolume, ObjectKey.clusterScoped(volume.name()), volume.takenBy(claim));
    }

    private void refresh(Host host) {
        occupancies[host.index()] = cluster.occupancyOf(host.name());
    }

    /** Visits the unfinished pods that a selector matches in the wanted namespaces. */
    public void forEach(@Nullable Selector selector, Predicate<String> namespaces, BiConsumer<Pod, Host> visitor) {
        if (selector != null) {
            cluster.podIndex().matching(selector, namespaces).forEach(pod -> visit(pod, visitor));
        }
    }

    /** Visits the pods that a term of {@code owner} matches. */
    public void forEach(PodTerm term, Pod owner, BiConsumer<Pod, Host> visitor) {
        forEach(term.pods(), namespace -> reaches(term, owner.key().namespace(), namespace), visitor);
    }

    /** Visits the pods that have an affinity or anti-affinity term which matches {@code target}. */
    public void forEachConcernedWith(Pod target, BiConsumer<Pod, Host> visitor) {
        PodIndex index = cluster.podIndex();
        for (PodIndex.Cohort cohort : index.withAffinity()) {
            if (concerns(cohort.affinity(), cohort.namespace(), target)
                    || concerns(cohort.antiAffinity(), cohort.namespace(), target)) {
                index.members(cohort).forEach(pod -> visit(pod, visitor));
            }
        }
    }

    private boolean concerns(Constraints.PodAffinity affinity, String ownNamespace, Pod target) {
        return !affinity.isEmpty() && affinity.terms().anyMatch(term -> matches(term, ownNamespace, target));
    }

    public boolean matches(PodTerm term, Pod owner, Pod target) {
        return matches(term, owner.key().namespace(), target);
    }

    private boolean matches(PodTerm term, String ownNamespace, Pod target) {
        return term.pods() != null
                && reaches(term, ownNamespace, target.key().namespace())
                && term.pods().matches(target.labels());
    }

    private boolean reaches(PodTerm term, String ownNamespace, String namespace) {
        Selector selector = term.namespaceSelector();
        if (selector == null) {
            return term.namespaces().isEmpty()
                    ? namespace.equals(ownNamespace)
                    : term.namespaces().contains(namespace);
        }
        return term.namespaces().contains(namespace) || selector.matches(labelsOf(namespace));
    }

    /** The API server labels every namespace with its name, so that much is known even of one that is yet to be made. */
    private Map<String, String> labelsOf(String namespace) {
        Map<String, String> labels = new HashMap<>(cluster.namespaces().getOrDefault(namespace, Map.of()));
        labels.put("kubernetes.io/metadata.name", namespace);
        return labels;
    }

    /** A pod may be bound to a node that is gone. */
    private void visit(Pod pod, BiConsumer<Pod, Host> visitor) {
        Host host = byName.get(pod.nodeName());
        if (host != null) {
            visitor.accept(pod, host);
        }
    }
}
