package io.plimsoll.web.api;

import io.plimsoll.decode.document.Field;
import io.plimsoll.service.query.ManifestsInput;
import io.plimsoll.service.query.workload.FindingsQuery;
import io.plimsoll.web.http.PageParameters;
import io.plimsoll.web.http.RequestBodies;
import io.plimsoll.web.http.RequestView;
import io.quarkus.runtime.annotations.RegisterForReflection;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.QueryParam;
import java.io.InputStream;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBody;
import org.jspecify.annotations.Nullable;

@Path("/api/v1/findings")
public final class FindingsResource {
    @RegisterForReflection
    public record Filter(
            @QueryParam("severity") @Nullable Field severity,
            @QueryParam("code") @Nullable Field code,
            @QueryParam("namespace") @Nullable Field namespace) {
        FindingsQuery.Filter parse() {
            return FindingsQuery.Filter.of(severity, code, namespace);
        }
    }

    private final RequestView view;
    private final RequestBodies bodies;
    private final ManifestsInput input;
    private final FindingsQuery findings;

    FindingsResource(RequestView view, RequestBodies bodies, ManifestsInput input, FindingsQuery findings) {
        this.view = view;
        this.bodies = bodies;
        this.input = input;
        this.findings = findings;
    }

    @GET
    public FindingsQuery.FindingList ofCluster(@BeanParam Filter filter, @BeanParam PageParameters page) {
        return findings.ofCluster(view.get(), filter.parse(), page.paging());
    }

    @POST
    @RequestBody(ref = "manifests")
    public FindingsQuery.FindingList ofManifests(@BeanParam NamespaceParameter namespace, InputStream body) {
        return bodies.answer(
                body,
                bytes -> input.forAudit(bytes, namespace.field()),
                manifests -> findings.ofManifests(view.get(), manifests));
    }
}
