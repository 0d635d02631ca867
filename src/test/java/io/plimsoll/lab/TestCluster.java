package io.plimsoll.lab;

import static io.plimsoll.lab.Yaml.NOW;

import io.plimsoll.analysis.readiness.ReadinessPolicy;
import io.plimsoll.engine.nodelifecycle.EvictionPolicy;
import io.plimsoll.model.ObjectKey;
import io.plimsoll.model.cluster.Kind;
import io.plimsoll.model.cluster.KubeletDeclarations;
import io.plimsoll.model.cluster.PlatformSettings;
import io.plimsoll.model.node.ReadinessRule;
import io.plimsoll.service.cache.ClusterStore;
import io.plimsoll.service.cache.Input;
import io.plimsoll.service.cache.Inputs;
import io.plimsoll.service.cache.UnreadableObjects;
import io.plimsoll.service.settings.Origin;
import io.plimsoll.service.settings.Settings;
import io.plimsoll.service.tracking.EvictionTimerTracker;
import io.plimsoll.service.tracking.NodeRevisionTracker;
import io.plimsoll.service.tracking.Transition;
import io.plimsoll.service.tracking.TransitionLog;
import io.plimsoll.service.tracking.UsagePeaks;
import io.plimsoll.service.tracking.VerdictTracker;
import io.plimsoll.service.tracking.ZoneTracker;
import io.plimsoll.service.view.ClusterView;
import io.plimsoll.service.view.ClusterViews;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The cache, the trackers and the views, wired as in production. The test sends the changes and sets the clock. */
public final class TestCluster implements InstantSource {
    public static final String HEALTHY = "{type: Ready, status: 'True'}";
    public static final String NOT_READY = "{type: Ready, status: 'False'}";
    public static final String DISK_PRESSURE = HEALTHY + ", {type: DiskPressure, status: 'True'}";

    public final ClusterStore store = new ClusterStore(this, PlatformSettings.NONE);
    public final Inputs inputs = new Inputs(this);
    public final UnreadableObjects unreadable = new UnreadableObjects();
    public final TransitionLog transitions = new TransitionLog();
    public final ReadinessPolicy readiness;
    public final ClusterViews views;

    private Instant now = NOW;

    /** A node with 4 CPUs and 8 GiB. {@code taints} and {@code conditions} are the elements of YAML lists. */
    public record NodeYaml(String name, String uid, int version, String zone, String taints, String conditions) {
        public NodeYaml withUid(String next) {
            return new NodeYaml(name, next, version, zone, taints, conditions);
        }

        public NodeYaml atVersion(int next) {
            return new NodeYaml(name, uid, next, zone, taints, conditions);
        }

        public NodeYaml inZone(String next) {
            return new NodeYaml(name, uid, version, next, taints, conditions);
        }

        public NodeYaml withTaints(String next) {
            return new NodeYaml(name, uid, version, zone, next, conditions);
        }

        String text() {
            return """
                    kind: Node
                    metadata:
                      name: %s
                      uid: %s
                      resourceVersion: '%d'
                      labels: {topology.kubernetes.io/zone: %s}
                    spec: {taints: [%s]}
                    status:
                      capacity: {cpu: '4', memory: 8Gi, pods: '110'}
                      allocatable: {cpu: '4', memory: 8Gi, pods: '110'}
                      conditions: [%s]
                    """.formatted(name, uid, version, zone, taints, conditions);
        }
    }

    public TestCluster(ReadinessRule... rules) {
        this(Settings.Source.cluster, rules);
    }

    public TestCluster(Settings.Source source, ReadinessRule... rules) {
        readiness = new ReadinessPolicy(10, List.of(rules), Yaml.OUR_TAINT, false);
        views = new ClusterViews(
                new Origin(source),
                store,
                inputs,
                unreadable,
                new VerdictTracker(store, inputs, readiness, transitions),
                new EvictionTimerTracker(store, inputs),
                new NodeRevisionTracker(store, inputs),
                new UsagePeaks(this),
                readiness,
                KubeletDeclarations.NONE,
                this);
        new ZoneTracker(store, inputs, EvictionPolicy.DEFAULTS, transitions);
    }

    public static NodeYaml node(String name, String conditions) {
        return new NodeYaml(name, "uid-" + name, 1, "zone-1", "", conditions);
    }

    /** A running pod of a ReplicaSet, in the default namespace. {@code moreSpec} is added to its spec. */
    public static String pod(String name, String node, int cpus, String moreSpec) {
        return """
                kind: Pod
                metadata:
                  name: %s
                  namespace: default
                  ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: owner, controller: true}]
                spec: {nodeName: %s, containers: [{name: c, resources: {requests: {cpu: '%d'}}}], %s}
                status: {phase: Running}
                """.formatted(name, node, cpus, moreSpec);
    }

    @Override
    public Instant instant() {
        return now;
    }

    public void setTime(Instant time) {
        now = time;
    }

    public void advanceSeconds(long seconds) {
        now = now.plusSeconds(seconds);
    }

    /** Completes the first sync, with every watch working. */
    public void sync() {
        Input.all().forEach(inputs::live);
    }

    public void breakWatch(Kind kind) {
        inputs.broken(Input.of(kind), now, "connection refused");
    }

    public void forbid(Kind kind) {
        inputs.unavailable(Input.of(kind), "forbidden");
    }

    public void apply(String yaml) {
        store.apply(Yaml.update(yaml));
    }

    public void apply(NodeYaml... nodes) {
        Stream.of(nodes).forEach(each -> apply(each.text()));
    }

    public void deleteNode(String name) {
        store.apply(Kind.Node.removal(ObjectKey.clusterScoped(name)));
    }

    public ClusterView view() {
        return views.current();
    }

    /** The entries of the transition log that have this type, oldest first. */
    public <T extends Transition> List<T> logged(Class<T> type) {
        List<Transition> all = new ArrayList<>();
        transitions.follow(entry -> true, entry -> all.add(entry.transition())).run();
        return all.stream().filter(type::isInstance).map(type::cast).toList();
    }
}
