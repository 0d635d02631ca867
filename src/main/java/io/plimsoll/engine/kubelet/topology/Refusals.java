package io.plimsoll.engine.kubelet.topology;

import io.plimsoll.model.Plural;
import io.plimsoll.model.quantity.ResourceNames;
import io.plimsoll.model.quantity.Resources;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Words the refusals of one kubelet. */
record Refusals(Machine machine) {
    static final String USE_FULL_CORES =
            "Request whole physical cores in each container, or a fraction of a CPU for one that needs no CPUs of its own.";
    static final String MAKE_IT_FIT =
            "Lower the requests until they fit what one NUMA node has free, or select other nodes, or use a scheduler that reads NodeResourceTopology.";

    /** {@code parts} are what each manager is asked for, and {@code usable} is what the unit could get. */
    KubeletRefusal unaligned(ExclusiveRequests.Unit unit, List<Resources> parts, ZoneAmounts usable) {
        String message = "Resources cannot be allocated with Topology locality";
        List<Integer> widths =
                parts.stream().map(machine::fewestZonesFor).distinct().toList();
        boolean isSingle = machine.policies().requiresSingleZone();
        if (!isSingle && widths.size() > 1) {
            String each = parts.stream()
                    .map(part -> describe(part, part) + " on " + machine.fewestZonesFor(part))
                    .collect(Collectors.joining(", "));
            return refusal(
                    KubeletRefusal.TOPOLOGY_AFFINITY,
                    message,
                    "%s needs different numbers of NUMA nodes for its resources: %s. The policy restricted requires the same NUMA nodes for all."
                            .formatted(unit.subject(), each),
                    "Change the requests so that every resource needs the same number of NUMA nodes, or select other nodes.");
        }
        int width = isSingle ? 1 : widths.get(0);
        boolean fitsIfEmpty = machine.masks()
                .anyMatch(mask ->
                        Integer.bitCount(mask) == width && machine.allocatable().covers(mask, unit.amounts()));
        String needs = "%s needs %s on %s (policy %s)."
                .formatted(
                        unit.subject(),
                        describe(unit.amounts(), unit.amounts()),
                        width == 1 ? "one NUMA node" : width + " NUMA nodes",
                        machine.policies().policy());
        return refusal(
                KubeletRefusal.TOPOLOGY_AFFINITY,
                message,
                needs
                        + (fitsIfEmpty
                                ? " Free: " + byZone(unit, usable) + otherRule(unit, usable, width)
                                : " That is too much even for an empty node. Allocatable: "
                                        + byZone(unit, machine.allocatable())),
                fitsIfEmpty
                        ? MAKE_IT_FIT
                        : "Lower the requests until they fit one NUMA node, or select nodes with larger NUMA nodes or another policy.");
    }

    /** For a refusal that the free amounts alone do not explain. */
    private String otherRule(ExclusiveRequests.Unit unit, ZoneAmounts usable, int width) {
        return machine.masks().anyMatch(mask -> Integer.bitCount(mask) == width && usable.covers(mask, unit.amounts()))
                ? " The NUMA nodes with room are ruled out: a container must reuse its init containers' CPUs and devices,"
                        + " and a NUMA node serves memory either alone or in one group."
                : "";
    }

    KubeletRefusal partOfACore(ExclusiveRequests.Unit container, long cpus, int threads) {
        return refusal(
                KubeletRefusal.SMT_ALIGNMENT,
                "SMT Alignment Error: requested %d cpus not multiple cpus per core = %d".formatted(cpus, threads),
                "%s requests %s, but with full-pcpus-only the kubelet gives out only whole cores of %d."
                        .formatted(container.subject(), Plural.count(cpus, "CPU"), threads),
                USE_FULL_CORES);
    }

    KubeletRefusal tooFewCores(ExclusiveRequests.Unit container, long cpus, long free, int threads) {
        return refusal(
                KubeletRefusal.SMT_ALIGNMENT,
                "SMT Alignment Error: not enough free physical CPUs: available physical CPUs = %d, requested CPUs = %d, CPUs per core = %d"
                        .formatted(free, cpus, threads),
                container.subject()
                        + " needs whole cores. With full-pcpus-only, a CPU that shares a core with a reserved one is not given out, although it is allocatable.",
                "Request fewer CPUs, or reserve whole cores in reservedSystemCPUs.");
    }

    KubeletRefusal tooFewCpus(ExclusiveRequests.Unit container, long cpus, long free) {
        return unexpected(
                "not enough cpus available to satisfy request: requested=%d, available=%d".formatted(cpus, free),
                "%s needs %s of its own.".formatted(container.subject(), Plural.count(cpus, "CPU")));
    }

    KubeletRefusal noMemory(ExclusiveRequests.Unit container, Resources memory, ZoneAmounts usable, String cause) {
        return unexpected(
                "[memorymanager] " + cause,
                "%s needs %s, and a NUMA node serves memory either alone or in one group. Free: %s"
                        .formatted(
                                container.subject(),
                                describe(memory, memory),
                                byZone(new ExclusiveRequests.Unit("", memory, false), usable)));
    }

    private KubeletRefusal unexpected(String cause, String explanation) {
        return refusal(
                KubeletRefusal.UNEXPECTED,
                "Allocate failed due to " + cause + ", which is unexpected",
                explanation,
                MAKE_IT_FIT);
    }

    private KubeletRefusal refusal(String reason, String message, String explanation, String fix) {
        return new KubeletRefusal(machine.node(), 1, reason, message, explanation, fix);
    }

    private String byZone(ExclusiveRequests.Unit unit, ZoneAmounts amounts) {
        return IntStream.range(0, machine.size())
                .mapToObj(zone -> describe(unit.amounts(), amounts.byZone().get(zone)) + " on "
                        + machine.zoneNames().get(zone))
                .collect(Collectors.joining("; ", "", "."));
    }

    /** Such as {@code 4 CPUs and 8Gi of memory}, for the resources that are wanted. */
    private static String describe(Resources wanted, Resources amounts) {
        return wanted.names().stream()
                .map(resource -> resource.equals(ResourceNames.CPU)
                        ? Plural.count(amounts.quantity(resource).units(), "CPU")
                        : ResourceNames.describe(resource, amounts.quantity(resource))
                                + (ExclusiveRequests.isMemory(resource) ? " of " : " ")
                                + resource)
                .collect(Collectors.joining(" and "));
    }
}
