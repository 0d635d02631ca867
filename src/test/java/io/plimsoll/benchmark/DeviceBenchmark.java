package io.plimsoll.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.plimsoll.lab.ControlPlane;
import io.plimsoll.lab.Etcd.Write;
import io.plimsoll.lab.Service;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** Times the placing of a pod with a ResourceClaim, and kube-scheduler's on the same cluster. See docs/devices.md. */
public final class DeviceBenchmark {
    private static final int DEVICES_PER_NODE = 8;
    private static final int ROUNDS = 30;
    private static final String DRA = "/apis/resource.k8s.io/v1";
    private static final String HEAP = "384m";

    private DeviceBenchmark() {}

    /** The argument is the number of nodes. */
    public static void main(String[] arguments) {
        System.setProperty("lab.patience-seconds", "900");
        Fleet fleet = new Fleet(Integer.parseInt(arguments[0]));
        try (ControlPlane plane = ControlPlane.start()) {
            plane.stopServer();
            fleet.fill(plane.storage());
            IntStream.range(0, fleet.nodes()).forEach(node -> plane.storage().write(devicesOf(node)));
            plane.startServer();
            plane.api()
                    .create(
                            DRA + "/deviceclasses",
                            "metadata: {name: gpu}, spec: {selectors: [{cel: {expression: \"device.driver == 'gpu.test'\"}}]}");

            double ours = plimsoll(plane);
            double theirs = scheduler(plane);
            System.out.printf(
                    "%d nodes with %d devices each: Plimsoll %.1f ms, kube-scheduler %.1f ms, ratio %.2f%n",
                    fleet.nodes(), DEVICES_PER_NODE, ours, theirs, ours / theirs);
        }
    }

    /** The median of a whole request, from the caller's side. */
    private static double plimsoll(ControlPlane plane) {
        try (Service service = Service.on(
                        ScaleBenchmark.command(HEAP),
                        plane.shippedKubeconfig(),
                        "PLIMSOLL_KUBELET_ACCESS=off",
                        "PLIMSOLL_NODE_CONTROLLER_NODE_MONITOR_GRACE_PERIOD=24h")
                .ready()) {
            IntConsumer place = round -> {
                JsonNode answer = service.post(
                        "/placements", "---\n{%s}\n---\n{%s}".formatted(claim(round), pod(round, "default-scheduler")));
                assertThat(answer.get("fits").asBoolean()).isTrue();
                assertThat(answer.at("/workloads/0/unchecked")).isEmpty();
            };
            IntStream.range(0, ROUNDS).forEach(place);
            return Samples.of(ROUNDS, place).median();
        }
    }

    private static double scheduler(ControlPlane plane) {
        IntStream.rangeClosed(0, ROUNDS)
                .forEach(round -> plane.api().create(DRA + "/namespaces/team-0/resourceclaims", claim(round)));
        return SchedulerFigures.measure(plane, ROUNDS, DeviceBenchmark::pod).placementMillis();
    }

    private static String claim(int round) {
        return """
            apiVersion: resource.k8s.io/v1, kind: ResourceClaim, metadata: {name: train-%d, namespace: team-0}, spec: {devices: {
              requests: [{name: gpus, exactly: {deviceClassName: gpu, count: 2,
                selectors: [{cel: {expression: "device.capacity['gpu.test'].memory.compareTo(quantity('40Gi')) >= 0"}}]}}],
              constraints: [{matchAttribute: gpu.test/pcieRoot}]}}""".formatted(round);
    }

    private static String pod(int round, String schedulerName) {
        return """
            apiVersion: v1, kind: Pod, metadata: {name: train-%1$d, namespace: team-0},
            spec: {schedulerName: %2$s, resourceClaims: [{name: gpus, resourceClaimName: train-%1$d}],
              containers: [{name: app, image: train, resources: {requests: {cpu: 500m, memory: 1Gi}}}]}""".formatted(round, schedulerName);
    }

    /** A quarter of the nodes have devices that are too small. Of every nine nodes, one has no device taken, one has one, and so on. */
    private static List<Write> devicesOf(int node) {
        String name = Fleet.nodeName(node);
        String devices = StoredJson.many(
                DEVICES_PER_NODE, device -> """
            {'name': 'gpu-%d', 'capacity': {'memory': {'value': '%s'}},
             'attributes': {'index': {'int': %1$d}, 'uuid': {'string': 'GPU-%d-%1$d'}, 'pcieRoot': {'string': 'root-%d'}, 'driverVersion': {'version': '570.1.2'}}}
            """.formatted(device, node % 4 == 0 ? "24Gi" : "80Gi", node, device / 2));
        List<Write> writes = new ArrayList<>(List.of(StoredJson.object(
                "resource.k8s.io/v1",
                "ResourceSlice",
                "",
                name,
                "",
                "'spec': {'driver': 'gpu.test', 'nodeName': '%s', 'pool': {'name': '%1$s', 'generation': 1, 'resourceSliceCount': 1}, 'devices': [%s]}"
                        .formatted(name, devices))));
        for (int device = 0; device < node % (DEVICES_PER_NODE + 1); device++) {
            writes.add(StoredJson.object(
                    "resource.k8s.io/v1", "ResourceClaim", "default", "held-" + node + "-" + device, "", """
                'spec': {'devices': {'requests': [{'name': 'gpu', 'exactly': {'deviceClassName': 'gpu'}}]}},
                'status': {'allocation': {'devices': {'results': [{'request': 'gpu', 'driver': 'gpu.test', 'pool': '%s', 'device': 'gpu-%d'}]},
                  'nodeSelector': {'nodeSelectorTerms': [{'matchFields': [{'key': 'metadata.name', 'operator': 'In', 'values': ['%1$s']}]}]}}}
                """.formatted(
                                    name, device)));
        }
        return writes;
    }
}
