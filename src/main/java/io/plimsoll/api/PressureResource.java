package io.plimsoll.api;

import io.plimsoll.api.http.ProblemException;
import io.plimsoll.api.http.Query;
import io.plimsoll.api.http.Takes;
import io.plimsoll.kube.ApiException;
import io.plimsoll.kube.KubeletStats;
import io.plimsoll.manifest.Field;
import io.plimsoll.model.KnownSettings;
import io.plimsoll.model.NodeState;
import io.plimsoll.pressure.EvictionSignal;
import io.plimsoll.pressure.Pressure;
import io.plimsoll.settings.Settings;
import io.plimsoll.source.Origin;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.core.UriInfo;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Asks the node's kubelet while the caller waits. */
@Path("/api/v1/nodes")
public final class PressureResource {

    private static final String WHAT_TO_GRANT =
            "Grant get on nodes/stats and nodes/configz and set plimsoll.kubelet.access=direct,"
                    + " as the component kubelet-direct does. The way through the API server needs get on nodes/proxy.";

    private final Answers answers;
    private final KubeletStats stats;
    private final Origin origin;
    private final Settings.Kubelet settings;
    private final Semaphore places;

    PressureResource(Answers answers, KubeletStats stats, Origin origin, Settings settings) {
        this.answers = answers;
        this.stats = stats;
        this.origin = origin;
        this.settings = settings.kubelet();
        places = new Semaphore(this.settings.concurrency(), true);
    }

    @GET
    @Path("{name}/pressure")
    @Takes("signal")
    public Pressure pressure(@PathParam("name") String name, UriInfo uri) throws InterruptedException {
        Optional<EvictionSignal> signal = new Query(uri).get("signal").map(PressureResource::signal);
        NodeState state = answers.node(name);
        KnownSettings known = answers.settingsOf(state);
        if (!stats.hasKubelets()) {
            String why = origin.source() == Settings.Source.cluster
                    ? "plimsoll.kubelet.access is off."
                    : "A " + origin.source() + " has no kubelets to ask.";
            return Pressure.unknown(state, known, why + " " + WHAT_TO_GRANT);
        }
        if (!places.tryAcquire(settings.timeout().toMillis(), TimeUnit.MILLISECONDS)) {
            throw new ProblemException(
                    429, "Too many kubelets are being asked at once (plimsoll.kubelet.concurrency).");
        }
        try {
            return Pressure.of(state, stats.read(state.node()), known, signal);
        } catch (IOException failure) {
            boolean refused = failure instanceof ApiException api && api.isForbidden();
            String why = "The kubelet's /stats/summary cannot be read: " + failure.getMessage() + ".";
            return Pressure.unknown(state, known, refused ? why + " " + WHAT_TO_GRANT : why);
        } finally {
            places.release();
        }
    }

    private static EvictionSignal signal(Field parameter) {
        List<String> keys =
                Stream.of(EvictionSignal.values()).map(EvictionSignal::key).toList();
        return Stream.of(EvictionSignal.values())
                .filter(signal -> signal.key().equals(parameter.text()))
                .findFirst()
                .orElseThrow(() -> parameter.invalid("must be one of " + keys + ", not " + parameter.describe()));
    }
}
