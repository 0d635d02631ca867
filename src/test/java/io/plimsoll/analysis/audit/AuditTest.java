package io.plimsoll.analysis.audit;

import static io.plimsoll.lab.Yaml.NOW;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.decode.document.Field;
import io.plimsoll.decode.kubelet.KubeletSetup;
import io.plimsoll.engine.kubelet.allocatable.Ledger;
import io.plimsoll.engine.nodelifecycle.EvictionPolicy;
import io.plimsoll.engine.scheduler.SchedulerProfiles;
import io.plimsoll.engine.scheduler.state.NodeSnapshot;
import io.plimsoll.engine.workloads.Placer;
import io.plimsoll.lab.Autoscaled;
import io.plimsoll.lab.Yaml;
import io.plimsoll.model.ObjectReference;
import io.plimsoll.model.Selector;
import io.plimsoll.model.cluster.Cluster;
import io.plimsoll.model.cluster.Events;
import io.plimsoll.model.cluster.KubeletDeclarations;
import io.plimsoll.model.cluster.NodeState;
import io.plimsoll.model.cluster.Platform;
import io.plimsoll.model.node.KubeletSettings;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** For each code, a case that raises it and a similar one that does not. */
class AuditTest {

    private static final AuditPolicy POLICY = new AuditPolicy(Set.of(), "plimsoll/not-ready", EvictionPolicy.DEFAULTS);
    private static final String RESERVED = "kubeReserved: {cpu: 200m, memory: 1Gi, ephemeral-storage: 1Gi}";
    private static final String REQUESTS = "resources: {requests: {cpu: 100m}}";
    private static final String WELL = "conditions: [{type: Ready, status: 'True'}]";

    private record Case(FindingCode code, Supplier<Findings> raising, Supplier<Findings> near) {

        @Override
        public String toString() {
            return code.name();
        }
    }

    static Stream<Case> cases() {
        return Stream.of(ofNodes(), ofScaling(), ofWorkloads()).flatMap(Function.identity());
    }

    private static Stream<Case> ofScaling() {
        Function<Integer, Findings> limited = cpus -> audit(
                null, Autoscaled.karpenterNode("k", "a"), Autoscaled.nodePool("main", "limits: {cpu: " + cpus + "}"));
        return Stream.of(
                varied(FindingCode.PoolAtLimit, limited, 7, 8),
                varied(
                        FindingCode.PoolNearLimit,
                        target -> audit(null, Autoscaled.status(Autoscaled.group("web", 1, target, 10))),
                        8,
                        7),
                varied(FindingCode.NodeStuckDeleting, since -> audit(null, deleting(since)), "08:59", "09:01"),
                varied(
                        FindingCode.OverlappingBudgets,
                        second -> audit(
                                null,
                                Autoscaled.pod("p", "a", "1", Autoscaled.OWNED, ""),
                                Autoscaled.budget("one", 1),
                                Autoscaled.budget(second, 1)),
                        "two",
                        "one"));
    }

    private static String deleting(String since) {
        return Autoscaled.karpenterNode("k", "a")
                .replace("labels:", "deletionTimestamp: '2026-03-02T" + since + ":00Z', labels:");
    }

    private static Stream<Case> ofNodes() {
        String swap = "failSwapOn: false, memorySwap: {swapBehavior: LimitedSwap}, ";
        return Stream.of(
                varied(FindingCode.LowCpuReservation, cpu -> kubelet(RESERVED.replace("200m", cpu), ""), "79m", "80m"),
                varied(
                        FindingCode.LowMemoryReservation,
                        memory -> kubelet(RESERVED.replace("memory: 1Gi", "memory: " + memory), ""),
                        "819Mi",
                        "820Mi"),
                varied(
                        FindingCode.ExcessiveReservation,
                        memory -> kubelet(RESERVED.replace("memory: 1Gi", "memory: " + memory), ""),
                        "5Gi",
                        "4Gi"),
                varied(
                        FindingCode.NoEphemeralStorageReservation,
                        storage -> kubelet(RESERVED.replace("storage: 1Gi", "storage: " + storage), ""),
                        "'0'",
                        "1Gi"),
                varied(FindingCode.NoHardEviction, hard -> kubelet(RESERVED + hard, ""), ", evictionHard: {}", ""),
                varied(
                        FindingCode.EvictionDefaultsDropped,
                        merge -> kubelet(
                                RESERVED + ", evictionHard: {memory.available: 1Gi}, mergeDefaultEvictionSettings: "
                                        + merge,
                                ""),
                        "false",
                        "true"),
                varied(
                        FindingCode.AllocatableMismatch,
                        cpu -> audit(
                                RESERVED,
                                node("a", "", "capacity: {cpu: 4}, allocatable: {cpu: " + cpu + "}, " + WELL)),
                        "3700m",
                        "3800m"),
                varied(
                        FindingCode.AllocatableDrift,
                        memory -> audit(null, sized("a", "14Gi"), sized("b", "14Gi"), sized("c", memory)),
                        "13Gi",
                        "14300Mi"),
                varied(
                        FindingCode.RequestsAboveAllocatable,
                        memory -> audit(null, sized("a", "14Gi"), pod("p", "a", "requests: {memory: " + memory + "}")),
                        "15Gi",
                        "14Gi"),
                varied(
                        FindingCode.MemoryOvercommit,
                        limit -> audit(
                                null,
                                sized("a", "14Gi"),
                                pod("p", "a", "requests: {memory: 1Gi}, limits: {memory: " + limit + "}")),
                        "29Gi",
                        "28Gi"),
                varied(
                        FindingCode.MaxPodsAbovePodCidr,
                        prefix -> audit(
                                null,
                                sized("a", "14Gi")
                                        .replace(
                                                "status:",
                                                "spec: {podCIDRs: ['fd00::/64', 10.0.0.0/" + prefix + "]}, status:")),
                        26,
                        25),
                varied(
                        FindingCode.SwapUnused,
                        behavior -> kubelet(swap.replace("LimitedSwap", behavior) + RESERVED, "6.8.0"),
                        "NoSwap",
                        "LimitedSwap"),
                varied(
                        FindingCode.SwapWithFailSwapOn,
                        fails -> kubelet(swap.replace("false", fails) + RESERVED, "6.8.0"),
                        "true",
                        "false"),
                varied(
                        FindingCode.SecretsMayBeSwapped,
                        kernel -> kubelet(swap + RESERVED, kernel),
                        "5.15.0-1051",
                        "6.12.4"),
                varied(FindingCode.ShutdownCutsDefaultGracePeriod, total -> shuttingDown(total, ""), 39, 40),
                varied(
                        FindingCode.ShutdownCutsGracePeriod,
                        total -> shuttingDown(total, "terminationGracePeriodSeconds: 90, "),
                        99,
                        100),
                varied(
                        FindingCode.NodeNeverClaimed,
                        age -> audit(
                                null,
                                "{kind: Node, metadata: {name: a, creationTimestamp: " + NOW.minusSeconds(age) + "}}"),
                        61,
                        59),
                varied(
                        FindingCode.ZoneNearHalt,
                        size -> audit(
                                null,
                                IntStream.range(0, size)
                                        .mapToObj(index -> node(
                                                "n" + index, "", WELL.replace("True", index < 2 ? "False" : "True")))
                                        .toArray(String[]::new)),
                        5,
                        6));
    }

    private static Stream<Case> ofWorkloads() {
        String probes =
                "readinessProbe: {httpGet: {path: /up, port: 80}}, ports: [{name: http, containerPort: 80}], livenessProbe: {httpGet: {path: /up, port: http}, initialDelaySeconds: 10, failureThreshold: %d}";
        String apart =
                "affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: topology.kubernetes.io/zone, labelSelector: {matchLabels: {app: web}}}]}}";
        String budget =
                "\n---\n{kind: PodDisruptionBudget, metadata: {name: web}, spec: {selector: {matchLabels: {app: web}}, minAvailable: %s}}";
        return Stream.of(
                varied(
                        FindingCode.PodsRefused,
                        status -> audit(
                                null,
                                deployment(3, "", REQUESTS)
                                        + "status: {conditions: [{type: ReplicaFailure, reason: FailedCreate, status: '"
                                        + status + "'}]}"),
                        "True",
                        "False"),
                varied(FindingCode.KubeletRefusesPods, AuditTest::failedWith, "TopologyAffinityError", "Evicted"),
                varied(
                        FindingCode.NoReadinessProbe,
                        name -> container("ports: [{containerPort: 80, name: " + name + "}]"),
                        "http",
                        "metrics"),
                varied(FindingCode.LivenessSameAsReadiness, failures -> container(probes.formatted(failures)), 2, 3),
                varied(
                        FindingCode.LivenessKillsSlowStart,
                        startup -> container("livenessProbe: {tcpSocket: {port: 80}, periodSeconds: 2}" + startup),
                        "",
                        ", startupProbe: {tcpSocket: {port: 80}}"),
                varied(
                        FindingCode.PreStopOutlastsGrace,
                        seconds -> container(
                                "lifecycle: {preStop: {exec: {command: [sh, -c, 'drain; sleep " + seconds + "']}}}"),
                        30,
                        20),
                varied(
                        FindingCode.NoRequests,
                        resources -> manifests(deployment(2, "", resources)),
                        "",
                        "resources: {limits: {memory: 1Gi}}"),
                varied(
                        FindingCode.MemoryLimitTooSmall,
                        amount -> manifests(deployment(2, "", "resources: {limits: {memory: " + amount + "}}")),
                        "512m",
                        "512M"),
                varied(
                        FindingCode.MemoryRequestTooSmall,
                        amount -> manifests(deployment(2, "", "resources: {requests: {memory: " + amount + "}}")),
                        "512",
                        "1Mi"),
                varied(
                        FindingCode.ToleratesEveryTaint,
                        key -> podSpec("tolerations: [{operator: Exists, key: " + key + "}]"),
                        "''",
                        "CriticalAddonsOnly"),
                varied(
                        FindingCode.ToleratesUnreachableForEver,
                        seconds -> podSpec(
                                "tolerations: [{key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute"
                                        + seconds + "}]"),
                        "",
                        ", tolerationSeconds: 600"),
                varied(
                        FindingCode.UnsteeredToleration,
                        label -> podSpec("tolerations: [{key: team, value: db}], nodeSelector: {" + label + "}"),
                        "kubernetes.io/os: linux",
                        "team: db"),
                varied(
                        FindingCode.AntiAffinityExceedsDomains,
                        replicas -> manifests(deployment(replicas, apart, REQUESTS)),
                        3,
                        2),
                varied(FindingCode.ReplicasOnOneNode, second -> running("a1", second), "a1", "b1"),
                varied(FindingCode.ReplicasInOneZone, second -> running("a1", second), "a2", "b1"),
                varied(
                        FindingCode.BudgetBlocksDrains,
                        least -> manifests(deployment(5, "", REQUESTS) + budget.formatted(least)),
                        "81%",
                        "80%"));
    }

    @ParameterizedTest
    @MethodSource("cases")
    void onlyThatCodeIsReportedAndASimilarCaseIsClean(Case tried) {
        assertThat(tried.raising().get().items()).extracting(Finding::code).containsExactly(tried.code());
        assertThat(tried.near().get().items()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"'', 1", "system-cluster-critical, 0"})
    void aManifestGetsTheShutdownTimeOfItsPriorityClass(String priorityClass, int findings) {
        Placer placer = new Placer(
                Yaml.cluster(fleet().toArray(String[]::new)),
                Set.of(),
                SchedulerProfiles.DEFAULT,
                declared("shutdownGracePeriod: 80s, shutdownGracePeriodCriticalPods: 60s"),
                Yaml.noLimits(),
                NodeSnapshot.NONE);
        String manifest = deployment(
                2, "terminationGracePeriodSeconds: 60, priorityClassName: '" + priorityClass + "'", REQUESTS);

        assertThat(new Audit(POLICY, placer, false)
                        .ofManifests(Yaml.manifests(manifest), NOW)
                        .items())
                .hasSize(findings)
                .allMatch(finding -> finding.message().endsWith("after 20 s."));
    }

    @Test
    void everyCodeHasItsCase() {
        assertThat(cases()).extracting(Case::code).containsExactlyInAnyOrder(FindingCode.values());
    }

    /** From each provider's formula, for a machine of 64 cores and 256Gi. */
    @ParameterizedTest
    @CsvSource({"GKE, 230m, 12165Mi, 110", "EKS, 230m, 8362Mi, 737", "AKS, 740m, 650Mi, 30"})
    void theProvidersDefaultsPassOnALargeNode(String provider, String cpu, String memory, int pods) {
        String config =
                "maxPods: %d, kubeReserved: {cpu: %s, memory: %s}, evictionHard: {memory.available: 100Mi, nodefs.available: 10%%, nodefs.inodesFree: 5%%}"
                        .formatted(pods, cpu, memory);

        assertThat(audit(
                                config,
                                node(
                                        provider,
                                        "",
                                        "capacity: {cpu: 64, memory: 256Gi, pods: %d}, ".formatted(pods) + WELL))
                        .items())
                .extracting(Finding::code)
                .doesNotContain(
                        FindingCode.LowCpuReservation,
                        FindingCode.LowMemoryReservation,
                        FindingCode.EvictionDefaultsDropped);
    }

    /** EKS reserves 255Mi and 11Mi for each of 110 pods, also on a machine of 2Gi. */
    @Test
    void aSmallNodeThatReservesMostOfItsMemoryIsAFinding() {
        String status = "capacity: {memory: 2Gi, pods: 110}, allocatable: {memory: 483Mi, pods: 110}, " + WELL;

        assertThat(audit(null, node("a", "", status)).items())
                .singleElement()
                .satisfies(finding -> assertThat(finding.message()).contains("76% of the node"));
    }

    @ParameterizedTest
    @CsvSource({"'eks.amazonaws.com/compute-type: fargate', 0", "'type: virtual-kubelet', 0", "'type: other', 2"})
    void aVirtualNodeHasNoFindingsAboutItsSettings(String label, int findings) {
        String nothingReserved = "capacity: {cpu: 4, memory: 16Gi}, allocatable: {cpu: 4, memory: 16Gi}, " + WELL;

        assertThat(audit(null, node("a", label, nothingReserved)).items()).hasSize(findings);
    }

    @Test
    void similarNodesAreOneFindingAndAnAnnotationExcludesOne() {
        String bare = "capacity: {cpu: 4}, " + WELL;
        Findings findings = audit(
                null,
                node("a", "", bare),
                node("b", "", bare),
                node("c", "", bare)
                        .replace("name: c", "name: c, annotations: {plimsoll/ignore: 'X, LowCpuReservation'}"));

        assertThat(findings.items())
                .singleElement()
                .satisfies(finding -> assertThat(finding.nodes()).containsExactly("a", "b"));
        assertThat(findings.ignored()).isOne();
    }

    @Test
    void aDaemonSetMayTolerateAllAndALimitRangeGivesRequests() {
        String daemons = deployment(1, "tolerations: [{operator: Exists}]", "").replace("Deployment", "DaemonSet");
        String range =
                "\n---\n{kind: LimitRange, metadata: {name: r}, spec: {limits: [{type: Container, defaultRequest: {cpu: 10m}}]}}";

        assertThat(manifests(daemons + range).items()).isEmpty();
        assertThat(manifests(daemons.replace("{name: web}", "{name: web, annotations: {plimsoll/ignore: NoRequests}}"))
                        .ignored())
                .isOne();
    }

    @Test
    void aNodeThatIsStuckDeletingNamesWhatHoldsIt() {
        Findings findings = audit(
                null,
                deleting("01:00"),
                Autoscaled.budget("strict", 0),
                Autoscaled.pod("kept", "k", "1", "annotations: {karpenter.sh/do-not-disrupt: 'true'}", ""),
                Autoscaled.pod("covered", "k", "1", Autoscaled.OWNED, ""));

        assertThat(findings.items())
                .filteredOn(finding -> finding.code() == FindingCode.NodeStuckDeleting)
                .singleElement()
                .extracting(Finding::message)
                .asString()
                .contains(
                        "default/kept has the annotation karpenter.sh/do-not-disrupt",
                        "default/covered cannot be evicted, because the PodDisruptionBudget strict");
    }

    @Test
    void aFindingRefersToItsSubjectAndThenToWhatItNames() {
        Findings findings = audit(
                null,
                deleting("01:00"),
                Autoscaled.budget("one", 0),
                Autoscaled.budget("two", 0),
                Autoscaled.pod("covered", "k", "1", Autoscaled.OWNED, ""));
        ObjectReference one = new ObjectReference("PodDisruptionBudget", "default", "one");
        ObjectReference two = new ObjectReference("PodDisruptionBudget", "default", "two");

        assertThat(referencesOf(findings, FindingCode.NodeStuckDeleting))
                .containsExactly(
                        ObjectReference.toNode("k"), new ObjectReference("Pod", "default", "covered"), one, two);
        assertThat(referencesOf(findings, FindingCode.OverlappingBudgets))
                .hasSize(3)
                .endsWith(one, two);
        assertThat(referencesOf(running("a1", "a1"), FindingCode.ReplicasOnOneNode))
                .containsExactly(new ObjectReference("ReplicaSet", "default", "web"), ObjectReference.toNode("a1"));
        assertThat(audit(null, Autoscaled.status(Autoscaled.group("web", 1, 10, 10)))
                        .items())
                .singleElement()
                .satisfies(nodeGroup -> assertThat(nodeGroup.references()).isEmpty());
    }

    private static List<ObjectReference> referencesOf(Findings findings, FindingCode code) {
        return findings.items().stream()
                .filter(finding -> finding.code() == code)
                .findFirst()
                .orElseThrow()
                .references();
    }

    @Test
    void aBudgetThatIsSentIsComparedWithThoseInTheCluster() {
        String[] cluster = {
            Autoscaled.pod("p", "a", "1", Autoscaled.OWNED, ""),
            Autoscaled.pod("q", "a", "1", Autoscaled.OWNED, ""),
            Autoscaled.budget("one", 1)
        };

        assertThat(manifests(Autoscaled.budget("two", 1), cluster).items())
                .extracting(Finding::code)
                .containsExactly(FindingCode.OverlappingBudgets);
        assertThat(manifests(Autoscaled.budget("one", 1), cluster).items()).isEmpty();
    }

    @Test
    void replicasThatKeepApartMayCountOnNewNodes() {
        String apart = Autoscaled.deployment(3, "cpu: 1", Autoscaled.apartBy("kubernetes.io/hostname"));
        String node = Autoscaled.karpenterNode("k", "a");

        assertThat(manifests(apart, node, Autoscaled.nodePool("main", "limits: {cpu: 12}"))
                        .items())
                .isEmpty();
        assertThat(manifests(apart, node, Autoscaled.nodePool("main", "limits: {nodes: 2}"))
                        .items())
                .singleElement()
                .extracting(Finding::message)
                .asString()
                .contains("stay Pending", "a limit of 2 for nodes");
    }

    private static <T> Case varied(FindingCode code, Function<T, Findings> audit, T raising, T near) {
        return new Case(code, () -> audit.apply(raising), () -> audit.apply(near));
    }

    private static String node(String name, String labels, String status) {
        return "{kind: Node, metadata: {name: %s, labels: {%s}}, status: {%s}}".formatted(name, labels, status);
    }

    private static String sized(String name, String allocatable) {
        return node(
                name,
                "node.kubernetes.io/instance-type: m",
                "capacity: {memory: 16Gi, pods: 110}, allocatable: {pods: 110, memory: " + allocatable + "}, " + WELL);
    }

    private static String pod(String name, String node, String resources) {
        return "{kind: Pod, metadata: {name: %s, ownerReferences: [{kind: ReplicaSet, name: web, controller: true}]}, spec: {nodeName: %s, containers: [{name: c, resources: {%s}}]}}"
                .formatted(name, node, resources);
    }

    /** A node that reports exactly the allocatable that its settings imply. With a kernel, it has swap. */
    private static Findings kubelet(String config, String kernel) {
        String capacity = "capacity: {cpu: 4, memory: 16Gi, ephemeral-storage: 100Gi, pods: 110}, " + WELL
                + (kernel.isEmpty() ? "" : ", nodeInfo: {kernelVersion: " + kernel + ", swap: {capacity: 1073741824}}");
        Cluster plain = Yaml.cluster(node("a", "", capacity));
        NodeState state = plain.node("a").orElseThrow();
        String allocatable =
                Ledger.of(state, declared(config).settingsOf(state), Platform.Provider.NONE)
                        .resources()
                        .entrySet()
                        .stream()
                        .map(entry -> entry.getKey() + ": "
                                + entry.getValue().allocatable().toPlainString())
                        .collect(joining(", "));
        return audit(config, node("a", "", capacity + ", allocatable: {" + allocatable + "}"));
    }

    /** Critical pods get 10 of the seconds. */
    private static Findings shuttingDown(int seconds, String podSpec) {
        return audit(
                RESERVED + ", shutdownGracePeriodCriticalPods: 10s, shutdownGracePeriod: " + seconds + "s",
                node("a", "", "capacity: {cpu: 4, pods: 110}, allocatable: {cpu: 3800m, pods: 110}, " + WELL),
                pod("p", "a", "requests: {cpu: 1}").replace("nodeName:", podSpec + "nodeName:"));
    }

    private static KubeletDeclarations declared(String config) {
        KubeletSettings settings = KubeletSetup.of(Yaml.field("{" + config + "}"), Field.absent("flags"))
                .settings();
        return new KubeletDeclarations(
                List.of(new KubeletDeclarations.Declaration("all", Selector.EVERYTHING, settings, List.of())));
    }

    private static Findings audit(String config, String... objects) {
        Placer placer = new Placer(
                Yaml.cluster(objects),
                Set.of(),
                SchedulerProfiles.DEFAULT,
                config == null ? KubeletDeclarations.NONE : declared(config),
                Yaml.noLimits(),
                NodeSnapshot.NONE);
        return new Audit(POLICY, placer, false).ofCluster(node -> Events.NONE, (kind, key) -> Events.NONE, NOW);
    }

    /** Two zones, each with two ordinary nodes and a dedicated one. */
    private static Stream<String> fleet() {
        return Stream.of("a1", "a2", "a3", "b1", "b2", "b3").map(name -> {
            String labels = "kubernetes.io/os: linux, topology.kubernetes.io/zone: " + name.charAt(0);
            String status = "capacity: {pods: 110, memory: 16Gi}, allocatable: {pods: 110, memory: 14Gi}, " + WELL;
            return name.endsWith("3")
                    ? node(name, labels + ", team: db", status)
                            .replace(
                                    "status: {cap",
                                    "spec: {taints: [{key: team, value: db, effect: NoSchedule}]}, status: {cap")
                    : node(name, labels, status);
        });
    }

    private static Findings failedWith(String reason) {
        return audit(
                null,
                Stream.of("p", "q", "r")
                        .map(name -> pod(name, "a1", "")
                                .replaceFirst("}$", ", status: {phase: Failed, reason: " + reason + "}}"))
                        .toArray(String[]::new));
    }

    private static Findings running(String first, String second) {
        String requests = "requests: {memory: 1Gi}";
        return audit(
                null,
                Stream.concat(fleet(), Stream.of(pod("p", first, requests), pod("q", second, requests)))
                        .toArray(String[]::new));
    }

    private static String deployment(int replicas, String podSpec, String container) {
        return """
                kind: Deployment
                metadata: {name: web}
                spec: {replicas: %d, selector: {matchLabels: {app: web}},
                  template: {metadata: {labels: {app: web}}, spec: {containers: [{name: c, image: c, %s}], %s}}}
                """.formatted(replicas, container, podSpec);
    }

    private static Findings container(String fields) {
        return manifests(deployment(2, "", REQUESTS + ", " + fields));
    }

    private static Findings podSpec(String fields) {
        return manifests(deployment(2, fields, REQUESTS));
    }

    private static Findings manifests(String yaml) {
        return manifests(yaml, fleet().toArray(String[]::new));
    }

    private static Findings manifests(String yaml, String... cluster) {
        return new Audit(POLICY, Yaml.placer(Yaml.cluster(cluster), Set.of()), false)
                .ofManifests(Yaml.manifests(yaml), NOW);
    }
}
