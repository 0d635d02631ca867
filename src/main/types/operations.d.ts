// More of the API's responses: pools, workloads, plans, the gate, enforcement, the history and a node's hardware.

declare namespace Api {
  interface Platform {
    version: string;
    versionSource: "setting" | "apiServer" | "newestKubelet" | "assumed";
    versionSupport: "tested" | "read" | "unknown";
    provider: string;
    providerEvidence: string[];
    admissionPlugins: string[];
    nodeMonitorGracePeriodSeconds: number;
    largeClusterSizeThreshold: number;
    warning?: string;
  }

  interface Cluster {
    unreadable: (Reference & { reason: string })[];
  }

  type Reservation = { reserved?: number; peak?: number; peakNode?: string; suggested?: number };

  /** The nodes of one pool and instance type. */
  interface Pool {
    pool: string;
    instanceType: string;
    nodes: number;
    warnings: string[];
    resources: Record<string, LedgerEntry>;
    system: Record<string, Reservation>;
  }

  type Pools = List<Pool> & { warnings: string[] };

  interface WorkloadRow {
    kind: string;
    namespace: string;
    name: string;
    health: "Healthy" | "Progressing" | "Unhealthy" | "Unknown";
    desired: number;
    desiredUnknown?: boolean;
    current: number;
    ready: number;
    rollout?: { state: string; strategy?: string; message: string };
    job?: { state: string; succeeded: number; completions?: number; failed?: number };
    problemCodes: string[];
    podProblemCodes: string[];
    uncertain?: boolean;
  }

  type Workloads = List<WorkloadRow> & { warnings: string[] };

  interface WorkloadDetail extends WorkloadRow {
    owner?: Reference;
    problems: Problem[];
    podProblems: { count: number; pods: string[]; nodes: string[]; problem: Problem }[];
    events: Event[];
    eventsUnavailable?: string;
    warnings: string[];
  }

  interface Wave {
    nodes: string[];
    addedBefore: string[];
    addedAfter: string[];
    completes: boolean;
    moved: number;
    waiting: number;
    drainSeconds: number;
    outages: Simulation["outages"];
  }

  type Plan = Pick<Simulation, "unchecked" | "warnings">;

  interface Upgrade extends Plan, Pick<Simulation, "survives" | "outcome" | "blockers" | "outages" | "workloads"> {
    completes: boolean;
    nodes: number;
    drainSeconds: number;
    waves: Wave[];
  }

  interface Removal {
    node: string;
    instanceType: string;
    zone: string;
    moves: Simulation["replaced"];
    drainSeconds: number;
    outages: Simulation["outages"];
  }

  type KeptReason = { obstacle: string; message: string; fix: string };
  type KeptNode = KeptReason & { node: string; otherReasons: KeptReason[] };

  interface Consolidation extends Plan {
    removable: Removal[];
    saved: Amounts;
    kept: KeptNode[];
  }

  interface GateCheck {
    name: string;
    verdict: string;
    message: string;
    details: string[];
    causes?: Note[];
    preexisting?: boolean;
  }

  interface Gate {
    verdict: "Pass" | "Fail" | "Unknown";
    source: Cluster["source"];
    checks: GateCheck[];
    skipped: string[];
    warnings: Note[];
    notChecked: Note[];
    skippedObjects: Placements["skipped"];
  }

  interface NodeEnforcement {
    node: string;
    writes: { action: string; message: string }[];
    warnings: { reason: string; message: string }[];
    releaseAt?: string;
  }

  interface Enforcement extends List<NodeEnforcement> {
    mode: "off" | "dry-run" | "condition" | "taint";
    taint: string;
    leads: boolean;
    leader?: string;
    problem?: string;
  }

  interface HistoryRecord {
    time: string;
    kind: string;
    reason: string;
    message: string;
    source: "Watch" | "Status" | "Event";
    zone?: string;
    node?: string;
    namespace?: string;
    pod?: string;
    owner?: string;
    omitted?: number;
  }

  interface History extends List<HistoryRecord> {
    notSeen: { from?: string; until?: string; reason: string }[];
    dropped: { kind: string; count: number; from: string; until: string }[];
    storage: "Memory" | "Files" | "Failing";
    warnings: string[];
  }

  interface Device {
    driver: string;
    pool: string;
    name: string;
    state: string;
    local: boolean;
    claims: { namespace: string; name: string; pods: string[]; adminAccess: boolean }[];
    attributes: Record<string, string | number | boolean>;
    capacity: Amounts;
  }

  interface NumaZone {
    name: string;
    resources: Record<string, { capacity: number; allocatable: number; available: number }>;
  }

  interface ShutdownGroup {
    priority: number;
    gracePeriodSeconds: number;
    startsBySeconds: number;
    pods: { namespace: string; name: string; terminationGracePeriodSeconds: number; cutShort: boolean }[];
  }

  interface NodeDetail {
    devices?: {
      drivers: { driver: string; total: number; free?: number }[];
      items: Device[];
      warnings: string[];
    };
    topology?: Record<"topologyManagerPolicy" | "topologyManagerScope" | "cpuManagerPolicy", string>;
    numa?: { policy?: string; scope?: string; zones: NumaZone[] };
    gracefulShutdown?: { enabled: boolean; order: ShutdownGroup[]; unchecked: string[] };
  }
}
