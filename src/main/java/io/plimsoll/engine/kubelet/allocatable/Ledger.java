package io.plimsoll.engine.kubelet.allocatable;

import io.plimsoll.engine.devices.NodeDevices;
import io.plimsoll.engine.kubelet.allocatable.Calculation.CalculatedResource;
import io.plimsoll.model.cluster.NodeState;
import io.plimsoll.model.cluster.Platform;
import io.plimsoll.model.node.KnownSettings;
import io.plimsoll.model.node.KubeletSettings;
import io.plimsoll.model.quantity.Quantity;
import io.plimsoll.model.quantity.ResourceNames;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A breakdown of a real node's resources: the allocatable that its kubelet settings give, the allocatable that it
 * reports, and what its pods request.
 */
public record Ledger(
        String node,
        KnownSettings.ConfigSource configSource,
        List<String> warnings,
        Map<String, LedgerEntry> resources,
        @Nullable PidReservation pid,
        @Nullable NodeDevices devices) {
    /**
     * One resource, in base units. The reservations and the threshold are null unless the kubelet's settings or a
     * provider's formula give them.
     *
     * @param configSource {@code provider} if there is a formula, else null
     * @param formula the name of the provider's formula that gives exactly {@code reported}
     * @param hugePages null if the reservations are unknown and there are no huge pages
     * @param unhealthyDevices for extended resources only
     * @param allocatable capacity minus the deductions; if those are unknown, the same as {@code reported}
     * @param unexplained the part of the gap between capacity and {@code reported} that no deduction accounts for
     */
    public record LedgerEntry(
            KnownSettings.@Nullable ConfigSource configSource,
            @Nullable String formula,
            BigDecimal capacity,
            @Nullable BigDecimal kubeReserved,
            @Nullable BigDecimal systemReserved,
            @Nullable BigDecimal evictionThreshold,
            @Nullable BigDecimal hugePages,
            @Nullable BigDecimal unhealthyDevices,
            BigDecimal allocatable,
            BigDecimal reported,
            BigDecimal unexplained,
            BigDecimal requested,
            BigDecimal limits,
            BigDecimal free) {

        /** The sum of kubeReserved and systemReserved, or null if either is unknown. */
        public @Nullable BigDecimal reservedForDaemons() {
            return kubeReserved == null || systemReserved == null ? null : kubeReserved.add(systemReserved);
        }

        /** A deduction that is unknown in either entry is unknown in the sum. A formula is kept if both have it. */
        public LedgerEntry plus(LedgerEntry other) {
            return new LedgerEntry(
                    configSource == other.configSource ? configSource : null,
                    Objects.equals(formula, other.formula) ? formula : null,
                    capacity.add(other.capacity),
                    sum(kubeReserved, other.kubeReserved),
                    sum(systemReserved, other.systemReserved),
                    sum(evictionThreshold, other.evictionThreshold),
                    sumOfPresent(hugePages, other.hugePages),
                    sum(unhealthyDevices, other.unhealthyDevices),
                    allocatable.add(other.allocatable).stripTrailingZeros(),
                    reported.add(other.reported).stripTrailingZeros(),
                    unexplained.add(other.unexplained).stripTrailingZeros(),
                    requested.add(other.requested).stripTrailingZeros(),
                    limits.add(other.limits).stripTrailingZeros(),
                    free.add(other.free).stripTrailingZeros());
        }

        private static @Nullable BigDecimal sumOfPresent(@Nullable BigDecimal one, @Nullable BigDecimal other) {
            if (one == null) {
                return other;
            }
            return other == null ? one : sum(one, other);
        }

        private static @Nullable BigDecimal sum(@Nullable BigDecimal one, @Nullable BigDecimal other) {
            return one == null || other == null ? null : one.add(other).stripTrailingZeros();
        }
    }

    /** The provider's formulas are tried only if the kubelet's settings are unknown. */
    public static Ledger of(NodeState state, KnownSettings known, Platform.Provider provider) {
        KubeletSettings settings = known.settings();
        return settings == null ? inferred(state, known, provider) : calculated(state, known, settings);
    }

    private static Ledger calculated(NodeState state, KnownSettings known, KubeletSettings settings) {
        List<String> warnings = new ArrayList<>(known.warnings());
        Allocatable allocatable = Allocatable.of(state.node().capacity().toResourceList(), settings);
        allocatable.refusals().forEach(why -> warnings.add("The kubelet would not start with these settings: " + why));
        Map<String, LedgerEntry> entries = new TreeMap<>();
        for (String name : resourceNames(state)) {
            Derivation derivation = allocatable.resources().get(name);
            LedgerEntry entry = entry(name, state, derivation, null);
            entries.put(name, entry);
            if (derivation != null && entry.unexplained().signum() != 0) {
                warnings.add(mismatch(name, entry));
            }
        }
        return new Ledger(state.name(), known.source(), warnings, entries, PidReservation.of(settings), null);
    }

    private static Ledger inferred(NodeState state, KnownSettings known, Platform.Provider provider) {
        ProviderFormulas formulas = new ProviderFormulas(provider, state.node());
        Map<String, LedgerEntry> entries = new TreeMap<>();
        for (String name : resourceNames(state)) {
            entries.put(
                    name,
                    formulas.reproducing(name)
                            .map(formula ->
                                    entry(name, state, formula.appliedTo(unreserved(name, state)), formula.name()))
                            .orElseGet(() -> entry(name, state, null, null)));
        }
        List<String> reproduced = new ArrayList<>();
        List<String> missed = new ArrayList<>();
        entries.forEach((name, entry) -> {
            if (entry.formula() != null) {
                reproduced.add(name);
            } else if (entry.unexplained().signum() != 0 && formulas.cover(name)) {
                missed.add(name);
            }
        });
        List<String> warnings = new ArrayList<>(known.warnings());
        if (!reproduced.isEmpty()) {
            warnings.add(("The deductions from %s are inferred: a formula of %s gives exactly what the node reports."
                            + " Other settings with the same sum would give it too.")
                    .formatted(String.join(", ", reproduced), provider));
        }
        if (!missed.isEmpty()) {
            warnings.add("No formula of %s gives exactly what the node reports for %s, so that gap stays unexplained."
                    .formatted(provider, String.join(", ", missed)));
        }
        KnownSettings.ConfigSource source = reproduced.isEmpty() ? known.source() : KnownSettings.ConfigSource.provider;
        return new Ledger(state.name(), source, warnings, entries, null, null);
    }

    public Ledger withDevices(@Nullable NodeDevices ofNode) {
        return new Ledger(node, configSource, warnings, resources, pid, ofNode);
    }

    private static Iterable<String> resourceNames(NodeState state) {
        return state.free().paddedTo(state.node().capacity()).names();
    }

    private static Derivation unreserved(String name, NodeState state) {
        return Allocatable.withoutSettings(name, state.node().capacity().toResourceList());
    }

    private static LedgerEntry entry(
            String name, NodeState state, @Nullable Derivation derivation, @Nullable String formula) {
        Quantity capacity = state.node().capacity().quantity(name);
        Quantity reported = state.node().allocatable().quantity(name);
        Quantity requested = state.occupancy().requested().quantity(name);
        boolean known = derivation != null;
        CalculatedResource terms =
                CalculatedResource.of(name, derivation == null ? unreserved(name, state) : derivation);
        // No setting reserves a device. The kubelet only subtracts those that their device plugin reports as unhealthy.
        Quantity unhealthy =
                ResourceNames.isExtended(name) ? capacity.minus(reported).max(Quantity.ZERO) : null;
        Quantity explained = new Quantity(terms.allocatable()).minus(unhealthy == null ? Quantity.ZERO : unhealthy);
        return new LedgerEntry(
                formula == null ? null : KnownSettings.ConfigSource.provider,
                formula,
                capacity.value(),
                known ? terms.kubeReserved() : null,
                known ? terms.systemReserved() : null,
                known ? terms.evictionThreshold() : null,
                known || terms.hugePages().signum() > 0 ? terms.hugePages() : null,
                unhealthy == null ? null : unhealthy.value(),
                (known ? explained : reported).value(),
                reported.value(),
                explained.minus(reported).value(),
                requested.value(),
                state.occupancy().limits().quantity(name).value(),
                reported.minus(requested).value());
    }

    private static String mismatch(String name, LedgerEntry entry) {
        BigDecimal threshold = entry.evictionThreshold();
        boolean thresholdIgnored =
                threshold != null && threshold.add(entry.unexplained()).signum() == 0;
        return "%s: the node reports %s %s allocatable than its kubelet settings give.%s"
                .formatted(
                        name,
                        ResourceNames.describe(
                                name, new Quantity(entry.unexplained().abs())),
                        entry.unexplained().signum() > 0 ? "less" : "more",
                        thresholdIgnored
                                ? " The difference equals the hard eviction threshold, so the"
                                        + " kubelet probably runs with"
                                        + " --experimental-allocatable-ignore-eviction, which /configz does"
                                        + " not show."
                                : "");
    }
}
