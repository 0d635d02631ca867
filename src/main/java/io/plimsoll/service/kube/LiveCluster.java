package io.plimsoll.service.kube;

import static io.quarkus.scheduler.Scheduled.ConcurrentExecution.SKIP;

import io.plimsoll.model.cluster.Kind;
import io.plimsoll.service.cache.ClusterStore;
import io.plimsoll.service.cache.Input;
import io.plimsoll.service.cache.Inputs;
import io.plimsoll.service.cache.NodeSnapshotCache;
import io.plimsoll.service.cache.UnreadableObjects;
import io.plimsoll.service.memory.HeapMonitor;
import io.plimsoll.service.settings.Settings;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.scheduler.Scheduler;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.InstantSource;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Starts and stops everything that feeds the cache from a real cluster. */
@Singleton
public final class LiveCluster {
    private final ApiServer server;
    private final ClusterStore store;
    private final Inputs inputs;
    private final UnreadableObjects unreadable;
    private final InstantSource clock;
    private final Scheduler scheduler;
    private final KubeletStats stats;
    private final MetricsApi metrics;
    private final NodeSnapshotCache snapshots;
    private final HeapMonitor heap;
    private final List<Runnable> stops = new CopyOnWriteArrayList<>();

    LiveCluster(
            ApiServer server,
            ClusterStore store,
            Inputs inputs,
            UnreadableObjects unreadable,
            InstantSource clock,
            Scheduler scheduler,
            KubeletStats stats,
            MetricsApi metrics,
            NodeSnapshotCache snapshots,
            HeapMonitor heap) {
        this.server = server;
        this.store = store;
        this.inputs = inputs;
        this.unreadable = unreadable;
        this.clock = clock;
        this.scheduler = scheduler;
        this.stats = stats;
        this.metrics = metrics;
        this.snapshots = snapshots;
        this.heap = heap;
    }

    /** Returns the API server's URL, without waiting for it. */
    public String start(Settings.Kubelet kubelet) {
        String url = server.load();
        pollKubelets(kubelet);
        every("1s", "metrics-api", new MetricsSampler(metrics, store, clock, kubelet)::run);
        every("5s", "node-snapshot", this::refreshNodeSnapshot);
        VersionMonitor version = new VersionMonitor(server, store, inputs, clock);
        every("1s", "version", version::run);
        List<Informer> informers = new CopyOnWriteArrayList<>();
        for (Kind kind : Kind.values()) {
            ResourceEndpoint endpoint = new ResourceEndpoint(server, kind);
            Informer informer = new Informer(
                    endpoint,
                    new StoreUpdater(kind, store, unreadable),
                    inputs,
                    clock,
                    heap,
                    () -> informers.forEach(Informer::listAgain));
            informers.add(informer);
            Thread thread = new DaemonThreads("informer-" + Input.of(kind)).startLoop(() -> {
                if (kind == Kind.Node) {
                    // No answer is given before the nodes are listed, so the first one already knows the version.
                    version.read();
                }
                informer.run();
            });
            stops.add(thread::interrupt);
            if (kind == Kind.Lease) {
                HeartbeatMonitor monitor = new HeartbeatMonitor(informer, endpoint, store, inputs, clock);
                every("1s", "heartbeats", monitor::run);
            }
        }
        return url;
    }

    void stop(@Observes ShutdownEvent shutdown) {
        stops.forEach(Runnable::run);
    }

    /** Waits for the first sync, because until then each snapshot would be out of date at once. */
    private void refreshNodeSnapshot() {
        if (inputs.freshness().synced()) {
            snapshots.refresh();
        }
    }

    private void pollKubelets(Settings.Kubelet settings) {
        if (settings.access() == Settings.Kubelet.Access.off) {
            inputs.unavailable(Input.KUBELET_CONFIG, "plimsoll.kubelet.access is off");
            return;
        }

        KubeletClient kubelets = new KubeletClient(Kubelets.of(server, settings), clock, settings.timeout());
        KubeletPoller poller = new KubeletPoller(kubelets, store, inputs, clock, settings);
        every("1s", "kubelets", poller::run);
        stops.add(poller::close);
        stats.readThrough(kubelets);
        UsageSampler sampler = new UsageSampler(stats, store, clock, settings.usageInterval());
        every("1s", "usage", sampler::run);
        stops.add(sampler::close);
    }

    private void every(String interval, String name, Runnable task) {
        scheduler
                .newJob(name)
                .setInterval(interval)
                .setConcurrentExecution(SKIP)
                .setTask(execution -> task.run())
                .schedule();
        stops.add(() -> scheduler.unscheduleJob(name));
    }
}
