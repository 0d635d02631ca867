package io.plimsoll.web.api;

import static io.plimsoll.service.query.ParameterValues.flag;
import static io.plimsoll.service.query.ParameterValues.oneOf;
import static io.plimsoll.service.query.ParameterValues.text;

import io.plimsoll.decode.document.Field;
import io.plimsoll.engine.workloads.Placements;
import io.plimsoll.engine.workloads.Placer;
import io.plimsoll.engine.workloads.QueuedPod;
import io.plimsoll.engine.workloads.WorkloadPlacement;
import io.plimsoll.model.ObjectKey;
import io.plimsoll.service.query.ManifestsInput;
import io.plimsoll.service.query.pod.PendingQueueQuery;
import io.plimsoll.service.query.pod.PodPlacementQuery;
import io.plimsoll.service.query.workload.PlacementQuery;
import io.plimsoll.web.http.PageParameters;
import io.plimsoll.web.http.RequestBodies;
import io.plimsoll.web.http.RequestView;
import io.quarkus.runtime.annotations.RegisterForReflection;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.QueryParam;
import java.io.InputStream;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBody;
import org.jspecify.annotations.Nullable;

@Path("/api/v1")
public final class PlacementsResource {
    @RegisterForReflection
    public record Extras(
            @QueryParam("explain") @Nullable Field explain,
            @QueryParam("maxReplicas") @Nullable Field maxReplicas,
            @QueryParam("autoscale") @Nullable Field autoscale) {}

    @RegisterForReflection
    public record QueueFilter(
            @QueryParam("namespace") @Nullable Field namespace,
            @QueryParam("state") @Nullable Field state) {}

    private final RequestView view;
    private final RequestBodies bodies;
    private final ManifestsInput input;
    private final PlacementQuery placements;
    private final PodPlacementQuery podPlacement;
    private final PendingQueueQuery queue;

    PlacementsResource(
            RequestView view,
            RequestBodies bodies,
            ManifestsInput input,
            PlacementQuery placements,
            PodPlacementQuery podPlacement,
            PendingQueueQuery queue) {
        this.view = view;
        this.bodies = bodies;
        this.input = input;
        this.placements = placements;
        this.podPlacement = podPlacement;
        this.queue = queue;
    }

    @POST
    @Path("placements")
    @RequestBody(ref = "manifests")
    public Placements placements(@BeanParam Extras extras, @BeanParam NamespaceParameter namespace, InputStream body) {
        Placer.Options options = new Placer.Options(flag(extras.explain()), flag(extras.maxReplicas()), false);
        return bodies.answer(
                body,
                bytes -> input.forPlacement(bytes, namespace.field()),
                manifests -> placements.answer(view.get(), manifests, options, flag(extras.autoscale())));
    }

    @GET
    @Path("namespaces/{namespace}/pods/{name}/placement")
    public WorkloadPlacement placement(@PathParam("namespace") String namespace, @PathParam("name") String name) {
        return podPlacement.answer(view.get(), new ObjectKey(namespace, name));
    }

    @GET
    @Path("queue")
    public PendingQueueQuery.PodQueue queue(@BeanParam QueueFilter filter, @BeanParam PageParameters page) {
        return queue.answer(
                view.get(), text(filter.namespace()), oneOf(filter.state(), QueuedPod.State.values()), page.paging());
    }
}
