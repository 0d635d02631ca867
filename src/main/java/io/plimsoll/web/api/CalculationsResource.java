package io.plimsoll.web.api;

import io.plimsoll.engine.kubelet.allocatable.Calculation;
import io.plimsoll.service.query.calculator.AllocatableCalculator;
import io.plimsoll.service.query.calculator.SwapCalculator;
import io.plimsoll.web.http.RequestBodies;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.io.InputStream;
import java.util.function.Function;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBody;

@Path("/api/v1/calculations")
public final class CalculationsResource {

    private final RequestBodies bodies;
    private final AllocatableCalculator allocatable;
    private final SwapCalculator swap;

    CalculationsResource(RequestBodies bodies, AllocatableCalculator allocatable, SwapCalculator swap) {
        this.bodies = bodies;
        this.allocatable = allocatable;
        this.swap = swap;
    }

    @POST
    @Path("allocatable")
    @RequestBody(ref = "allocatable")
    public Calculation allocatable(InputStream body) {
        return bodies.answerObject(body, allocatable::answer, Function.identity());
    }

    @POST
    @Path("swap")
    @RequestBody(ref = "swap")
    public SwapCalculator.SwapCalculation swap(InputStream body) {
        return bodies.answerObject(body, swap::answer, Function.identity());
    }
}
