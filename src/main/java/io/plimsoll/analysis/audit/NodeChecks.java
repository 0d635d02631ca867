package io.plimsoll.analysis.audit;

import static io.plimsoll.model.quantity.ResourceNames.CPU;
import static io.plimsoll.model.quantity.ResourceNames.MEMORY;

import io.plimsoll.engine.kubelet.allocatable.Ledger;
import io.plimsoll.engine.kubelet.swap.NodeSwap;
import io.plimsoll.model.cluster.NodeState;
import io.plimsoll.model.cluster.Platform;
import io.plimsoll.model.node.KubeletFeature;
import io.plimsoll.model.node.KubeletSettings;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.quantity.Quantity;
import io.plimsoll.model.quantity.ResourceNames;
import io.plimsoll.model.quantity.Resources;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The checks of one node whose kubelet has posted a status. */
record NodeChecks(NodeState state, Ledger ledger, @Nullable KubeletSettings settings, Platform platform) {

    private static final long MI = 1L << 20;
    private static final int ENOUGH_PERCENT = 5;
    private static final int WASTEFUL_PERCENT = 30;
    private static final int OVERCOMMIT_PERCENT = 200;

    /**
     * A reservation up to this size is never reported, because providers' defaults are a large share of a small node.
     */
    private static final Map<String, Long> NEVER_WASTEFUL = Map.of(CPU, 1100L, MEMORY, 2048 * MI);

    /**
     * The imagefs signals are not required: providers leave them out, and imagefs is usually the same disk as nodefs.
     */
    private static final List<String> REQUIRED_THRESHOLDS =
            List.of("memory.available", "nodefs.available", "nodefs.inodesFree");

    private static final Pattern KERNEL = Pattern.compile("(\\d{1,3})\\.(\\d{1,3})");

    List<Violation> violations() {
        List<Violation> violations = new ArrayList<>();
        for (String resource : List.of(CPU, MEMORY)) {
            reservation(resource).ifPresent(violations::add);
        }
        requestsAboveAllocatable().ifPresent(violations::add);
        overcommit().ifPresent(violations::add);
        PodCidrCheck.violation(node()).ifPresent(violations::add);
        secretsInSwap().ifPresent(violations::add);
        if (settings != null) {
            storageReservation().ifPresent(violations::add);
            thresholds(settings).ifPresent(violations::add);
            mismatch().ifPresent(violations::add);
            swap(settings).ifPresent(violations::add);
            ShutdownChecks.ofNode(state, settings).ifPresent(violations::add);
        }
        return violations;
    }

    private Optional<Violation> reservation(String resource) {
        long capacity = node().capacity().get(resource);
        long reserved = reserved(resource);
        long floor = Math.min(
                capacity * ENOUGH_PERCENT / 100,
                resource.equals(CPU) ? providerDefaultCpu(capacity) : providerDefaultMemory());
        String message = "%s%s of %s %s is reserved"
                .formatted(
                        statedReservation(resource) == null && reserved > 0 ? "At most " : "",
                        amount(resource, reserved),
                        amount(resource, capacity),
                        resource);
        if (reserved < floor) {
            return Optional.of(new Violation(
                    resource.equals(CPU) ? FindingCode.LowCpuReservation : FindingCode.LowMemoryReservation,
                    message + ", so pods can starve the kubelet and the system.",
                    "Reserve at least " + amount(resource, floor)
                            + " in kubeReserved and systemReserved. /pools shows how much the system daemons use."));
        }
        if (reserved > capacity / 100 * WASTEFUL_PERCENT && reserved > NEVER_WASTEFUL.getOrDefault(resource, 0L)) {
            return Optional.of(new Violation(
                    FindingCode.ExcessiveReservation,
                    message + ", which is " + percent(reserved, capacity) + "% of the node.",
                    "Lower kubeReserved and systemReserved towards what the system daemons use, which /pools shows."));
        }
        return resource.equals(MEMORY) ? mostMemoryWithheld() : Optional.empty();
    }

    /** A reservation that grows with maxPods can take most of a small node, although it is the provider's default. */
    private Optional<Violation> mostMemoryWithheld() {
        long capacity = node().capacity().get(MEMORY);
        long withheld = gap(MEMORY);
        return withheld <= capacity / 2
                ? Optional.empty()
                : Optional.of(new Violation(
                        FindingCode.ExcessiveReservation,
                        "Reservations and the eviction threshold take %s of %s memory, which is %d%% of the node."
                                .formatted(
                                        amount(MEMORY, withheld),
                                        amount(MEMORY, capacity),
                                        percent(withheld, capacity)),
                        "Use a larger machine, or lower kubeReserved. On EKS and AKS a lower maxPods does that, and this node allows "
                                + node().capacity().get(ResourceNames.PODS) + " pods."));
    }

    /** If the ledger has no reservations, the whole gap between capacity and allocatable counts as reserved. */
    private long reserved(String resource) {
        BigDecimal reserved = statedReservation(resource);
        return reserved == null ? gap(resource) : ResourceNames.amount(resource, new Quantity(reserved));
    }

    private @Nullable BigDecimal statedReservation(String resource) {
        Ledger.LedgerEntry entry = ledger.resources().get(resource);
        return entry == null ? null : entry.reservedForDaemons();
    }

    /** Huge pages are not counted, because pods can request them. */
    private long gap(String resource) {
        Resources capacity = node().capacity();
        long hugePages = resource.equals(MEMORY)
                ? capacity.names().stream()
                        .filter(ResourceNames::isHugePages)
                        .mapToLong(capacity::get)
                        .sum()
                : 0;
        return Math.max(0, capacity.get(resource) - node().allocatable().get(resource) - hugePages);
    }

    /**
     * GKE's and EKS's default, which they round down: 6% of the first core, 1% of the second, 0.5% of two more, 0.25%
     * of the rest.
     */
    private static long providerDefaultCpu(long millicores) {
        return Math.min(millicores, 1000) * 6 / 100
                + Math.max(0, Math.min(millicores, 2000) - 1000) / 100
                + Math.max(0, Math.min(millicores, 4000) - 2000) / 200
                + Math.max(0, millicores - 4000) / 400;
    }

    /** EKS's default, which is lower than GKE's and AKS's. */
    private long providerDefaultMemory() {
        return (255 + 11 * Math.min(node().capacity().get(ResourceNames.PODS), 110)) * MI;
    }

    private Optional<Violation> storageReservation() {
        String storage = ResourceNames.EPHEMERAL_STORAGE;
        long capacity = node().capacity().get(storage);
        return capacity == 0 || reserved(storage) > 0
                ? Optional.empty()
                : Optional.of(new Violation(
                        FindingCode.NoEphemeralStorageReservation,
                        "None of the node's " + amount(storage, capacity)
                                + " of ephemeral storage is reserved for system logs and images.",
                        "Set ephemeral-storage in kubeReserved or systemReserved, to 1Gi or more."));
    }

    private Optional<Violation> thresholds(KubeletSettings known) {
        String fix = "List every eviction signal in evictionHard"
                + (KubeletFeature.MergeDefaultEvictionSettings.isMissingOn(node())
                        ? "."
                        : ", or set mergeDefaultEvictionSettings: true.");
        if (known.evictionHard().isEmpty()) {
            return Optional.of(new Violation(
                    FindingCode.NoHardEviction,
                    "There is no hard eviction threshold, so the node runs out of memory or disk before the kubelet acts.",
                    fix));
        }
        boolean hasInodes = !node().machine().versions().operatingSystem().equals("windows");
        List<String> missing = REQUIRED_THRESHOLDS.stream()
                .filter(signal ->
                        !known.evictionHard().containsKey(signal) && (hasInodes || !signal.endsWith("inodesFree")))
                .toList();
        return missing.isEmpty()
                ? Optional.empty()
                : Optional.of(new Violation(
                        FindingCode.EvictionDefaultsDropped,
                        "There is no hard eviction threshold for " + String.join(", ", missing)
                                + ". Setting only some signals in evictionHard drops the defaults of the others.",
                        fix));
    }

    private Optional<Violation> mismatch() {
        List<String> gaps = ledger.resources().entrySet().stream()
                .filter(entry -> entry.getValue().unexplained().signum() != 0)
                .map(entry -> "%s %s %s"
                        .formatted(
                                ResourceNames.describe(
                                        entry.getKey(),
                                        new Quantity(
                                                entry.getValue().unexplained().abs())),
                                entry.getValue().unexplained().signum() > 0 ? "less" : "more",
                                entry.getKey()))
                .toList();
        return gaps.isEmpty()
                ? Optional.empty()
                : Optional.of(new Violation(
                        FindingCode.AllocatableMismatch,
                        "The node reports " + String.join(" and ", gaps)
                                + " as allocatable than its kubelet's settings imply.",
                        "Compare the kubelet's configuration file and flags with the node's /allocatable."
                                + " If the settings come from plimsoll.kubelet.declared, correct them there."));
    }

    private Optional<Violation> requestsAboveAllocatable() {
        Resources free = state.free();
        List<String> excess = free.names().stream()
                .filter(resource -> free.get(resource) < 0 && !mayBeServedByDra(resource))
                .map(resource -> "%s of %s %s"
                        .formatted(
                                amount(resource, state.occupancy().requested().get(resource)),
                                amount(resource, node().allocatable().get(resource)),
                                resource))
                .toList();
        return excess.isEmpty() || node().allocatable().names().isEmpty()
                ? Optional.empty()
                : Optional.of(
                        new Violation(
                                FindingCode.RequestsAboveAllocatable,
                                "The node's pods request more than is allocatable: " + String.join(" and ", excess)
                                        + ". If the kubelet restarts, it may reject some of them.",
                                "Move pods to other nodes, or restore the node's allocatable: bring back a missing device, or undo an increase of the reservations."));
    }

    private boolean mayBeServedByDra(String resource) {
        return platform.has(Platform.Feature.DRAExtendedResource)
                && ResourceNames.isExtended(resource)
                && node().capacity().get(resource) == 0;
    }

    private Optional<Violation> overcommit() {
        long allocatable = node().allocatable().get(MEMORY);
        long limits = state.occupancy().limits().get(MEMORY);
        return allocatable == 0 || percent(limits, allocatable) <= OVERCOMMIT_PERCENT
                ? Optional.empty()
                : Optional.of(
                        new Violation(
                                FindingCode.MemoryOvercommit,
                                "Memory limits on %s add up to %s, which is %d%% of its %s of allocatable memory."
                                        .formatted(
                                                node().name(),
                                                amount(MEMORY, limits),
                                                percent(limits, allocatable),
                                                amount(MEMORY, allocatable)),
                                "Bring the pods' memory requests closer to their limits. Otherwise they are evicted or OOM-killed when several peak at the same time."));
    }

    private Optional<Violation> swap(KubeletSettings known) {
        if (swapBytes() == 0) {
            return Optional.empty();
        }
        String has = "The node has " + amount(MEMORY, swapBytes()) + " of swap";
        if (known.failSwapOn()) {
            return Optional.of(new Violation(
                    FindingCode.SwapWithFailSwapOn,
                    has + " and failSwapOn is true, so its kubelet will fail at its next restart.",
                    "Set failSwapOn: false, or turn swap off."));
        }
        return known.swapBehavior() == KubeletSettings.SwapBehavior.NoSwap
                ? Optional.of(new Violation(
                        FindingCode.SwapUnused,
                        has + ", but swapBehavior is NoSwap, so no pod can use it.",
                        "Set memorySwap.swapBehavior: LimitedSwap, unless the swap is meant only for system daemons."))
                : Optional.empty();
    }

    /** The kubelet keeps Secrets out of swap with the tmpfs option noswap, which needs Linux 6.4. */
    private Optional<Violation> secretsInSwap() {
        String kernel = node().machine().versions().kernel();
        Matcher version = KERNEL.matcher(kernel);
        if (swapBytes() == 0
                || !version.lookingAt()
                || Integer.parseInt(version.group(1)) * 1000 + Integer.parseInt(version.group(2)) >= 6004) {
            return Optional.empty();
        }
        return Optional.of(new Violation(
                FindingCode.SecretsMayBeSwapped,
                "The node has %s of swap and runs the kernel %s. Unless the tmpfs option noswap was backported to that kernel, Secrets can be swapped to disk."
                        .formatted(amount(MEMORY, swapBytes()), kernel),
                "Use Linux 6.4 or newer, or encrypt the swap."));
    }

    private long swapBytes() {
        return Objects.requireNonNullElse(NodeSwap.capacityOf(node()), 0L);
    }

    private Node node() {
        return state.node();
    }

    private static long percent(long part, long whole) {
        return Math.round(100.0 * (double) part / (double) whole);
    }

    static String amount(String resource, long amount) {
        return ResourceNames.describe(resource, ResourceNames.quantity(resource, amount));
    }
}
