package io.plimsoll.benchmark;

import static io.plimsoll.benchmark.StoredJson.conditions;
import static io.plimsoll.benchmark.StoredJson.hash;
import static io.plimsoll.benchmark.StoredJson.many;
import static io.plimsoll.benchmark.StoredJson.object;

import io.plimsoll.lab.Etcd;
import io.plimsoll.lab.Etcd.Write;
import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;

/**
 * A generated cluster of three zones that is as untidy as real ones. It has 30 pods and 0.7 namespaces for each node.
 * {@link FleetWorkloads} says what runs on it.
 */
record Fleet(int nodes) {
    static final int PODS_PER_NODE = 30;
    static final String HOSTNAME = "kubernetes.io/hostname";
    static final String ZONE = "topology.kubernetes.io/zone";
    static final String DISK_DRIVER = "disk.example.test";

    private static final int POOLS = 20;
    private static final int IMAGES_PER_NODE = 30;

    static String nodeName(int node) {
        return "worker-%05d.fleet.example.test".formatted(node);
    }

    static String zoneOf(int node) {
        return "zone-" + node % 3;
    }

    int namespaces() {
        return Math.max(1, nodes * 7 / 10);
    }

    /** Returns the Deployments' pods that are bound, which are those that may churn. */
    List<FleetPod> fill(Etcd etcd) {
        try (BatchWriter out = new BatchWriter(etcd)) {
            out.accept(object("storage.k8s.io/v1", "CSIDriver", "", DISK_DRIVER, "", "'spec':{'attachRequired':true}"));
            out.accept(object(
                    "storage.k8s.io/v1",
                    "StorageClass",
                    "",
                    "disk",
                    "",
                    "'provisioner':'" + DISK_DRIVER + "','volumeBindingMode':'WaitForFirstConsumer'"));
            out.accept(object("scheduling.k8s.io/v1", "PriorityClass", "", "important", "", "'value':1000"));
            for (int number = 0; number < namespaces(); number++) {
                namespace(number, out);
            }
            for (int node = 0; node < nodes; node++) {
                List.of(node(node), lease(node), csiNode(node)).forEach(out);
            }
            return new FleetWorkloads(this, out).write();
        }
    }

    static Write lease(int node) {
        return object(
                "coordination.k8s.io/v1",
                "Lease",
                "kube-node-lease",
                nodeName(node),
                "",
                "'spec':{'renewTime':'%s.000000Z'}"
                        .formatted(Instant.now().toString().substring(0, 19)));
    }

    /**
     * A pod on the first node that requests {@code number} of an extended resource. The node's ledger then shows when
     * Plimsoll has received the pod.
     */
    static Write marker(int number) {
        return object(
                "v1", "Pod", "default", "marker", "'annotations':{'number':'%d'}".formatted(number), """
                'spec':{'nodeName':'%s','containers':[{'name':'app','resources':{'limits':{'example.test/marker':'%d'}}}]}
                """.formatted(
                                nodeName(0), number));
    }

    /** The fields of a pod that avoids the nodes of a Deployment's pods, and must spread over the zones. Some nodes have its image. */
    static String candidate(int number, String schedulerName) {
        return """
                apiVersion: v1, kind: Pod, metadata: {name: candidate-%1$d, namespace: team-0, labels: {app: shop-%1$d}},
                spec: {schedulerName: %2$s,
                  containers: [{name: app, image: "example.test/shop-%1$d:1", resources: {requests: {cpu: 500m, memory: 1Gi}}}],
                  affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [
                    {topologyKey: %3$s, namespaceSelector: {}, labelSelector: {matchLabels: {app: shop-%1$d}}}]}},
                  topologySpreadConstraints: [{topologyKey: %4$s, maxSkew: 1, whenUnsatisfiable: DoNotSchedule,
                    labelSelector: {matchLabels: {app: shop-%1$d}}}]}
                """.formatted(number, schedulerName, HOSTNAME, ZONE);
    }

    /** Every second namespace has a ResourceQuota and a LimitRange. */
    private static void namespace(int number, Consumer<Write> out) {
        String name = "team-" + number;
        out.accept(object(
                "v1",
                "Namespace",
                "",
                name,
                "'labels':{'kubernetes.io/metadata.name':'%s','budget':'%s','pod-security.kubernetes.io/enforce':'baseline'}"
                        .formatted(name, hash(name, 3)),
                "'status':{'phase':'Active'}"));
        if (number % 2 == 0) {
            out.accept(object("v1", "ResourceQuota", name, "compute", "", """
                    'spec':{'hard':%1$s},'status':{'hard':%1$s,'used':{'pods':'43','requests.cpu':'%2$dm','requests.memory':'%2$dMi'}}
                    """.formatted(
                            "{'pods':'4000','requests.cpu':'1500','requests.memory':'6Ti'}", 9000 + number)));
            out.accept(object(
                    "v1",
                    "LimitRange",
                    name,
                    "defaults",
                    "",
                    "'spec':{'limits':[{'type':'Container','defaultRequest':{'cpu':'50m','memory':'64Mi'}}]}"));
        }
    }

    /** It has 40 labels, as a cloud provider's nodes do. */
    private static Write node(int node) {
        String name = nodeName(node);
        String labels = """
                'labels':{'%s':'%s','%s':'%s','topology.kubernetes.io/region':'north','kubernetes.io/os':'linux',
                'kubernetes.io/arch':'amd64','karpenter.sh/nodepool':'pool-%d','karpenter.sh/capacity-type':'on-demand',
                'node.kubernetes.io/instance-type':'standard-16','example.test/machine-id':'%s',%s}
                """.formatted(
                HOSTNAME,
                name,
                ZONE,
                zoneOf(node),
                node % POOLS,
                hash(name, 17),
                many(31, trait -> "'example.test/trait-%d':'grade-%d'".formatted(trait, node % POOLS % (trait + 1))));
        String images = many(IMAGES_PER_NODE, slot -> {
            int image = Math.floorMod(name.hashCode() * 31 + slot * 67, 2000);
            return "{'names':['example.test/shop-%1$d@sha256:%1$064x','example.test/shop-%1$d:1'],'sizeBytes':%2$d}"
                    .formatted(image, 40_000_000 + image * 90_000);
        });
        Instant since = StoredJson.timeOf(name);
        return object("v1", "Node", "", name, labels, """
                'status':{'capacity':{'cpu':'16','memory':'64Gi','ephemeral-storage':'100Gi','pods':'110'},
                'allocatable':{'cpu':'15900m','memory':'62Gi','ephemeral-storage':'100Gi','pods':'110'},
                'addresses':[{'type':'InternalIP','address':'127.1.%d.%d'}],
                'nodeInfo':{'kubeletVersion':'v1.34.3','operatingSystem':'linux','architecture':'amd64','bootID':'%s'},
                'conditions':[%s,%s],'images':[%s]}
                """.formatted(
                        node / 256,
                        node % 256,
                        StoredJson.uid(name),
                        conditions("True", since, "Ready"),
                        conditions("False", since, "MemoryPressure", "DiskPressure", "PIDPressure"),
                        images));
    }

    private static Write csiNode(int node) {
        return object(
                "storage.k8s.io/v1",
                "CSINode",
                "",
                nodeName(node),
                "",
                "'spec':{'drivers':[{'name':'%s','nodeID':'%s','allocatable':{'count':26},'topologyKeys':['%s']}]}"
                        .formatted(DISK_DRIVER, hash(nodeName(node), 17), ZONE));
    }
}
