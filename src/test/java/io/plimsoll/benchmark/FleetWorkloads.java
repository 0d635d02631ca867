package io.plimsoll.benchmark;

import static io.plimsoll.benchmark.StoredJson.fields;
import static io.plimsoll.benchmark.StoredJson.hash;
import static io.plimsoll.benchmark.StoredJson.object;
import static io.plimsoll.benchmark.StoredJson.ownedBy;

import io.plimsoll.benchmark.FleetPod.State;
import io.plimsoll.lab.Etcd.Write;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;

/**
 * Generates what runs on a {@link Fleet}, the same each time. For each node there are 4 agents, 3 StatefulSet pods with
 * a zonal volume each, 17 replicas of Deployments that keep their old ReplicaSets, and 6 batch pods that all differ.
 * Of the batch pods 60% have finished, and of all other pods 3% are broken.
 */
final class FleetWorkloads {
    private static final List<String> AGENTS = List.of("network", "disks", "metrics", "logs");
    private static final int[] STATEFUL_SET_SIZES = {1, 3, 3, 3, 5, 9};
    private static final int[] DEPLOYMENT_SIZES = {
        1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2, 2, 2, 3, 3, 3, 3, 3, 4, 5, 6, 8, 12, 20, 40
    };
    private static final int[] BATCH_SIZES = {1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 3, 5, 8, 20};
    private static final int[] OLD_REVISIONS = {2, 6, 10, 10, 10, 10};
    private static final State[] FAULTS = {
        State.CRASHING, State.CRASHING, State.CANNOT_PULL, State.UNREADY, State.UNSCHEDULED
    };

    private final Fleet fleet;
    private final Consumer<Write> out;
    private final Random random = new Random(1);
    private final List<Integer> nodeOrder;
    private final List<FleetPod> deploymentPods = new ArrayList<>();
    private int placed;
    private int services;

    FleetWorkloads(Fleet fleet, Consumer<Write> out) {
        this.fleet = fleet;
        this.out = out;
        nodeOrder = new ArrayList<>(IntStream.range(0, fleet.nodes()).boxed().toList());
    }

    /** Returns the Deployments' pods that are bound. */
    List<FleetPod> write() {
        AGENTS.forEach(this::daemonSet);
        divide("store", 3, STATEFUL_SET_SIZES, this::statefulSet);
        divide("shop", 17, DEPLOYMENT_SIZES, this::deployment);
        divide("task", 6, BATCH_SIZES, this::batch);
        return deploymentPods.stream()
                .filter(pod -> pod.state() != State.UNSCHEDULED)
                .toList();
    }

    private void divide(String prefix, int podsPerNode, int[] sizes, ObjIntConsumer<String> workload) {
        int left = podsPerNode * fleet.nodes();
        for (int number = 0; left > 0; number++) {
            int size = Math.min(anyOf(sizes), Math.min(left, fleet.nodes()));
            workload.accept(prefix + "-" + number, size);
            left -= size;
        }
    }

    private void daemonSet(String name) {
        FleetTemplate template = FleetTemplate.ofAgent(name);
        out.accept(object(
                "apps/v1", "DaemonSet", "kube-system", name, "", "'spec':{" + selecting(name, "", template) + "}"));
        String owner = ownedBy("apps/v1", "DaemonSet", "kube-system", name);
        for (int node = 0; node < fleet.nodes(); node++) {
            FleetTemplate pinned = template.withLabels(
                            "'controller-revision-hash':'5d8c7b','pod-template-generation':'2'")
                    .withSpec("""
                            'affinity':{'nodeAffinity':{'requiredDuringSchedulingIgnoredDuringExecution':{'nodeSelectorTerms':[
                            {'matchFields':[{'key':'metadata.name','operator':'In','values':['%s']}]}]}}}""".formatted(Fleet.nodeName(node)));
            running("kube-system", "%s-%05x".formatted(name, node), owner, pinned, node);
        }
    }

    private void statefulSet(String name, int replicas) {
        String namespace = anyNamespace();
        FleetTemplate template = FleetTemplate.ofApplication(name, random)
                .withLabels("'app.kubernetes.io/version':'" + hash(name, 7) + "'")
                .withSidecar(FleetContainer.serving("exporter", "example.test/exporter:1", random)
                        .withoutProbes());
        String size = chance(50) ? "10Gi" : "100Gi";
        String disk = "'accessModes':['ReadWriteOnce'],'storageClassName':'disk'";
        String claim = disk + ",'resources':{'requests':{'storage':'" + size + "'}}";
        controller(
                "StatefulSet",
                namespace,
                name,
                template,
                "",
                replicas,
                fields(
                        selecting(name, "", template),
                        "'serviceName':'%s','volumeClaimTemplates':[{'metadata':{'name':'data'},'spec':{%s}}]"
                                .formatted(name, claim)));
        companions("StatefulSet", namespace, name, replicas);
        for (int ordinal = 0; ordinal < replicas; ordinal++) {
            String pod = name + "-" + ordinal;
            String volume = "pvc-" + StoredJson.uid(pod);
            int node = nextNode();
            out.accept(object(
                    "v1",
                    "PersistentVolumeClaim",
                    namespace,
                    "data-" + pod,
                    "'labels':{'app':'" + name + "'},'annotations':{'pv.kubernetes.io/bind-completed':'yes'}",
                    "'spec':{%s,'volumeName':'%s'},'status':{'phase':'Bound','capacity':{'storage':'%s'}}"
                            .formatted(claim, volume, size)));
            out.accept(object("v1", "PersistentVolume", "", volume, "", """
                    'spec':{%s,'capacity':{'storage':'%s'},'csi':{'driver':'%s','volumeHandle':'disk-%s'},
                    'claimRef':{'namespace':'%s','name':'data-%s','uid':'%s'},'nodeAffinity':{'required':{'nodeSelectorTerms':[
                    {'matchExpressions':[{'key':'%s','operator':'In','values':['%s']}]}]}}},'status':{'phase':'Bound'}
                    """.formatted(
                            disk,
                            size,
                            Fleet.DISK_DRIVER,
                            hash(volume, 17),
                            namespace,
                            pod,
                            StoredJson.uid(StoredJson.keyOf("PersistentVolumeClaim", namespace, "data-" + pod)),
                            Fleet.ZONE,
                            Fleet.zoneOf(node))));
            FleetTemplate own = template.withLabels(
                            "'statefulset.kubernetes.io/pod-name':'%s','apps.kubernetes.io/pod-index':'%d','controller-revision-hash':'%s-%s'"
                                    .formatted(pod, ordinal, name, hash(name, 10)))
                    .withVolume("{'name':'data','persistentVolumeClaim':{'claimName':'data-" + pod + "'}}")
                    .withSpec("'hostname':'" + pod + "','subdomain':'" + name + "'");
            running(namespace, pod, ownedBy("apps/v1", "StatefulSet", namespace, name), own, node);
        }
    }

    /** A vertical autoscaler sizes each pod of 25% of the Deployments, and a service mesh adds a proxy to 40%. */
    private void deployment(String name, int replicas) {
        String namespace = anyNamespace();
        FleetTemplate base = FleetTemplate.ofApplication(name, random);
        controller("Deployment", namespace, name, base, "", replicas, selecting(name, "", base));
        companions("Deployment", namespace, name, replicas);
        int current = anyOf(OLD_REVISIONS) + 1;
        for (int revision = 1; revision < current; revision++) {
            replicaSet(
                    namespace,
                    name,
                    base.withMain(base.main().withImage("example.test/" + name + ":0." + revision)),
                    revision,
                    0);
        }
        FleetTemplate template = replicaSet(namespace, name, base, current, replicas);
        if (chance(40)) {
            template = template.withLabels("'mesh.example.test/service':'" + name + "'")
                    .withSidecar(FleetContainer.small("proxy", "example.test/proxy:1", true));
        }
        boolean isResized = chance(25);
        String replicaSet = name + "-" + hashOf(name, current);
        String owner = ownedBy("apps/v1", "ReplicaSet", namespace, replicaSet);
        for (int replica = 0; replica < replicas; replica++) {
            FleetTemplate own = isResized ? template.withMain(template.main().resized(random)) : template;
            deploymentPods.add(
                    running(namespace, replicaSet + "-" + hash(name + "/" + replica, 8), owner, own, nextNode()));
        }
    }

    /** Returns its template. */
    private FleetTemplate replicaSet(
            String namespace, String deployment, FleetTemplate base, int revision, int replicas) {
        String hash = hashOf(deployment, revision);
        String hashLabel = "'pod-template-hash':'" + hash + "'";
        FleetTemplate template = base.withLabels(hashLabel + ",'app.kubernetes.io/version':'" + hash(hash, 7) + "'");
        controller(
                "ReplicaSet",
                namespace,
                deployment + "-" + hash,
                template,
                ownedBy("apps/v1", "Deployment", namespace, deployment)
                        + ",'annotations':{'deployment.kubernetes.io/revision':'" + revision + "'}",
                replicas,
                selecting(deployment, hashLabel, template));
        return template;
    }

    /** A single pod is a Job's. Several are the steps of a workflow, or the executors of a driver pod. */
    private void batch(String name, int pods) {
        String namespace = anyNamespace();
        boolean isWorkflow = pods > 1 && chance(50);
        boolean hasFinished = chance(60);
        FleetContainer main = FleetContainer.small("main", "example.test/task-" + random.nextInt(200) + ":1", false);
        String owner = pods == 1
                ? ownedBy("batch/v1", "Job", namespace, name)
                : ownedBy(isWorkflow ? "example.test/v1" : "v1", isWorkflow ? "Workflow" : "Pod", namespace, name);
        for (int step = 0; step < pods; step++) {
            String pod = name + "-" + hash(name + "/" + step, 8);
            String labels = pods == 1
                    ? "'batch.kubernetes.io/controller-uid':'%1$s','controller-uid':'%1$s','batch.kubernetes.io/job-name':'%2$s','job-name':'%2$s'"
                            .formatted(StoredJson.uid(name), name)
                    : "'example.test/run':'%s','example.test/run-id':'%s','example.test/step':'%s'"
                            .formatted(name, StoredJson.uid(name), hash(pod, 10));
            FleetTemplate template = FleetTemplate.ofTask(labels, main.resized(random));
            if (isWorkflow) {
                template = template.withSidecar(FleetContainer.small("wait", "example.test/executor:1", false));
            }
            if (hasFinished) {
                out.accept(new FleetPod(
                                namespace,
                                pod,
                                owner,
                                template,
                                nextNode(),
                                chance(10) ? State.FAILED : State.SUCCEEDED,
                                0)
                        .write());
            } else {
                running(namespace, pod, owner, template, nextNode());
            }
        }
    }

    /** 85% of the workloads have a Service. Of those with several replicas, 50% have a budget and 35% an autoscaler. */
    private void companions(String kind, String namespace, String name, int replicas) {
        // Without it a simulation finds every replacement refused, and schedules none.
        out.accept(object("v1", "ServiceAccount", namespace, name, "", "'automountServiceAccountToken':true"));
        if (chance(85)) {
            String address = "10.96.%d.%d".formatted(2 + services / 256, services % 256);
            services++;
            out.accept(object(
                    "v1",
                    "Service",
                    namespace,
                    name,
                    "'labels':{'app':'" + name + "'}",
                    "'spec':{'selector':{'app':'%s'},'clusterIP':'%2$s','clusterIPs':['%2$s'],'ipFamilies':['IPv4'],'ports':[{'port':80,'targetPort':8080}]}"
                            .formatted(name, address)));
            // The API server would otherwise create these one by one, before it becomes ready.
            out.accept(object(
                    "networking.k8s.io/v1",
                    "IPAddress",
                    "",
                    address,
                    "'labels':{'ipaddress.kubernetes.io/ip-family':'IPv4','ipaddress.kubernetes.io/managed-by':'ipallocator.k8s.io'}",
                    "'spec':{'parentRef':{'group':'','resource':'services','namespace':'%s','name':'%s'}}"
                            .formatted(namespace, name)));
        }
        if (replicas > 1 && chance(50)) {
            out.accept(object("policy/v1", "PodDisruptionBudget", namespace, name, "", """
                    'spec':{'maxUnavailable':1,'selector':{'matchLabels':{'app':'%1$s'}}},
                    'status':{'disruptionsAllowed':1,'expectedPods':%2$d,'currentHealthy':%2$d,'desiredHealthy':%3$d}
                    """.formatted(
                            name, replicas, replicas - 1)));
        }
        if (replicas > 1 && chance(35)) {
            out.accept(object("autoscaling/v2", "HorizontalPodAutoscaler", namespace, name, "", """
                    'spec':{'scaleTargetRef':{'apiVersion':'apps/v1','kind':'%s','name':'%s'},'minReplicas':2,'maxReplicas':%d},
                    'status':{'desiredReplicas':%d}
                    """.formatted(
                            kind, name, 3 * replicas, replicas)));
        }
    }

    private void controller(
            String kind,
            String namespace,
            String name,
            FleetTemplate template,
            String metadata,
            int replicas,
            String spec) {
        out.accept(object(
                "apps/v1",
                kind,
                namespace,
                name,
                fields("'generation':1,'labels':{" + template.labels() + "}", metadata),
                "'spec':{'replicas':%1$d,%2$s},'status':{'observedGeneration':1,'replicas':%1$d,'readyReplicas':%1$d}"
                        .formatted(replicas, spec)));
    }

    private static String selecting(String app, String moreLabels, FleetTemplate template) {
        return "'selector':{'matchLabels':{%s}},'template':{'metadata':{%s},%s}"
                .formatted(fields("'app':'" + app + "'", moreLabels), template.metadata(), template.wholeSpec());
    }

    /** Writes a pod that is meant to run. A tenth of the healthy ones have restarted. */
    private FleetPod running(String namespace, String name, String owner, FleetTemplate template, int node) {
        State state = chance(3) ? FAULTS[random.nextInt(FAULTS.length)] : State.READY;
        int restarts = switch (state) {
            case CRASHING -> random.nextInt(3, 900);
            case READY -> chance(10) ? random.nextInt(1, 5) : 0;
            default -> 0;
        };
        FleetPod pod = new FleetPod(namespace, name, owner, template, node, state, restarts);
        out.accept(pod.write());
        return pod;
    }

    /** Every node gets one pod before any gets the next. */
    private int nextNode() {
        int position = placed++ % fleet.nodes();
        if (position == 0) {
            Collections.shuffle(nodeOrder, random);
        }
        return nodeOrder.get(position);
    }

    private static String hashOf(String deployment, int revision) {
        return hash(deployment + "@" + revision, 10);
    }

    private String anyNamespace() {
        return "team-" + random.nextInt(fleet.namespaces());
    }

    private int anyOf(int[] values) {
        return values[random.nextInt(values.length)];
    }

    private boolean chance(int percent) {
        return random.nextInt(100) < percent;
    }
}
