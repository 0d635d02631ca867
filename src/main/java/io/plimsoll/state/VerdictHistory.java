package io.plimsoll.state;

import io.plimsoll.model.NodeState;
import io.plimsoll.readiness.Readiness;
import io.plimsoll.readiness.ReadinessPolicy;
import io.plimsoll.readiness.Signal;
import io.plimsoll.readiness.Verdict;
import io.quarkus.runtime.Startup;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** The last few changes of each node's verdict that this process saw. */
@Singleton
@Startup
public final class VerdictHistory {
    private static final int KEPT_PER_NODE = 10;

    /** The evidence is the signals that failed: after the change, or for a recovery, before it. */
    public record Transition(Instant at, Verdict from, Verdict to, List<Signal> evidence) {}

    private final ReadinessPolicy policy;
    private final Map<String, List<Transition>> byNode = new ConcurrentHashMap<>();

    public VerdictHistory(ClusterStore store, Inputs inputs, ReadinessPolicy policy) {
        this.policy = policy;
        // Before the first sync, verdicts change only because the evidence is still arriving.
        store.changes()
                .filter(change -> inputs.freshness().synced())
                .subscribe()
                .with(change -> change.nodeNames().forEach(name -> observe(name, change)));
    }

    /** Newest first. */
    public List<Transition> of(String nodeName) {
        return byNode.getOrDefault(nodeName, List.of());
    }

    private void observe(String name, Change change) {
        NodeState before = change.before().node(name).orElse(null);
        NodeState after = change.after().node(name).orElse(null);
        if (before == null
                || after == null
                || !before.node().uid().equals(after.node().uid())) {
            byNode.remove(name);
            return;
        }
        Readiness from = Readiness.of(before, policy, change.at());
        Readiness to = Readiness.of(after, policy, change.at());
        if (from.verdict() != to.verdict()) {
            List<Signal> evidence = to.verdict() == Verdict.NotReady ? to.failures() : from.failures();
            Transition latest = new Transition(change.at(), from.verdict(), to.verdict(), evidence);
            byNode.put(
                    name,
                    Stream.concat(Stream.of(latest), of(name).stream())
                            .limit(KEPT_PER_NODE)
                            .toList());
        }
    }
}
