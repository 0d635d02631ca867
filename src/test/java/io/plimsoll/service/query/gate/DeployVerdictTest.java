package io.plimsoll.service.query.gate;

import static io.plimsoll.analysis.gate.Check.Result.Fail;
import static io.plimsoll.analysis.gate.Check.Result.Pass;
import static io.plimsoll.analysis.gate.Check.Result.Unknown;
import static io.plimsoll.lab.TestCluster.DISK_PRESSURE;
import static io.plimsoll.lab.TestCluster.HEALTHY;
import static io.plimsoll.lab.TestCluster.NOT_READY;
import static io.plimsoll.lab.TestCluster.node;
import static io.plimsoll.lab.TestCluster.pod;
import static io.plimsoll.lab.Yaml.NOW;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.plimsoll.analysis.audit.FindingCode;
import io.plimsoll.analysis.gate.AllowedUnchecked;
import io.plimsoll.analysis.gate.Check;
import io.plimsoll.analysis.gate.GatePolicy;
import io.plimsoll.decode.object.ManifestStream;
import io.plimsoll.decode.schema.ServedKinds;
import io.plimsoll.lab.Devices;
import io.plimsoll.lab.Http;
import io.plimsoll.lab.Yaml;
import io.plimsoll.model.Note;
import io.plimsoll.model.cluster.Kind;
import io.plimsoll.model.workload.Manifests;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * The verdicts that a control plane without kubelets, disks, Helm or operators cannot confirm. {@code
 * AgreesWithARealDeployIT} has the others.
 */
class DeployVerdictTest extends GateFixture {
    private static final String DISK = "volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]";

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            helm.sh/hook: 'pre-install,pre-upgrade' | 4 | Pass
            helm.sh/hook: pre-install               | 5 | Fail
            helm.sh/hook: pre-upgrade               | 5 | Pass
            helm.sh/hook: post-install              | 1 | Pass
            helm.sh/hook: post-install              | 2 | Fail
            helm.sh/hook: test                      | 5 | Pass
            argocd.argoproj.io/hook: PreSync        | 4 | Pass
            argocd.argoproj.io/hook: Sync           | 2 | Fail
            argocd.argoproj.io/hook: PostSync       | 2 | Fail
            argocd.argoproj.io/hook: SyncFail       | 5 | Pass
            other: annotation                       | 2 | Fail
            """)
    void aHookNeedsRoomOnlyInItsPhase(String annotation, int cpus, Check.Result verdict) {
        send(job("migrate", annotation, cpus, ""), deployment("web", 2, 3, "", ""));

        assertThat(ask().verdict()).as(ask()::text).isEqualTo(verdict);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            2 | count: 1                                                 | Pass    | fit
            3 | count: 1                                                 | Fail    | cannot allocate all claims
            2 | selectors: [{cel: {expression: 'isURL(device.driver)'}}] | Unknown | allowUnchecked=resourceClaims
            """)
    void eachReplicaNeedsADeviceThatIsKnownToMatch(int replicas, String request, Check.Result verdict, String text) {
        cluster.apply(Devices.CLASS);
        cluster.apply(Devices.slice("a", 2));
        send(Devices.template(Devices.asking(request)), deployment("train", replicas, 1, "", Devices.OWN_CLAIM));

        assertThat(ask().verdict()).as(ask()::text).isEqualTo(verdict);
        assertThat(ask().text()).contains(text);
    }

    @Test
    void hooksRunOneAfterAnother() {
        String hook = "helm.sh/hook: pre-install";
        send(job("a", hook, 4, ""), job("b", hook, 4, ""), job("c", hook, 4, ""));

        assertPasses(Check.Name.fit);
    }

    @Test
    void anUpgradeHookRunsBesideTheOldPods() {
        run("web", "a", 3, "");
        run("web", "b", 3, "");
        send(job("migrate", "helm.sh/hook: pre-upgrade", 2, ""), deployment("web", 2, 1, "", ""));

        assertWorst(Check.Name.fit, Fail);
    }

    @Test
    void anEarlyHookCannotUseWhatTheReleaseCreatesLater() {
        String hook = job("migrate", "helm.sh/hook: pre-install", 1, "serviceAccountName: runner");
        String account = "{apiVersion: v1, kind: ServiceAccount, metadata: {name: runner, annotations: {%s}}}";

        send(hook, account.formatted(""));
        assertWorst(Check.Name.fit, Fail);
        assertThat(ask().text()).contains("ServiceAccount default/runner is in the manifests, but is created after");
    }

    /** Helm orders hooks of equal weight by name, whatever their kind. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            helm.sh/hook: pre-install        | z | helm.sh/hook: pre-install, helm.sh/hook-weight: '-1'                 | Pass
            helm.sh/hook: pre-install        | a | helm.sh/hook: pre-install, helm.sh/hook-weight: '5'                  | Fail
            helm.sh/hook: pre-install        | a | helm.sh/hook: pre-install                                            | Pass
            helm.sh/hook: pre-install        | m | helm.sh/hook: pre-install                                            | Pass
            helm.sh/hook: pre-install        | z | helm.sh/hook: pre-install                                            | Fail
            helm.sh/hook: post-install       | z | helm.sh/hook: post-install, helm.sh/hook-weight: '5'                 | Fail
            helm.sh/hook: post-install       | z | helm.sh/hook: pre-install, helm.sh/hook-weight: '5'                  | Pass
            helm.sh/hook: post-install       | z | other: annotation                                                    | Pass
            argocd.argoproj.io/hook: PreSync | z | argocd.argoproj.io/hook: PreSync                                     | Pass
            argocd.argoproj.io/hook: PreSync | a | argocd.argoproj.io/hook: PreSync, argocd.argoproj.io/sync-wave: '1'  | Fail
            """)
    void aHookCanUseOnlyEarlierHooks(String ofJob, String account, String ofAccount, Check.Result verdict) {
        send(
                job("m", ofJob, 1, "serviceAccountName: " + account),
                "{apiVersion: v1, kind: ServiceAccount, metadata: {name: %s, annotations: {%s}}}"
                        .formatted(account, ofAccount));

        assertThat(ask().verdict()).as(ask()::text).isEqualTo(verdict);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "priorityClassName: data | scheduling.k8s.io/v1 | PriorityClass | value: 10",
                "runtimeClassName: data | node.k8s.io/v1 | RuntimeClass | handler: a",
                DISK
                        + " | v1 | PersistentVolumeClaim | spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1}}}"
            })
    void aHookIsToldWhatIsCreatedAfterIt(String podSpec, String apiVersion, String kind, String fields) {
        send(
                job("migrate", "helm.sh/hook: pre-install", 1, podSpec),
                "{apiVersion: %s, kind: %s, metadata: {name: data}, %s}".formatted(apiVersion, kind, fields));

        assertWorst(Check.Name.fit, Fail);
        assertThat(ask().checks().get(0).message())
                .contains(kind, "data is in the manifests, but is created after this hook");
        assertThat(ask().checks().get(0).details()).noneMatch(detail -> detail.contains("unknown"));
    }

    @Test
    void aDeploymentThatWasPausedByHandStaysPaused() {
        cluster.apply(deployment("web", 1, 1, "paused: true,", ""));
        send(deployment("web", 1, 2, "", ""));
        assertWorst(Check.Name.fit, Fail);

        send(deployment("web", 1, 2, "paused: false,", ""));
        assertPasses(Check.Name.fit);
    }

    @Test
    void whatHelmDoesDifferentlyIsAWarning() {
        cluster.apply("{kind: Namespace, metadata: {name: default}}");
        String source = "# Source: chart/templates/a.yaml\n";
        send(
                source
                        + deployment("web", 1, 1, "", "nodeSelector: {pool: null}")
                                .replace("requests:", "limits: {cpu: null}, requests:"),
                source
                        + "{apiVersion: v1, kind: ConfigMap, metadata: {name: large}, data: {a: %s}}"
                                .formatted("a".repeat(300_000)),
                source
                        + "{apiVersion: v1, kind: Secret, metadata: {name: a}, type: kubernetes.io/tls, data: {tls.crt: null, tls.key: null}}",
                source + job("test", "helm.sh/hook: test", 1, "").replace("image: app", "image: ''"));

        assertPasses(Check.Name.apply);
        assertThat(ask().warnings())
                .extracting(Note::message)
                .satisfiesExactly(
                        warning -> assertThat(warning)
                                .contains("nodeSelector.pool is null", "Helm 4 keeps it as an empty value"),
                        warning -> assertThat(warning).contains("limits.cpu is null", "Helm 4 keeps it as zero"),
                        warning -> assertThat(warning).contains("image must not be empty", "does not run this hook"),
                        warning -> assertThat(warning).startsWith("ConfigMap default/large is too large"));
    }

    @Test
    void anotherNamespaceIsWarnedOfOnce() {
        String both = Stream.of("a", "b")
                .map(name -> "---\n"
                        + deployment(name, 1, 1, "", "")
                                .replace("{name: " + name + "}", "{name: " + name + ", namespace: new}"))
                .collect(Collectors.joining("\n"));
        manifests = ManifestStream.read(
                both.getBytes(UTF_8),
                new ManifestStream.Options(
                        Optional.of(Yaml.field("shop")), "default", ServedKinds.withoutCluster("a test"), false));

        assertThat(ask().text())
                .containsOnlyOnce("kubectl apply -n shop would refuse")
                .containsOnlyOnce("does not exist yet");
    }

    @ParameterizedTest
    @CsvSource({
        "Pending, 3, until it is bound",
        "Bound, 3, StorageClass fixed does not set allowVolumeExpansion",
        "Bound, 1, cannot shrink"
    })
    void aClaimThatCannotBeResizedNamesTheCause(String phase, int size, String cause) {
        String claim =
                "{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data}, spec: {storageClassName: fixed, volumeName: disk,"
                        + " accessModes: [ReadWriteOnce], resources: {requests: {storage: %dGi}}}, status: {phase: %s}}";
        cluster.apply("{kind: StorageClass, metadata: {name: fixed}, provisioner: disks}");
        cluster.apply(claim.formatted(2, phase));
        send(claim.formatted(size, phase));

        assertWorst(Check.Name.apply, Fail);
        assertThat(ask().checks().get(0).message()).contains(cause, "can lose its data");
    }

    @Test
    void objectsThatMakeNoPodsShareOneLine() {
        send(
                deployment("web", 1, 1, "", ""),
                "{apiVersion: v1, kind: ServiceAccount, metadata: {name: a}}",
                "{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: a}}",
                "{apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {name: a}}");

        assertThat(ask().skippedObjects()).hasSize(3);
        assertThat(ask().text())
                .endsWith("Objects that make no pods: 3 (PodDisruptionBudget, Role and ServiceAccount).\n")
                .doesNotContain("No pods placed");
    }

    @Test
    void aKindThatCannotBeReadLeavesTheVerdictAndIsNamed() {
        cluster.forbid(Kind.ServiceAccount);
        cluster.forbid(Kind.Namespace);
        send(deployment("web", 1, 1, "", "serviceAccountName: runner"));

        assertPasses(Check.Name.fit);
        assertThat(ask().text()).contains("ServiceAccount runner", "Pod Security");
    }

    @Test
    void configMapsAndSecretsThatTheManifestsLackAreNamed() {
        send(deployment("web", 1, 1, "", """
                        volumes: [{name: a, configMap: {name: sent}}, {name: b, secret: {secretName: tls}},
                          {name: c, configMap: {name: extra, optional: true}}]"""), "{apiVersion: v1, kind: ConfigMap, metadata: {name: sent}}");

        assertPasses(Check.Name.apply);
        assertThat(ask().notChecked())
                .extracting(Note::message)
                .anyMatch(message -> message.contains("needs Secret default/tls, which"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            monitoring.coreos.com/v1  | Prometheus      | {}                                               | Unknown
            postgresql.cnpg.io/v1     | Cluster         | {instances: 3}                                   | Unknown
            serving.knative.dev/v1    | Service         | {template: {spec: {containers: [{image: app}]}}} | Unknown
            example.com/v1            | Cache           | {nodes: [{resources: {limits: {memory: 1Gi}}}]}  | Unknown
            argoproj.io/v1alpha1      | Rollout         | {workloadRef: {kind: Deployment, name: web}}     | Unknown
            monitoring.coreos.com/v1  | ServiceMonitor  | {endpoints: [{port: http}]}                      | Pass
            kafka.strimzi.io/v1beta2  | KafkaTopic      | {replicas: 3}                                    | Pass
            kyverno.io/v1             | ClusterPolicy   | {rules: [{spec: {containers: [{image: '*'}]}}]}  | Pass
            keda.sh/v1alpha1          | ScaledObject    | {minReplicaCount: 1}                             | Pass
            """)
    void aKindThatMakesPodsIsUnknownUntilItIsAccepted(
            String apiVersion, String kind, String spec, Check.Result verdict) {
        send(
                deployment("web", 1, 1, "", ""),
                "{apiVersion: %s, kind: %s, metadata: {name: x}, spec: %s}".formatted(apiVersion, kind, spec));

        assertThat(ask().skippedObjects()).extracting(Manifests.Skipped::kind).containsExactly(kind);
        allowUnchecked = AllowedUnchecked.of(List.of("volumes"));
        assertThat(ask().verdict()).isEqualTo(verdict);
        allowUnchecked = AllowedUnchecked.of(List.of("volumes", kind));
        assertThat(ask().verdict()).isEqualTo(Pass);
    }

    @Test
    void aRefusalFailsWhateverElseIsUnknownUnlessTheDataIsStale() {
        send(deployment("web", 1, 1, "", "schedulerName: other").replace("image: app", "image: ''"));
        assertWorst(Check.Name.apply, Fail);

        cluster.breakWatch(Kind.Node);
        cluster.advanceSeconds(31);
        assertWorst(Check.Name.source, Unknown);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            canary: {maxSurge: 1, maxUnavailable: 0}               | Pass
            canary: {trafficRouting: {}, dynamicStableScale: true} | Pass
            canary: {trafficRouting: {}}                           | Fail
            blueGreen: {activeService: web}                        | Fail
            """)
    void anArgoRolloutNeedsTheRoomThatItsStrategyTakes(String strategy, Check.Result verdict) {
        cluster.apply(
                "{kind: ReplicaSet, metadata: {name: web-5d8f7c9b4, ownerReferences: [{kind: Rollout, name: web, controller: true}]}}");
        run("web", "a", 2, "");
        run("web", "a", 2, "");
        run("web", "b", 2, "");
        send(deployment("web", 3, 2, "strategy: {" + strategy + "},", "")
                .replace("apps/v1, kind: Deployment", "argoproj.io/v1alpha1, kind: Rollout"));

        assertThat(ask().verdict()).as(ask()::text).isEqualTo(verdict);
    }

    @Test
    void anInvalidRolloutIsARefusalAndNotAnError() {
        send("{apiVersion: argoproj.io/v1alpha1, kind: Rollout, metadata: {name: web}, spec: {replicas: many}}");

        assertWorst(Check.Name.apply, Fail);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            csi: {driver: disks} | ReadWriteOnce | 3 |                             | Fail
            csi: {driver: disks} | ReadWriteOnce | 1 |                             | Pass
            csi: {driver: disks} | ReadWriteOnce | 3 | strategy: {type: Recreate}, | Pass
            csi: {driver: disks} | ReadWriteMany | 3 |                             | Pass
            csi: {driver: files} | ReadWriteOnce | 3 |                             | Pass
            nfs: {path: /}       | ReadWriteOnce | 3 |                             | Pass
            """)
    void aSurgePodMustFitOnTheNodeThatHasItsDisk(
            String source, String mode, int cpus, String strategy, Check.Result verdict) {
        addDisk(source, mode);
        run("web", "a", 3, DISK);
        send(deployment("web", 1, cpus, Objects.toString(strategy, ""), DISK));

        assertThat(ask().verdict()).as(ask()::text).isEqualTo(verdict);
    }

    /** The real controllers did this with three replicas in a full quota. */
    @ParameterizedTest
    @CsvSource({"0, 1, Pass", "1, 2, Pass", "1, 3, Pass", "1, 1, Fail", "2, 1, Fail"})
    void aSurgeThatAQuotaRefusesStepAfterStepStalls(int maxSurge, int maxUnavailable, Check.Result verdict) {
        cluster.apply(
                "{kind: ResourceQuota, metadata: {name: team}, spec: {hard: {requests.cpu: 3}}, status: {hard: {requests.cpu: 3}, used: {requests.cpu: 3}}}");
        List.of("a", "a", "b").forEach(node -> run("web", node, 1, ""));
        String strategy =
                "strategy: {rollingUpdate: {maxSurge: %d, maxUnavailable: %d}},".formatted(maxSurge, maxUnavailable);
        send(deployment("web", 3, 1, strategy, ""));

        assertThat(ask().verdict()).as(ask()::text).isEqualTo(verdict);
        assertThat(ask().text().contains("pauses longer")).isEqualTo(verdict == Fail);
    }

    @Test
    void replicasThatShareADiskMustFitOnOneNode() {
        addDisk("csi: {driver: disks}", "ReadWriteOnce");
        send(deployment("web", 2, 2, "", DISK));
        assertPasses(Check.Name.fit);
        send(deployment("web", 2, 3, "", DISK));
        assertWorst(Check.Name.fit, Fail);
    }

    @Test
    void aPodThatNamesItsOperatingSystemMustBeSteeredToIt() {
        for (String system : List.of("linux", "windows")) {
            cluster.apply(
                    "{kind: Node, metadata: {name: %s, labels: {kubernetes.io/os: %1$s}}, status: {capacity: {cpu: 4, pods: 9}, conditions: [%s]}}"
                            .formatted(system, HEALTHY));
        }
        send(deployment("web", 1, 1, "", "os: {name: windows}"));
        assertWorst(Check.Name.fit, Fail);
        send(deployment("web", 1, 1, "", "os: {name: windows}, nodeSelector: {kubernetes.io/os: windows}"));
        assertPasses(Check.Name.fit);
    }

    @Test
    void aMemoryLimitInMillibytesFailsEvenWithoutFindings() {
        String limited = deployment("web", 1, 1, "", "").replace("requests:", "limits: {memory: 512m}, requests:");
        send(limited);
        assertWorst(Check.Name.fit, Fail);
        send(limited.replace("512m", "512Mi"));
        assertPasses(Check.Name.fit);
    }

    @Test
    void replicasOnANodeThatIsNotReadyGiveAWarning() {
        cluster.apply(node("b", DISK_PRESSURE));
        send(deployment("web", 2, 3, "", ""));

        assertPasses(Check.Name.fit);
        assertThat(ask().warnings())
                .extracting(Note::message)
                .anyMatch(message -> message.contains("NotReady: b (DiskPressure)"));
    }

    @ParameterizedTest
    @CsvSource({
        "20, 20, False, Pass",
        "540, 530, False, Pass",
        "660, 660, False, Fail",
        "300, 20, False, Fail",
        "20, 5, Unknown, Fail"
    })
    void aZoneWhoseFirstNodeIsStartingIsNotDisrupted(int age, int sinceTransition, String ready, Check.Result verdict) {
        cluster.apply("""
                {kind: Node, metadata: {name: new, creationTimestamp: '%s', labels: {topology.kubernetes.io/zone: zone-2}},
                 status: {conditions: [{type: Ready, status: '%s', lastTransitionTime: '%s'}]}}""".formatted(NOW.minusSeconds(age), ready, NOW.minusSeconds(sinceTransition)));

        assertThat(ask().verdict()).isEqualTo(verdict);
        minReadyPercent = 100;
        assertThat(ask().verdict()).isEqualTo(verdict);
    }

    @Test
    void anOutageIsShownButDoesNotFailAChange() {
        cluster.apply(node("c", NOT_READY).inZone("zone-2"));
        send(deployment("web", 1, 1, "", ""));
        assertWorst(Check.Name.zones, Fail);

        scope = GatePolicy.Scope.change;
        assertExcused(Check.Name.zones);
    }

    @Test
    void lackOfFreeCapacityFailsOnlyAChangeThatTakesMore() {
        scope = GatePolicy.Scope.change;
        minFreePercent = 90;
        run("web", "a", 2, "");
        send(deployment("web", 1, 2, "", ""));
        assertExcused(Check.Name.freeCapacity);
        send(deployment("web", 1, 3, "", ""));
        assertWorst(Check.Name.freeCapacity, Fail);
    }

    @Test
    void anOldFindingFailsNoChangeButANewOneDoes() {
        scope = GatePolicy.Scope.change;
        failOn = FindingCode.Severity.warning;
        String tolerant = "tolerations: [{operator: Exists}]";
        run("web", "a", 1, tolerant);
        send(deployment("web", 1, 1, "", tolerant));
        assertExcused(Check.Name.findings);
        send(deployment("other", 1, 1, "", tolerant));
        assertWorst(Check.Name.findings, Fail);
    }

    @ParameterizedTest
    @EnumSource
    void aNeighbourThatCannotMoveFailsNoChangeButOwnPodsDo(GatePolicy.Loss loss) {
        String pinned = "nodeSelector: {topology.kubernetes.io/zone: zone-2}";
        cluster.apply(node("c", HEALTHY).inZone("zone-2"));
        cluster.apply(pod("neighbour", "c", 1, pinned));
        survive = loss;
        send(deployment("web", 1, 1, "", ""));
        assertWorst(Check.Name.survive, Fail);

        scope = GatePolicy.Scope.change;
        assertExcused(Check.Name.survive);
        send(deployment("web", 1, 1, "", pinned));
        assertWorst(Check.Name.survive, Fail);
    }

    @Test
    void aNamespaceMustExistUnlessHelmCanCreateIt() {
        String web = deployment("web", 1, 1, "", "")
                .replace("metadata: {name: web}", "metadata: {name: web, namespace: new}");
        send(web);
        assertWorst(Check.Name.apply, Fail);
        send("# Source: chart/templates/web.yaml\n" + web);
        assertPasses(Check.Name.apply);
        assertThat(ask().text()).contains("--create-namespace");
    }

    @Test
    void aPassSaysWhatItDoesNotCover() {
        String web = deployment("web", 1, 1, "", "");
        send(web);
        assertThat(ask().text())
                .contains("Only a part of the API server's own validation", "Secrets, ConfigMaps, roles")
                .doesNotContain("Helm");

        send("# Source: chart/templates/web.yaml\n" + web);
        assertThat(ask().text()).containsOnlyOnce("judged as kubectl would apply it");
    }

    @Test
    void aManifestAfterHelmsNotesIsNamedAsNotRead() {
        manifests = Yaml.manifests("NAME: a\nLAST DEPLOYED: now\nMANIFEST:\n---\n" + deployment("web", 1, 1, "", "")
                + "\nNOTES:\nThanks.\n---\napiVersion: v1\nkind: Pod\n");

        assertThat(ask().notChecked())
                .extracting(Note::message)
                .anyMatch(message -> message.startsWith("Line 9 looks like a manifest"));
    }

    @Test
    void sarifNamesTheTemplateAndTheLineOfTheField() {
        manifests = Yaml.manifests("""
                ---
                # Source: my chart/templates/pod.yaml
                apiVersion: v1
                kind: Pod
                metadata: {name: web}
                spec:
                  containers:
                    - name: app
                      image: ""
                """);

        JsonNode result = Http.parse(SarifReport.of(ask(), null)).at("/runs/0/results/0");
        assertThat(result.get("ruleId").asText()).isEqualTo("apply");
        assertThat(result.get("level").asText()).isEqualTo("error");
        assertThat(result.at("/locations/0/physicalLocation/artifactLocation/uri")
                        .asText())
                .isEqualTo("my%20chart/templates/pod.yaml");
        assertThat(result.at("/relatedLocations/0/physicalLocation/region/startLine")
                        .asInt())
                .isEqualTo(9);

        JsonNode inFile =
                Http.parse(SarifReport.of(ask(), "out/all.yaml")).at("/runs/0/results/0/locations/0/physicalLocation");
        assertThat(inFile.at("/artifactLocation/uri").asText()).isEqualTo("out/all.yaml");
        assertThat(inFile.at("/region/startLine").asInt()).isEqualTo(9);
    }

    private void assertExcused(Check.Name name) {
        assertPasses(name);
        assertThat(ask().checks())
                .filteredOn(check -> check.preexisting() != null)
                .extracting(Check::name)
                .containsExactly(name);
    }

    private void addDisk(String source, String mode) {
        cluster.apply("{kind: CSIDriver, metadata: {name: files}, spec: {attachRequired: false}}");
        cluster.apply("{kind: PersistentVolume, metadata: {name: disk}, spec: {%s}}".formatted(source));
        cluster.apply(
                "{kind: PersistentVolumeClaim, metadata: {name: data}, spec: {volumeName: disk, accessModes: [%s]}, status: {phase: Bound}}"
                        .formatted(mode));
    }

    /** Adds a ready pod of the Deployment. */
    private void run(String name, String node, int cpus, String moreSpec) {
        cluster.apply("""
                {kind: Pod, metadata: {name: %s-%d, labels: {app: %1$s}, ownerReferences: [{kind: ReplicaSet, name: %1$s-5d8f7c9b4, controller: true}]},
                 spec: {nodeName: %s, %s}, status: {phase: Running, conditions: [{type: Ready, status: 'True'}]}}""".formatted(name, cluster.view().cluster().pods().size(), node, podSpec(cpus, moreSpec)));
    }

    private void send(String... objects) {
        manifests = Yaml.manifests("---\n" + String.join("\n---\n", objects));
    }

    private static String deployment(String name, int replicas, int cpus, String moreSpec, String morePodSpec) {
        return ("{apiVersion: apps/v1, kind: Deployment, metadata: {name: %s}, spec: {replicas: %d, %s selector: {matchLabels: {app: %1$s}},"
                        + " template: {metadata: {labels: {app: %1$s}}, spec: {%s}}}}")
                .formatted(name, replicas, moreSpec, podSpec(cpus, morePodSpec));
    }

    private static String job(String name, String annotation, int cpus, String morePodSpec) {
        return "{apiVersion: batch/v1, kind: Job, metadata: {name: %s, annotations: {%s}}, spec: {template: {spec: {restartPolicy: Never, %s}}}}"
                .formatted(name, annotation, podSpec(cpus, morePodSpec));
    }

    private static String podSpec(int cpus, String more) {
        return "containers: [{name: app, image: app, resources: {requests: {cpu: %d}}}], %s".formatted(cpus, more);
    }
}
