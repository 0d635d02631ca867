package io.plimsoll.analysis.audit;

/** Each is described in docs/codes.md. */
public enum FindingCode {
    LowCpuReservation(Severity.warning),
    LowMemoryReservation(Severity.warning),
    ExcessiveReservation(Severity.warning),
    NoEphemeralStorageReservation(Severity.info),
    NoHardEviction(Severity.error),
    EvictionDefaultsDropped(Severity.warning),
    AllocatableMismatch(Severity.warning),
    AllocatableDrift(Severity.warning),
    RequestsAboveAllocatable(Severity.error),
    MemoryOvercommit(Severity.warning),
    MaxPodsAbovePodCidr(Severity.warning),
    SwapUnused(Severity.info),
    SwapWithFailSwapOn(Severity.error),
    SecretsMayBeSwapped(Severity.warning),
    ShutdownCutsDefaultGracePeriod(Severity.info),
    NodeNeverClaimed(Severity.warning),
    NodeStuckDeleting(Severity.warning),
    ZoneNearHalt(Severity.warning),
    PoolAtLimit(Severity.warning),
    PoolNearLimit(Severity.info),
    PodsRefused(Severity.error),
    KubeletRefusesPods(Severity.error),
    NoReadinessProbe(Severity.warning),
    LivenessSameAsReadiness(Severity.warning),
    LivenessKillsSlowStart(Severity.warning),
    PreStopOutlastsGrace(Severity.error),
    ShutdownCutsGracePeriod(Severity.warning),
    NoRequests(Severity.warning),
    MemoryLimitTooSmall(Severity.error),
    MemoryRequestTooSmall(Severity.warning),
    ToleratesEveryTaint(Severity.warning),
    ToleratesUnreachableForEver(Severity.warning),
    UnsteeredToleration(Severity.info),
    AntiAffinityExceedsDomains(Severity.error),
    ReplicasOnOneNode(Severity.warning),
    ReplicasInOneZone(Severity.warning),
    BudgetBlocksDrains(Severity.error),
    OverlappingBudgets(Severity.error);

    /** Worst first. */
    public enum Severity {
        error,
        warning,
        info
    }

    private final Severity severity;

    FindingCode(Severity severity) {
        this.severity = severity;
    }

    public Severity severity() {
        return severity;
    }
}
