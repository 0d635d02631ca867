package io.plimsoll.engine.kubelet.topology;

import io.plimsoll.engine.kubelet.topology.ExclusiveRequests.Unit;
import io.plimsoll.model.ObjectKey;
import io.plimsoll.model.quantity.ResourceList;
import io.plimsoll.model.quantity.ResourceNames;
import io.plimsoll.model.quantity.Resources;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Admits one pod to a kubelet whose state is known. An instance can be used only once. */
final class TopologyManager {
    /** After a refusal, the state is as before. */
    record Result(Allocations state, @Nullable KubeletRefusal refusal) {}

    /** A set of zones, or {@link #ANYWHERE}. It is preferred if no narrower set could hold the request when empty. */
    private record Hint(int mask, boolean preferred) {}

    private static final int ANYWHERE = 0;
    private static final long CPU = 1000;

    private final Machine machine;
    private final ManagerPolicies policies;
    private final Allocations before;
    private final Refusals refusals;
    private final Set<Integer> memoryGroups;

    private ZoneAmounts free;

    /** What the pod's init containers have taken, and its later containers may take over. */
    private ZoneAmounts reusable;

    /** What the current init container has taken. It becomes reusable for the next container. */
    private ZoneAmounts returning;

    TopologyManager(Machine machine, Allocations before) {
        this.machine = machine;
        this.before = before;
        policies = machine.policies();
        refusals = new Refusals(machine);
        memoryGroups = new HashSet<>(before.memoryGroups());
        free = before.free();
        reusable = ZoneAmounts.none(machine.size());
        returning = reusable;
    }

    Result admit(ObjectKey pod, ExclusiveRequests requests) {
        Optional<Hint> ofPod = requests.podScope() ? bestHint(requests.wholePod()) : Optional.empty();
        for (Unit container : requests.containers()) {
            Optional<Hint> hint = requests.podScope() ? ofPod : bestHint(container);
            if (hint.isEmpty()) {
                Unit unit = requests.podScope() ? requests.wholePod() : container;
                return new Result(before, refusals.unaligned(unit, partsOf(unit), free.plus(reusable)));
            }
            Optional<KubeletRefusal> refusal = allocate(container, hint.get());
            if (refusal.isPresent()) {
                return new Result(before, refusal.get());
            }
            reusable = reusable.plus(returning);
            returning = ZoneAmounts.none(machine.size());
        }
        Map<ObjectKey, ZoneAmounts> simulated = new HashMap<>(before.simulated());
        simulated.put(pod, before.free().minus(free));
        return new Result(new Allocations(free, memoryGroups, simulated, before.cores()), null);
    }

    /** The best set of zones that every manager prefers. Empty if there is none, and the policy requires one. */
    private Optional<Hint> bestHint(Unit unit) {
        if (policies.policy().equals("none")) {
            return Optional.of(new Hint(ANYWHERE, false));
        }
        // A Memory Manager that finds no set at all gives no hints, which counts as having no preference.
        List<List<Hint>> opinions = partsOf(unit).stream()
                .flatMap(part -> Stream.of(hintsFor(part)).filter(hints -> !hints.isEmpty() || !isMemory(part)))
                .toList();
        if (opinions.isEmpty()) {
            return Optional.of(new Hint(policies.requiresSingleZone() ? ANYWHERE : machine.allZones(), true));
        }
        return opinions.get(0).stream()
                .filter(hint -> hint.preferred() && opinions.stream().allMatch(hints -> hints.contains(hint)))
                .filter(hint -> !policies.requiresSingleZone() || Integer.bitCount(hint.mask()) == 1)
                .min(Comparator.comparing(Hint::mask, machine.ranking()))
                .or(() -> policies.requiresAlignment() ? Optional.empty() : Optional.of(new Hint(ANYWHERE, false)));
    }

    /** The CPUs and each kind of device get hints of their own. Memory and huge pages get theirs together, last. */
    private static List<Resources> partsOf(Unit unit) {
        ResourceList all = unit.amounts().toResourceList();
        Stream<ResourceList> separate = unit.amounts().names().stream()
                .filter(resource -> !ExclusiveRequests.isMemory(resource))
                .map(resource -> all.filter(resource::equals));
        return Stream.concat(separate, Stream.of(all.filter(ExclusiveRequests::isMemory)))
                .filter(part -> !part.isEmpty())
                .map(Resources::of)
                .toList();
    }

    private static boolean isMemory(Resources part) {
        return ExclusiveRequests.isMemory(part.names().get(0));
    }

    private List<Hint> hintsFor(Resources part) {
        int fewest = machine.fewestZonesFor(part);
        ZoneAmounts usable = free.plus(reusable);
        return machine.masks()
                .filter(mask -> usable.covers(mask, part))
                .filter(mask -> isMemory(part)
                        ? mayServeMemory(mask)
                        : reusable.in(machine.allZones() & ~mask, part.names().get(0)) == 0)
                .mapToObj(mask -> new Hint(mask, Integer.bitCount(mask) == fewest))
                .toList();
    }

    private boolean mayServeMemory(int mask) {
        if (memoryGroups.contains(mask)) {
            return true;
        }
        return Integer.bitCount(mask) == 1
                ? memoryGroups.stream().noneMatch(group -> (group & mask) != 0)
                : !Allocations.servesMemory(mask, free, machine);
    }

    private Optional<KubeletRefusal> allocate(Unit container, Hint hint) {
        for (Resources part : partsOf(container)) {
            if (isMemory(part)) {
                return allocateMemory(container, part, hint);
            }
            String resource = part.names().get(0);
            Optional<KubeletRefusal> refusal =
                    resource.equals(ResourceNames.CPU) ? checkCpus(container) : Optional.empty();
            if (refusal.isPresent()) {
                return refusal;
            }
            List<Integer> zones = packingOrder(hint.mask(), resource, part.get(resource));
            long inWholeCores = resource.equals(ResourceNames.CPU) ? takeWholeCores(container, hint.mask(), zones) : 0;
            take(container, resource, part.get(resource) - inWholeCores, zones);
        }
        return Optional.empty();
    }

    private Optional<KubeletRefusal> checkCpus(Unit container) {
        long cpus = container.amounts().get(ResourceNames.CPU) / CPU;
        long available = free.in(machine.allZones(), ResourceNames.CPU) / CPU;
        int threads = before.cores().threads();
        if (policies.requiresFullCores()) {
            if (cpus % threads != 0) {
                return Optional.of(refusals.partOfACore(container, cpus, threads));
            }
            long inFreeCores = available - freeSiblingsOfReserved();
            if (cpus > inFreeCores) {
                return Optional.of(refusals.tooFewCores(container, cpus, inFreeCores, threads));
            }
        }
        long usable = available + reusable.in(machine.allZones(), ResourceNames.CPU) / CPU;
        return cpus > usable ? Optional.of(refusals.tooFewCpus(container, cpus, usable)) : Optional.empty();
    }

    /** They are given out after all, as the last CPUs of their zone. */
    private long freeSiblingsOfReserved() {
        long atMost = 0;
        for (int zone = 0; zone < machine.size(); zone++) {
            long reserved = machine.capacity().at(zone, ResourceNames.CPU)
                    - machine.allocatable().at(zone, ResourceNames.CPU);
            atMost += Math.min(reserved * (before.cores().threads() - 1), free.at(zone, ResourceNames.CPU));
        }
        return Math.min(before.cores().reservedSiblings(), atMost / CPU);
    }

    /** The hint's zones come first. Among them, unused zones that the request fills, and then the fullest. */
    private List<Integer> packingOrder(int mask, String resource, long amount) {
        ZoneAmounts usable = free.plus(reusable);
        List<Integer> order = new ArrayList<>();
        long left = amount;
        for (int zone : ZoneAmounts.zonesIn(mask).toArray()) {
            long whole = machine.capacity().at(zone, resource);
            if (usable.at(zone, resource) == whole && whole <= left) {
                order.add(zone);
                left -= whole;
            }
        }
        IntStream.range(0, machine.size())
                .boxed()
                .filter(zone -> !order.contains(zone))
                .sorted(Comparator.<Integer, Boolean>comparing(zone -> (mask & (1 << zone)) == 0)
                        .thenComparingLong(zone -> usable.at(zone, resource)))
                .toList()
                .forEach(order::add);
        return order;
    }

    private Optional<KubeletRefusal> allocateMemory(Unit container, Resources memory, Hint hint) {
        Function<String, Optional<KubeletRefusal>> refused =
                cause -> Optional.of(refusals.noMemory(container, memory, free.plus(reusable), cause));
        int mask = hint.mask();
        if (!free.covers(mask, memory)) {
            boolean isDefault = mask == ANYWHERE;
            Optional<Hint> wider = hintsFor(memory).stream()
                    .filter(other -> (other.mask() & hint.mask()) == hint.mask())
                    .min(Comparator.comparingInt((Hint other) -> Integer.bitCount(other.mask()))
                            .thenComparingInt(Hint::mask));
            if (wider.isEmpty()) {
                return refused.apply(
                        isDefault
                                ? "failed to get the default NUMA affinity, no NUMA nodes with enough memory is available"
                                : "failed to find NUMA nodes to extend the current topology hint");
            }
            if (hint.preferred() && !wider.get().preferred()) {
                return refused.apply("failed to find the " + (isDefault ? "default" : "extended") + " preferred hint");
            }
            mask = wider.get().mask();
        }
        if (!mayServeMemory(mask)) {
            return refused.apply("preferred hint violates NUMA node allocation");
        }
        if (Integer.bitCount(mask) > 1) {
            memoryGroups.add(mask);
        }
        List<Integer> zones = ZoneAmounts.zonesIn(mask).boxed().toList();
        memory.names().forEach(resource -> take(container, resource, memory.get(resource), zones));
        return Optional.empty();
    }

    /**
     * Whole cores go first. So an init container's odd CPU is passed over if the rest of its core is taken, and it then
     * still ties the later containers to its zone. Returns the amount that was taken.
     */
    private long takeWholeCores(Unit container, int mask, List<Integer> zones) {
        long core = before.cores().threads() * CPU;
        long wanted = container.amounts().get(ResourceNames.CPU) / core * core;
        long left = wanted;
        for (int zone : zones) {
            long ofInit = reusable.at(zone, ResourceNames.CPU);
            long usable = ofInit + free.at(zone, ResourceNames.CPU);
            long amount = mask == ANYWHERE || (mask & (1 << zone)) != 0 ? Math.min(left, usable / core * core) : 0;
            long reused = Math.min(amount, usable % core == 0 ? ofInit : ofInit / core * core);
            move(container, ResourceNames.CPU, zone, reused, amount - reused);
            left -= amount;
        }
        return wanted - left;
    }

    private void take(Unit container, String resource, long amount, List<Integer> zones) {
        long left = amount;
        for (int zone : zones) {
            long reused = Math.min(left, reusable.at(zone, resource));
            long taken = Math.min(left - reused, free.at(zone, resource));
            move(container, resource, zone, reused, taken);
            left -= reused + taken;
        }
    }

    private void move(Unit container, String resource, int zone, long reused, long taken) {
        free = free.plus(zone, resource, -taken);
        reusable = reusable.plus(zone, resource, -reused);
        if (container.isInit()) {
            returning = returning.plus(zone, resource, reused + taken);
        }
    }
}
