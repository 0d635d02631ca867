package io.plimsoll.web.api;

import io.plimsoll.analysis.gate.GatePolicy;
import io.plimsoll.service.query.ManifestsInput;
import io.plimsoll.service.query.ParameterValues;
import io.plimsoll.service.query.gate.Deploy;
import io.plimsoll.service.query.gate.GateOptions;
import io.plimsoll.service.query.gate.GateQuery;
import io.plimsoll.service.query.gate.GateReport;
import io.plimsoll.service.query.gate.JUnitReport;
import io.plimsoll.service.query.gate.SarifReport;
import io.plimsoll.web.http.BearerToken;
import io.plimsoll.web.http.ProblemException;
import io.plimsoll.web.http.RequestBodies;
import io.plimsoll.web.http.RequestView;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Optional;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBody;

/** The verdict is in the status code, so that {@code curl --fail-with-body} is the only client that a pipeline needs. */
@Path("/api/v1/gate")
@Produces({MediaType.APPLICATION_JSON, MediaType.TEXT_PLAIN, MediaType.APPLICATION_XML, SarifReport.MEDIA_TYPE})
public final class GateResource {

    private static final MediaType SARIF = MediaType.valueOf(SarifReport.MEDIA_TYPE);

    private final RequestView view;
    private final RequestBodies bodies;
    private final ManifestsInput input;
    private final GateQuery gate;

    GateResource(RequestView view, RequestBodies bodies, ManifestsInput input, GateQuery gate) {
        this.view = view;
        this.bodies = bodies;
        this.input = input;
        this.gate = gate;
    }

    @GET
    public Response ofCluster(@BeanParam GateParameters parameters, HttpHeaders headers) {
        GateOptions options = parameters.options();
        if (options.asksForDryRun()) {
            throw new ProblemException(400, "admission=server needs manifests. Send them with POST.");
        }
        return reply(gate.answer(view.get(), options.policy(false), options.sourceCheck(), null), parameters, headers);
    }

    @POST
    @RequestBody(ref = "manifests")
    public Response ofManifests(@BeanParam GateParameters parameters, HttpHeaders headers, InputStream body) {
        GateOptions options = parameters.options();
        GatePolicy policy = options.policy(true);
        boolean dryRun = options.asksForDryRun();
        String token = BearerToken.in(headers.getHeaderString(HttpHeaders.AUTHORIZATION))
                .orElse(null);
        GateReport report = bodies.answer(
                body,
                bytes -> input.forGate(
                        bytes, Optional.ofNullable(options.namespace()), options.allowsNoWorkload(), dryRun),
                manifests ->
                        gate.answer(view.get(), policy, options.sourceCheck(), new Deploy(manifests, dryRun, token)));
        return reply(report, parameters, headers);
    }

    private static Response reply(GateReport report, GateParameters parameters, HttpHeaders headers) {
        int status = switch (report.verdict()) {
            case Pass -> 200;
            case Fail -> 412;
            case Unknown -> 503;
        };
        Response.ResponseBuilder reply = Response.status(status).header("Vary", "Accept");
        for (MediaType accepted : headers.getAcceptableMediaTypes()) {
            if (accepted.isCompatible(MediaType.APPLICATION_JSON_TYPE)) {
                break;
            }
            if (accepted.isCompatible(SARIF)) {
                return reply.entity(SarifReport.of(report, ParameterValues.text(parameters.file()))
                                .getBytes(StandardCharsets.UTF_8))
                        .type(SARIF)
                        .build();
            }
            if (accepted.isCompatible(MediaType.TEXT_PLAIN_TYPE)) {
                return reply.entity(report.text())
                        .type("text/plain;charset=UTF-8")
                        .build();
            }
            if (accepted.isCompatible(MediaType.APPLICATION_XML_TYPE)) {
                return reply.entity(JUnitReport.of(report))
                        .type("application/xml;charset=UTF-8")
                        .build();
            }
        }
        return reply.entity(report).type(MediaType.APPLICATION_JSON_TYPE).build();
    }
}
