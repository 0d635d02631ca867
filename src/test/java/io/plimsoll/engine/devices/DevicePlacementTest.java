package io.plimsoll.engine.devices;

import static io.plimsoll.lab.Devices.CLASS;
import static io.plimsoll.lab.Devices.OWN_CLAIM;
import static io.plimsoll.lab.Devices.SHARED_CLAIM;
import static io.plimsoll.lab.Devices.asking;
import static io.plimsoll.lab.Devices.heldBy;
import static io.plimsoll.lab.Devices.sharedClaim;
import static io.plimsoll.lab.Devices.sharedOn;
import static io.plimsoll.lab.Devices.slice;
import static io.plimsoll.lab.Devices.template;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.plimsoll.analysis.simulation.SmallCluster;
import io.plimsoll.engine.workloads.WorkloadPlacement;
import io.plimsoll.lab.Yaml;
import io.plimsoll.model.Note;
import io.plimsoll.model.cluster.Cluster;
import io.plimsoll.model.cluster.Kind;
import io.plimsoll.model.cluster.Platform;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the recordings of single pods cannot show: replicas, quotas, explanations, and the versions that were only read. */
class DevicePlacementTest {
    private static final String EXTENDED_CLASS =
            "{kind: DeviceClass, metadata: {name: gpu}, spec: {extendedResourceName: example.test/gpu}}";

    private final SmallCluster cluster =
            new SmallCluster().nodes("a1", "b1").add(CLASS).add(slice("a1", 4)).add(slice("b1", 2));

    @Test
    void eachReplicaSeesTheDevicesThatThoseBeforeItTook() {
        WorkloadPlacement answer = place(template(asking("count: 2")), deployment(4, OWN_CLAIM));

        assertThat(answer.placements())
                .containsExactlyInAnyOrder(
                        new WorkloadPlacement.OnNode("a1", 2), new WorkloadPlacement.OnNode("b1", 1));
        assertThat(answer.message()).isEqualTo("0/2 nodes are available: 2 cannot allocate all claims.");
        assertThat(answer.unchecked()).isEmpty();
    }

    @Test
    void aNetworkDeviceIsTakenForAllNodes() {
        cluster.add(slice("a1", 0)).add(slice("b1", 0)).add(slice("fabric", "allNodes: true", 3, ""));

        assertThat(place(template(asking("")), deployment(5, OWN_CLAIM)).placed())
                .isEqualTo(3);
    }

    @Test
    void aSharedClaimTiesAllReplicasToOneNode() {
        assertThat(place(sharedClaim(asking("count: 2")), deployment(10, SHARED_CLAIM))
                        .placements())
                .singleElement()
                .extracting(WorkloadPlacement.OnNode::replicas)
                .isEqualTo(10);
    }

    @Test
    void anAllocationThatNobodyUsesIsDroppedIfThePodFitsNowhereWithIt() {
        String onA1 = deployment(1, SHARED_CLAIM + ", nodeSelector: {kubernetes.io/hostname: a1}");

        cluster.add(sharedOn("b1"));
        assertThat(place(onA1).fits()).isTrue();
        cluster.pod("user-1", "b1", "ReplicaSet", "1", SHARED_CLAIM).add(sharedOn("b1", "user-1"));
        assertThat(place(sharedClaim(asking("")), onA1).message())
                .contains("1 resourceclaim not available on the node");
    }

    @Test
    void aRefusalNamesTheRequestTheMatchesAndTheHoldersAndPreemptionFreesNone() {
        cluster.pod("old-1", "a1", "ReplicaSet", "1", OWN_CLAIM)
                .add(heldBy("old-1", "a1", 3))
                .add(sharedOn("a1"));

        WorkloadPlacement answer = place(
                template(asking("count: 3")),
                deployment(1, OWN_CLAIM + ", priorityClassName: system-cluster-critical"));

        assertThat(answer.preemption()).isNull();
        assertThat(answer.nearestMisses().get(0).blockers().get(0).detail())
                .endsWith(
                        "the request gpus needs 3 devices of the class gpu, and the node has 4 that match, of 4 devices,"
                                + " but 2 are held by the ResourceClaim default/shared (unused) and the pod default/old-1");
        assertThat(answer.smallestChange())
                .startsWith("To fit on node a1, free 1 device of the class gpu, now held by");
    }

    @Test
    void anUpdateReusesTheDevicesOfItsOldPodsButItsSurgeCannot() {
        cluster.add(slice("a1", 1))
                .add(slice("b1", 0))
                .add(template(asking("")))
                .pod("train-1", "a1", "Deployment", "1", OWN_CLAIM)
                .add(heldBy("train-1", "a1", 0));

        WorkloadPlacement answer = place(deployment(1, OWN_CLAIM));

        assertThat(answer.placed()).isEqualTo(1);
        assertThat(answer.rollout().surgeFits()).isFalse();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        gpu.deviceclass.resource.k8s.io/devices: 5  | count: 2            | 2
        gpu.deviceclass.resource.k8s.io/devices: 31 | allocationMode: All | 0
        count/resourceclaims.resource.k8s.io: 1     | count: 1            | 1
        """)
    void aQuotaCountsGeneratedClaims(String hard, String request, int placed) {
        cluster.add("{kind: ResourceQuota, metadata: {name: q}, spec: {hard: {%s}}}".formatted(hard));

        WorkloadPlacement answer = place(template(asking(request)), deployment(3, OWN_CLAIM));

        assertThat(answer.placed()).isEqualTo(placed);
        assertThat(answer.message()).startsWith("The pod's ResourceClaim cannot be created: exceeded quota: q");
    }

    @Test
    void theClustersStateCanRefuseAClaimOrATemplate() {
        cluster.add(template(asking("")))
                .add(
                        "{kind: ResourceQuota, metadata: {name: q}, spec: {hard: {gpu.deviceclass.resource.k8s.io/devices: 1}}}");

        assertThat(refusalsOf(template(asking("count: 1, allocationMode: ExactCount"))))
                .isEmpty();
        assertThat(refusalsOf(template(asking("count: 2"))))
                .singleElement()
                .asString()
                .contains("cannot be changed");
        assertThat(refusalsOf(sharedClaim(asking("count: 2"))))
                .singleElement()
                .asString()
                .contains("exceeded quota: q");
        assertThat(refusalsOf(sharedClaim(asking("adminAccess: true"))))
                .singleElement()
                .asString()
                .contains("resource.kubernetes.io/admin-access=true");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        count: -1                          | count must be above zero
        count: 2, allocationMode: All      | must be left out if allocationMode is All
        allocationMode: Some               | must be ExactCount or All
        selectors: [{cel: {}}]             | must have 1 to 10240 characters
        """)
    void anInvalidRequestIsRefused(String request, String message) {
        assertThatThrownBy(() -> Yaml.manifests(sharedClaim(asking(request)))).hasMessageContaining(message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        resourceClaimTemplateName: none | hostname: a  | create the ResourceClaimTemplate default/none
        resourceClaimName: none         | hostname: a  | create the ResourceClaim default/none
        resourceClaimTemplateName: gpu  | nodeName: a1 | replace nodeName by a nodeSelector
        """)
    void aClaimThatCannotBeAllocatedAnywhereIsNamed(String source, String spec, String fix) {
        assertThat(place(
                                template(asking("")),
                                deployment(1, "resourceClaims: [{name: c, %s}], %s".formatted(source, spec)))
                        .smallestChange())
                .contains(fix);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        taints: [{key: hot, effect: NoSchedule}] |                                                       | have taints
        consumesCounters: [{counterSet: a}]      |                                                       | have consumesCounters
        allowMultipleAllocations: true           |                                                       | have allowMultipleAllocations
        bindingConditions: [attached]            |                                                       | have bindingConditions
                                                 | capacity: {requests: {memory: 1Gi}}                   | a claim has capacity
                                                 | selectors: [{cel: {expression: 'isURL(device.driver)'}}] | it uses the function isURL
        """)
    void whatIsNotEvaluatedIsUncheckedWhereAWorkloadMeetsIt(String ofDevice, String ofRequest, String named) {
        cluster.add(slice("a1", "nodeName: a1", 1, Objects.toString(ofDevice, "")));
        String template = template(asking(Objects.toString(ofRequest, "")));

        assertThat(place(template, deployment(1, OWN_CLAIM)).unchecked())
                .singleElement()
                .asString()
                .startsWith("resourceClaims: ")
                .contains(named);
        assertThat(place(template, deployment(1, "")).unchecked()).isEmpty();
    }

    @Test
    void withoutTheKindsAPodIsPlacedByItsOtherConstraints() {
        Set<Kind> unknown =
                Set.of(Kind.DeviceClass, Kind.ResourceSlice, Kind.ResourceClaim, Kind.ResourceClaimTemplate);

        WorkloadPlacement answer = Yaml.place(
                        new SmallCluster().nodes("a1").placer().cluster(), deployment(3, OWN_CLAIM), unknown, false)
                .workloads()
                .get(0);

        assertThat(answer.placed()).isEqualTo(3);
        assertThat(answer.unchecked()).singleElement().asString().startsWith("resourceClaims: ");
    }

    @ParameterizedTest
    @CsvSource({"35, 3", "36, 7"})
    void aDeviceClassServesAnExtendedResourceWhereNoDevicePluginDoes(int minor, int placed) {
        cluster.add(EXTENDED_CLASS).nodes("b1").butWith("pods: 110", "pods: 110, example.test/gpu: 3");

        assertThat(placeOn(
                                minor,
                                deployment(9, "")
                                        .replace("image: i", "image: i, resources: {limits: {example.test/gpu: 1}}"))
                        .placed())
                .isEqualTo(placed);
    }

    @ParameterizedTest
    @CsvSource({"34, 6", "35, 2"})
    void anIncompletePoolIsUsedOnlyBefore135(int minor, int placed) {
        cluster.add(slice("a1", 4))
                .butWith("resourceSliceCount: 1", "resourceSliceCount: 2")
                .add(template(asking("")));

        assertThat(placeOn(minor, deployment(9, OWN_CLAIM)).placed()).isEqualTo(placed);
    }

    @ParameterizedTest
    @CsvSource({"35, 0", "36, 2"})
    void aLaterAlternativeForAllDevicesWorksFrom136(int minor, int placed) {
        cluster.add(
                template(
                        "{devices: {requests: [{name: r, firstAvailable: [{name: x, deviceClassName: gpu, count: 5}, {name: z, deviceClassName: gpu, allocationMode: All}]}]}}"));

        WorkloadPlacement answer = placeOn(minor, deployment(3, OWN_CLAIM));

        assertThat(answer.placed()).isEqualTo(placed);
        assertThat(answer.warnings().toString().contains("mishandles")).isEqualTo(placed == 0);
    }

    @ParameterizedTest
    @CsvSource({"34, 0", "35, 1"})
    void theScoreForEarlierAlternativesIsUncheckedFrom135(int minor, int entries) {
        cluster.add(
                template(
                        "{devices: {requests: [{name: r, firstAvailable: [{name: x, deviceClassName: gpu, count: 3}, {name: z, deviceClassName: gpu}]}]}}"));

        assertThat(placeOn(minor, deployment(1, OWN_CLAIM)).unchecked())
                .hasSize(entries)
                .allMatch(entry -> entry.matches("resourceClaims: .*firstAvailable.*"));
    }

    @ParameterizedTest
    @CsvSource({"36, 0", "37, 1"})
    void deviceTaintRulesAreUncheckedFrom137ForPodsWithClaims(int minor, int entries) {
        cluster.add(template(asking("")));

        assertThat(placeOn(minor, deployment(1, OWN_CLAIM)).unchecked())
                .hasSize(entries)
                .allMatch(entry -> entry.startsWith("resourceClaims: DeviceTaintRules"));
        assertThat(placeOn(minor, deployment(1, "")).unchecked()).isEmpty();
    }

    @Test
    void aSearchAmongAlikeDevicesIsDecidedAndOneAmongDistinctDevicesIsBounded() {
        cluster.add(slice("a1", 31));
        assertThat(place(template(asking("count: 32")), deployment(1, OWN_CLAIM)))
                .matches(answer -> !answer.fits() && answer.unchecked().isEmpty());

        String requests = IntStream.range(0, 32)
                .mapToObj(index ->
                        "{name: r%d, exactly: {deviceClassName: gpu, selectors: [{cel: {expression: \"device.attributes['gpu.test'].index != %1$d\"}}]}}"
                                .formatted(index))
                .collect(Collectors.joining(", "));
        assertThat(place(template("{devices: {requests: [" + requests + "]}}"), deployment(1, OWN_CLAIM))
                        .unchecked())
                .singleElement()
                .asString()
                .contains("too long");
    }

    @Test
    void anExtendedResourceThatNoNodeHasIsUncheckedOnlyIfTheClassesAreUnknown() {
        Cluster newer = cluster.placer().cluster().withPlatform(new Platform(36, Platform.Provider.NONE));
        String pod =
                "{kind: Pod, metadata: {name: p}, spec: {containers: [{name: c, resources: {limits: {example.test/gpu: 1}}}]}}";

        assertThat(Yaml.place(newer, pod).workloads().get(0).unchecked()).isEmpty();
        assertThat(Yaml.place(newer, pod, Set.of(Kind.DeviceClass), false)
                        .workloads()
                        .get(0)
                        .unchecked())
                .singleElement()
                .asString()
                .startsWith("extendedResources: ");
    }

    @Test
    void aNodeShowsItsDevicesAndTheirHolders() {
        Cluster held = cluster.add(heldBy("old-1", "b1", 1)).placer().cluster();

        NodeDevices devices = NodeDevices.of(held.nodes().get("b1"), held.catalog(), Set.of());

        assertThat(devices.drivers()).containsExactly(new NodeDevices.DriverCount("gpu.test", 2, 1, 1));
        assertThat(devices.items().get(1).claims())
                .containsExactly(new NodeDevices.Holder("default", "old-1-gpu", List.of("old-1"), false));
        assertThat(NodeDevices.of(held.nodes().get("a1"), held.catalog(), Set.of(Kind.ResourceClaim))
                        .items())
                .extracting(NodeDevices.Item::state)
                .containsOnly(NodeDevices.State.Unknown);
    }

    private WorkloadPlacement place(String... manifests) {
        return placeOn(34, String.join("\n---\n", manifests));
    }

    private WorkloadPlacement placeOn(int minor, String manifests) {
        return Yaml.place(
                        cluster.placer().cluster().withPlatform(new Platform(minor, Platform.Provider.NONE)), manifests)
                .workloads()
                .get(0);
    }

    private List<Note> refusalsOf(String manifest) {
        return cluster.placer().checkApply(Yaml.manifests(manifest)).refusals();
    }

    private static String deployment(int replicas, String spec) {
        return """
            {apiVersion: apps/v1, kind: Deployment, metadata: {name: train}, spec: {replicas: %d, selector: {matchLabels: {app: train}},
              template: {metadata: {labels: {app: train}}, spec: {containers: [{name: c, image: i}], %s}}}}""".formatted(replicas, spec);
    }
}
