package io.plimsoll.diagnosis;

/** Each is described in docs/codes.md. */
public enum ProblemCode {
    Unschedulable,
    SchedulingGated,
    ImagePullFailed,
    ConfigMissing,
    VolumeMountFailed,
    StartFailed,
    InitContainerFailed,
    HookFailed,
    CrashLoop,
    OOMKilled,
    StartupProbeFailed,
    LivenessProbeFailed,
    ReadinessProbeFailed,
    ReadinessGateClosed,
    Evicted,
    DeadlineExceeded,
    NodeNotReady,
    StuckTerminating
}
