package io.plimsoll.web.api;

import io.plimsoll.analysis.simulation.Simulation;
import io.plimsoll.decode.object.WhatIfReader;
import io.plimsoll.service.query.ManifestsInput;
import io.plimsoll.service.query.workload.SimulationQuery;
import io.plimsoll.web.http.RequestBodies;
import io.plimsoll.web.http.RequestView;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.io.InputStream;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBody;

@Path("/api/v1/simulations")
public final class SimulationsResource {

    private final RequestView view;
    private final RequestBodies bodies;
    private final ManifestsInput manifests;
    private final SimulationQuery simulation;

    SimulationsResource(RequestView view, RequestBodies bodies, ManifestsInput manifests, SimulationQuery simulation) {
        this.manifests = manifests;
        this.view = view;
        this.bodies = bodies;
        this.simulation = simulation;
    }

    @POST
    @RequestBody(ref = "changes")
    public Simulation simulate(InputStream body) {
        return bodies.answerObject(
                body,
                field -> WhatIfReader.read(field, manifests::forSimulation),
                changes -> simulation.answer(view.get(), changes));
    }
}
