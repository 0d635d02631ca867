package io.plimsoll.web.api;

import io.plimsoll.decode.document.Field;
import io.plimsoll.model.ObjectKey;
import io.plimsoll.service.query.pod.PodDetail;
import io.plimsoll.service.query.pod.PodDetailQuery;
import io.plimsoll.service.query.pod.PodListQuery;
import io.plimsoll.web.http.PageParameters;
import io.plimsoll.web.http.RequestView;
import io.quarkus.runtime.annotations.RegisterForReflection;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.QueryParam;
import org.jspecify.annotations.Nullable;

@Path("/api/v1")
public final class PodsResource {
    @RegisterForReflection
    public record Filter(
            @QueryParam("labelSelector") @Nullable Field labelSelector,
            @QueryParam("namespace") @Nullable Field namespace,
            @QueryParam("node") @Nullable Field node,
            @QueryParam("owner") @Nullable Field owner,
            @QueryParam("phase") @Nullable Field phase,
            @QueryParam("problem") @Nullable Field problem) {
        PodListQuery.Filter parse() {
            return PodListQuery.Filter.of(labelSelector, namespace, node, owner, phase, problem);
        }
    }

    private final RequestView view;
    private final PodListQuery list;
    private final PodDetailQuery detail;

    PodsResource(RequestView view, PodListQuery list, PodDetailQuery detail) {
        this.view = view;
        this.list = list;
        this.detail = detail;
    }

    @GET
    @Path("pods")
    public PodListQuery.PodList pods(@BeanParam Filter filter, @BeanParam PageParameters page) {
        return list.answer(view.get(), filter.parse(), page.paging());
    }

    @GET
    @Path("namespaces/{namespace}/pods/{name}")
    public PodDetail pod(@PathParam("namespace") String namespace, @PathParam("name") String name) {
        return detail.answer(view.get(), new ObjectKey(namespace, name));
    }
}
