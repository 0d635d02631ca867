package io.plimsoll.web.api;

import io.plimsoll.analysis.planning.ConsolidationPlan;
import io.plimsoll.analysis.planning.UpgradePlan;
import io.plimsoll.decode.object.PlanReader;
import io.plimsoll.service.query.workload.PlanQuery;
import io.plimsoll.web.http.RequestBodies;
import io.plimsoll.web.http.RequestView;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.io.InputStream;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBody;

@Path("/api/v1/plans")
public final class PlansResource {

    private final RequestView view;
    private final RequestBodies bodies;
    private final PlanQuery plans;

    PlansResource(RequestView view, RequestBodies bodies, PlanQuery plans) {
        this.view = view;
        this.bodies = bodies;
        this.plans = plans;
    }

    @POST
    @Path("upgrade")
    @RequestBody(ref = "upgrade")
    public UpgradePlan upgrade(InputStream body) {
        return bodies.answerObject(body, PlanReader::upgrade, settings -> plans.upgrade(view.get(), settings));
    }

    @POST
    @Path("consolidation")
    @RequestBody(ref = "consolidation")
    public ConsolidationPlan consolidation(InputStream body) {
        return bodies.answerObject(body, PlanReader::consolidation, nodes -> plans.consolidation(view.get(), nodes));
    }
}
