package io.plimsoll.api;

import io.plimsoll.api.http.ProblemException;
import io.plimsoll.manifest.Field;
import io.plimsoll.model.Cluster;
import io.plimsoll.model.KnownSettings;
import io.plimsoll.model.KubeletDeclarations;
import io.plimsoll.model.NodeState;
import io.plimsoll.readiness.Readiness;
import io.plimsoll.readiness.ReadinessPolicy;
import io.plimsoll.state.ClusterStore;
import io.plimsoll.state.Freshness;
import io.plimsoll.state.Input;
import io.plimsoll.state.InputStatus;
import io.plimsoll.state.Inputs;
import jakarta.inject.Singleton;
import java.time.InstantSource;
import java.util.stream.Stream;

/** Joins the cache, the clock and the settings for the resources, and answers nothing from half a cluster. */
@Singleton
final class Answers {
    private final ClusterStore store;
    private final Inputs inputs;
    private final InstantSource clock;
    private final ReadinessPolicy policy;
    private final KubeletDeclarations declarations;

    Answers(
            ClusterStore store,
            Inputs inputs,
            InstantSource clock,
            ReadinessPolicy policy,
            KubeletDeclarations declarations) {
        this.store = store;
        this.inputs = inputs;
        this.clock = clock;
        this.policy = policy;
        this.declarations = declarations;
    }

    Cluster cluster() {
        Freshness freshness = inputs.freshness();
        if (!freshness.synced()) {
            throw new ProblemException(503, "There is no data yet. " + freshness.awaited());
        }
        return store.cluster();
    }

    NodeState node(String name) {
        return cluster()
                .node(name)
                .orElseThrow(() -> new ProblemException(404, "There is no node named " + Field.quote(name) + "."));
    }

    Readiness readinessOf(NodeState state) {
        return Readiness.of(state, policy, clock.instant());
    }

    KnownSettings settingsOf(NodeState state) {
        KnownSettings known = declarations.settingsOf(state);
        InputStatus pods = inputs.freshness().of(Input.pods);
        if (pods.state() != InputStatus.State.UNAVAILABLE) {
            return known;
        }
        Stream<String> warnings = Stream.of("No pods are counted: " + pods.reason() + ".");
        return new KnownSettings(
                known.source(),
                known.settings(),
                Stream.concat(known.warnings().stream(), warnings).toList());
    }
}
