// The fields of the API's responses that the dashboard reads. /q/openapi lists all fields.

declare namespace Api {
  type Amounts = Record<string, number>;
  type Verdict = "Ready" | "NotReady" | "Unknown";
  type List<T> = { items: T[]; continue?: string };
  type Load = { allocatable: Amounts; requested: Amounts };
  type PodRef = { namespace: string; pod: string };
  type Reference = { kind: string; namespace?: string; name: string };
  type Search = { items: Reference[]; matches: number };
  type MissingInput = { input: string; reason: string; effect?: string };
  type Event = { reason: string; message: string; count: number; lastAt?: string };

  /** `nodes`, `pods` and `totals` are missing until `synced` is true. */
  interface Cluster {
    source: "cluster" | "snapshot" | "sample";
    synced: boolean;
    staleSeconds: number;
    now: string;
    platform?: Platform;
    nodes: number;
    pods: number;
    totals: Load & { verdicts: Record<Verdict, number>; unschedulable: number };
    unavailable: MissingInput[];
    broken: MissingInput[];
    unreadableObjects: number;
    memory?: { state: "Ok" | "Low" | "Full" | "Exceeded"; message?: string };
  }

  interface Node extends Load {
    name: string;
    region: string;
    zone: string;
    pool: string;
    verdict: Verdict;
    failing: string[];
    warning: string[];
    schedulable: boolean;
  }

  interface NodeDetail extends Node {
    createdAt?: string;
    roles: string[];
    conditions: { type: string; status: string }[];
    labels: Record<string, string>;
    taints: { key: string; value: string; effect: string }[];
    versions: Record<string, string | undefined>;
  }

  type Signal = { name: string; status: string; message: string; since?: string };

  interface Readiness {
    signals: Signal[];
    transitions: { at: string; from: Verdict; to: Verdict; evidence: Signal[] }[];
  }

  /** The calculator returns none of the fields after `allocatable`. */
  interface LedgerEntry {
    capacity: number;
    kubeReserved?: number;
    systemReserved?: number;
    evictionThreshold?: number;
    hugePages?: number;
    allocatable: number;
    formula?: string;
    unhealthyDevices?: number;
    reported?: number;
    unexplained?: number;
    requested?: number;
    free?: number;
  }

  interface Ledger {
    configSource?: "kubelet" | "declared" | "provider" | "none";
    resources: Record<string, LedgerEntry>;
    warnings: string[];
  }

  type SwapLimit = Partial<PodRef> & { container: string; limit: number | null; message: string };

  interface Swap {
    qosClass?: string;
    swapBehavior?: string;
    swapCapacity?: number | null;
    containers: SwapLimit[];
    warnings: string[];
  }

  interface Pressure {
    known: boolean;
    reason?: string;
    signals: {
      signal: string;
      available: number;
      hard?: number;
      soft?: number;
      untilHard?: number;
      untilSoft?: number;
    }[];
    evictionOrder: PodRef[];
    warnings: string[];
  }

  interface Zone {
    region: string;
    zone: string;
    state: string;
    size: number;
    unhealthy: number;
    evictionRate: number;
    reason: string;
  }

  type Zones = List<Zone> & { allZonesDown: boolean };

  interface Eviction extends PodRef {
    owner?: string;
    node: string;
    zone: string;
    state: string;
    notBefore?: string;
    expectedBy?: string;
    reason: string;
  }

  interface WorkloadEvictions {
    scheduled: number;
    waitingForTaint: number;
    halted: number;
    tolerated: number;
    notBefore?: string;
  }

  type Evictions = List<Eviction> & { workloads: WorkloadEvictions[]; warnings: string[] };

  interface Pod {
    namespace: string;
    name: string;
    owner?: string;
    phase: string;
    node?: string;
    ready: boolean;
    terminating: boolean;
    restarts: number;
    problemCodes: string[];
    uncertain?: boolean;
  }

  interface Problem {
    code: string;
    container?: string;
    message: string;
    uncertain: boolean;
    evidence: string[];
    fix?: string;
    references: Reference[];
  }

  interface Container {
    name: string;
    role: string;
    image: string;
    state?: string;
    reason?: string;
    ready?: boolean;
    lastExit?: { exitCode: number; reason: string; finishedAt?: string };
    restarts?: number;
    requests: Amounts;
    limits: Amounts;
  }

  interface PodDetail extends Pod {
    problems: Problem[];
    serving?: { ready: number; replicas: number };
    qosClass: string;
    priority: number;
    startedAt?: string;
    containers: Container[];
    termination: { gracePeriodSeconds: number; sequence: { afterSeconds?: number; event: string }[] };
    events: Event[];
    eventsUnavailable?: string;
  }

  interface QueuedPod {
    namespace: string;
    name: string;
    priority: number;
    state: string;
    reason: string;
    since?: string;
    node?: string;
    schedulerMessage?: string;
    unchecked: string[];
  }

  interface Finding {
    code: string;
    severity: string;
    subject: string;
    count: number;
    nodes?: string[];
    message: string;
    fix: string;
    references: Reference[];
  }

  type Findings = List<Finding> & { ignored: number; unchecked: string[] };

  interface NodeVerdict {
    name: string;
    feasible: boolean;
    score?: number;
    blockers: { reason: string; detail?: string }[];
  }

  interface Rollout {
    strategy: string;
    oldPods: number;
    maxSurge: number;
    maxUnavailable: number;
    completes: boolean;
    victims?: string[];
    message: string;
  }

  type ScaleUp = { answer: "Yes" | "No" | "Unknown"; pool?: string; reason: string; events?: string[] };
  type Location = { line: number; file?: string };

  interface Workload {
    kind: string;
    namespace: string;
    name: string;
    replicas: number;
    replicasFrom: string;
    location?: Location;
    podsRefused?: boolean;
    startFailures?: Note[];
    kubeletRefusals?: { node: string; replicas: number; reason: string; explanation: string; fix: string }[];
    placed: number;
    fits: boolean;
    placements: { node: string; replicas: number }[];
    unchecked: string[];
    warnings: string[];
    message?: string;
    smallestChange?: string;
    nearestMisses?: NodeVerdict[];
    preemption?: { node: string; victims: string[]; budgetViolations: number };
    rollout?: Rollout;
    scaleUp?: ScaleUp;
    maxReplicas?: number;
    stoppedBy?: string;
    nodes?: NodeVerdict[];
  }

  interface Note {
    message: string;
    location?: Location;
  }

  interface Placements {
    fits: boolean;
    workloads: Workload[];
    refusals: Note[];
    unchecked: Note[];
    notChecked: Note[];
    skipped: { kind: string; name: string; reason: string }[];
    warnings: string[];
  }

  interface Simulation {
    survives: boolean;
    outcome: "ManifestsDoNotFit" | "DrainHangs" | "PodsLost" | "Outage" | "NoOutage";
    displaced: number;
    zones: Zone[];
    replaced: (PodRef & { from: string; node: string; cause: string })[];
    stranded: (PodRef & {
      owner?: string;
      from: string;
      cause: string;
      obstacle: string;
      reason: string;
      fix: string;
      scaleUp?: ScaleUp;
    })[];
    blockers: {
      node: string;
      obstacle: string;
      message: string;
      fix: string;
      namespace?: string;
      owner?: string;
      pods: string[];
    }[];
    outages: { namespace: string; owner: string }[];
    workloads: {
      namespace: string;
      owner: string;
      replicas: number;
      ready: number;
      fewestReady: number;
      readyAfterwards: number;
    }[];
    blockingBudgets: { namespace: string; name: string; blockedPods: number }[];
    neededNodes: { like: string; count: number; pool: string; zone: string }[];
    nowPlaced: (PodRef & { node: string })[];
    reconfigured: {
      node: string;
      allocatableBefore: Amounts;
      allocatable: Amounts;
      swap: SwapLimit[];
      unfit: string[];
    }[];
    manifests?: Placements;
    timeline: { afterSeconds: number; event: string }[];
    unchecked: string[];
    warnings: string[];
  }
}
