package io.plimsoll.benchmark;

import static io.plimsoll.benchmark.StoredJson.conditions;
import static io.plimsoll.benchmark.StoredJson.fields;
import static io.plimsoll.benchmark.StoredJson.hash;
import static io.plimsoll.benchmark.StoredJson.many;

import io.plimsoll.lab.Etcd.Write;
import java.time.Instant;
import java.util.List;

/**
 * A generated pod.
 *
 * @param owner the field ownerReferences
 */
record FleetPod(
        String namespace, String name, String owner, FleetTemplate template, int node, State state, int restarts) {

    enum State {
        READY("Running"),
        UNREADY("Running"),
        CRASHING("Running"),
        CANNOT_PULL("Pending"),
        UNSCHEDULED("Pending"),
        SUCCEEDED("Succeeded"),
        FAILED("Failed");

        private final String phase;

        State(String phase) {
            this.phase = phase;
        }
    }

    FleetPod restarted() {
        return new FleetPod(namespace, name, owner, template, node, state, restarts + 1);
    }

    FleetPod replaced() {
        String next = name.substring(0, name.lastIndexOf('-') + 1) + hash(name, 8);
        return new FleetPod(namespace, next, owner, template, node, state, 0);
    }

    Write deletion() {
        return new Write(StoredJson.keyOf("Pod", namespace, name), null);
    }

    Write write() {
        FleetTemplate own = template.withVolume(
                        "{'name':'kube-api-access-%s','projected':{'sources':[{'serviceAccountToken':{'path':'token'}}]}}"
                                .formatted(hash(name, 5)))
                .withSpec(state == State.UNSCHEDULED ? "" : "'nodeName':'" + Fleet.nodeName(node) + "'");
        return StoredJson.object(
                "v1",
                "Pod",
                namespace,
                name,
                fields(own.metadata(), owner),
                own.wholeSpec() + ",'status':{'phase':'" + state.phase + "'," + status() + "}");
    }

    private String status() {
        Instant since = StoredJson.timeOf(name);
        if (state == State.UNSCHEDULED) {
            return """
                    'conditions':[{'type':'PodScheduled','status':'False','reason':'Unschedulable','lastTransitionTime':'%s',
                    'message':'0/%2$d nodes are available: %2$d Insufficient cpu.'}]""".formatted(since, node + 1);
        }
        List<FleetContainer> containers = template.containers();
        boolean isFinished = state == State.SUCCEEDED || state == State.FAILED;
        return "'qosClass':'Burstable','startTime':'%s','conditions':[%s,%s],'initContainerStatuses':[%s],'containerStatuses':[%s]"
                .formatted(
                        since,
                        conditions("True", since, "Initialized", "PodScheduled"),
                        conditions(state == State.READY ? "True" : "False", since, "Ready", "ContainersReady"),
                        many(
                                template.initContainers().size(),
                                index -> statusOf(template.initContainers().get(index), State.SUCCEEDED, 0)),
                        many(
                                containers.size(),
                                index -> index == 0 || isFinished
                                        ? statusOf(containers.get(index), state, restarts)
                                        : statusOf(containers.get(index), State.READY, 0)));
    }

    private String statusOf(FleetContainer container, State own, int restartCount) {
        String now = switch (own) {
            case READY, UNREADY ->
                "{'running':{'startedAt':'" + StoredJson.timeOf(name).plusSeconds(restartCount) + "'}}";
            case CRASHING ->
                "{'waiting':{'reason':'CrashLoopBackOff','message':'back-off 5m0s restarting failed container pod="
                        + name + "'}}";
            case CANNOT_PULL, UNSCHEDULED ->
                "{'waiting':{'reason':'ImagePullBackOff','message':'Back-off pulling image " + container.image()
                        + "'}}";
            case SUCCEEDED -> terminated(0, "Completed");
            case FAILED -> terminated(1, "Error");
        };
        String last = own == State.CRASHING ? terminated(137, "OOMKilled") : terminated(1, "Error");
        String id = hash(name + container.name() + restartCount, 32).repeat(2);
        return """
                {'name':'%1$s','image':'%2$s','imageID':'%2$s@sha256:%3$s','containerID':'containerd://%3$s',\
                'ready':%4$b,'started':%5$b,'restartCount':%6$d,'state':%7$s,'lastState':%8$s}""".formatted(
                        container.name(),
                        container.image(),
                        id,
                        own == State.READY,
                        own == State.READY || own == State.UNREADY,
                        restartCount,
                        now,
                        restartCount == 0 ? "{}" : last);
    }

    private String terminated(int exitCode, String reason) {
        return "{'terminated':{'exitCode':%d,'reason':'%s','startedAt':'%s','finishedAt':'%s'}}"
                .formatted(exitCode, reason, StoredJson.timeOf(name), StoredJson.recentTimeOf(name));
    }
}
