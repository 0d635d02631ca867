package io.plimsoll.decode.object;

import io.plimsoll.decode.document.Field;
import io.plimsoll.model.node.NodeResourceTopology;
import io.plimsoll.model.node.NodeResourceTopology.NumaZone;
import io.plimsoll.model.quantity.Quantity;
import io.plimsoll.model.quantity.ResourceList;
import io.plimsoll.model.quantity.Resources;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Reads a NodeResourceTopology, which has neither a spec nor a status. */
final class NodeResourceTopologyReader {
    private static final String POLICY = "topologyManagerPolicy";
    private static final String SCOPE = "topologyManagerScope";

    static final Set<String> ATTRIBUTES = Set.of(POLICY, SCOPE);

    /** The kubelet's own limit, whatever its options. */
    private static final int MAX_ZONES = 64;

    /** The older field {@code topologyPolicies} joins these to the scope, as in {@code RestrictedPodLevel}. */
    private static final Map<String, String> OLDER_POLICIES = Map.of(
            "SingleNUMANode",
            "single-numa-node",
            "Restricted",
            "restricted",
            "BestEffort",
            "best-effort",
            "None",
            "none");

    /** So that node-10 follows node-9. */
    private static final Comparator<Field> BY_NUMA_ID = Comparator.comparing(
            NodeResourceTopologyReader::nameOf,
            Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder()));

    private NodeResourceTopologyReader() {}

    static NodeResourceTopology read(Field object) {
        List<Field> zones = object.get("zones").elements().stream()
                .filter(zone -> zone.get("type").textOr("").equals("Node"))
                .sorted(BY_NUMA_ID)
                .toList();
        if (zones.size() > MAX_ZONES) {
            throw object.get("zones")
                    .invalid("has " + zones.size() + " NUMA nodes, but a kubelet supports at most " + MAX_ZONES);
        }
        String older = object.get("topologyPolicies").each(Field::text).stream()
                .findFirst()
                .orElse("");
        Optional<String> olderPolicy =
                Optional.ofNullable(OLDER_POLICIES.get(older.replaceFirst("(Pod|Container)Level$", "")));
        return new NodeResourceTopology(
                attribute(object, POLICY).or(() -> olderPolicy).orElse(null),
                attribute(object, SCOPE)
                        .or(() -> olderPolicy.map(any -> older.endsWith("PodLevel") ? "pod" : "container"))
                        .orElse(null),
                zones.stream().map(zone -> zone(zone, zones)).toList());
    }

    private static Optional<String> attribute(Field object, String name) {
        return named(object.get("attributes"), name).map(Field::textOrNull).map(Interner::shared);
    }

    private static NumaZone zone(Field zone, List<Field> all) {
        return new NumaZone(
                Interner.shared(nameOf(zone)),
                amounts(zone, "capacity"),
                amounts(zone, "allocatable"),
                amounts(zone, "available"),
                Interner.shared(all.stream()
                        .map(other -> named(zone.get("costs"), nameOf(other))
                                .map(cost -> cost.integerOr(0))
                                .orElse(0))
                        .toList()));
    }

    private static Resources amounts(Field zone, String which) {
        Map<String, Quantity> amounts = new HashMap<>();
        for (Field resource : zone.get("resources").elements()) {
            amounts.put(
                    Interner.shared(nameOf(resource)),
                    resource.get(which).quantity().max(Quantity.ZERO));
        }
        return Interner.shared(Resources.of(new ResourceList(amounts)));
    }

    /** The value of an entry in a list of names and values. */
    private static Optional<Field> named(Field list, String name) {
        return list.elements().stream()
                .filter(entry -> nameOf(entry).equals(name))
                .findFirst()
                .map(entry -> entry.get("value"));
    }

    private static String nameOf(Field entry) {
        return entry.get("name").text();
    }
}
