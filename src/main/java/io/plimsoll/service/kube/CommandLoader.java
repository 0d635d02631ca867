package io.plimsoll.service.kube;

import io.plimsoll.model.cluster.Kind;
import io.plimsoll.model.node.Node;
import io.plimsoll.service.cache.ClusterStore;
import io.plimsoll.service.cache.Input;
import io.plimsoll.service.cache.Inputs;
import io.plimsoll.service.cache.UnreadableObjects;
import io.plimsoll.service.settings.Settings;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.time.InstantSource;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Predicate;

/** Fills the cache once, for a command. It watches nothing, and fails where the service would retry. */
@Singleton
public final class CommandLoader {
    private static final int LISTS_AT_ONCE = 6;

    private final ApiServer server;
    private final ClusterLister lister;
    private final ClusterStore store;
    private final Inputs inputs;
    private final UnreadableObjects unreadable;
    private final InstantSource clock;

    CommandLoader(
            ApiServer server,
            ClusterLister lister,
            ClusterStore store,
            Inputs inputs,
            UnreadableObjects unreadable,
            InstantSource clock) {
        this.server = server;
        this.lister = lister;
        this.store = store;
        this.inputs = inputs;
        this.unreadable = unreadable;
        this.clock = clock;
    }

    /**
     * Every other kind becomes unknown, and so does an optional kind that the user may not list.
     *
     * @param kinds must have {@link Kind#Node}
     * @throws IOException if a list fails in any other way, since an answer must not rest on a part of a list
     */
    public void list(Set<Kind> kinds) throws IOException {
        String url = server.load();
        ExecutorService threads = Executors.newFixedThreadPool(LISTS_AT_ONCE, new DaemonThreads("lister"));
        try {
            Map<Kind, CompletableFuture<Optional<String>>> failures = new EnumMap<>(Kind.class);
            kinds.stream()
                    .sorted()
                    .forEach(kind -> failures.put(kind, CompletableFuture.supplyAsync(() -> failureOf(kind), threads)));
            lister.serverVersion().ifPresent(store::setServerVersion);
            for (var list : failures.entrySet()) {
                Optional<String> failure = list.getValue().join();
                if (failure.isPresent()) {
                    throw new IOException(
                            "Cannot list %s at %s: %s".formatted(list.getKey().plural(), url, failure.get()));
                }
            }
        } finally {
            threads.shutdownNow();
        }
        for (Kind kind : Kind.values()) {
            if (!kinds.contains(kind)) {
                inputs.unavailable(Input.of(kind), "this command does not need them");
            }
        }
    }

    private Optional<String> failureOf(Kind kind) {
        Input input = Input.of(kind);
        StoreUpdater updater = new StoreUpdater(kind, store, unreadable);
        StoreUpdater.ListWriter writer = updater.firstList();
        try {
            lister.list(kind, writer::put, () -> {
                writer.flush();
                updater.removeAll();
            });
            writer.flush();
            inputs.live(input);
        } catch (IOException failure) {
            String reason = String.valueOf(failure.getMessage());
            if (input.isRequired()
                    || !(failure instanceof ApiException api && (api.isForbidden() || api.isNotFound()))) {
                return Optional.of(reason);
            }
            inputs.unavailable(input, reason);
        }
        return Optional.empty();
    }

    /** Reads the settings of these nodes' kubelets, if {@code plimsoll.kubelet.access} allows it. */
    public void readKubelets(Settings.Kubelet settings, Predicate<Node> wanted) {
        if (settings.access() == Settings.Kubelet.Access.off) {
            inputs.unavailable(Input.KUBELET_CONFIG, "plimsoll.kubelet.access is off");
            return;
        }
        KubeletClient kubelets = new KubeletClient(Kubelets.of(server, settings), clock, settings.timeout());
        try (KubeletPoller poller = new KubeletPoller(kubelets, store, inputs, clock, settings)) {
            poller.readOnce(wanted);
        }
    }
}
