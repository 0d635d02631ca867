package io.plimsoll.web.api;

import io.plimsoll.decode.document.Field;
import io.plimsoll.service.query.zone.EvictionListQuery;
import io.plimsoll.web.http.PageParameters;
import io.plimsoll.web.http.RequestView;
import io.quarkus.runtime.annotations.RegisterForReflection;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.QueryParam;
import org.jspecify.annotations.Nullable;

@Path("/api/v1/evictions")
public final class EvictionsResource {
    @RegisterForReflection
    public record Filter(
            @QueryParam("zone") @Nullable Field zone,
            @QueryParam("node") @Nullable Field node,
            @QueryParam("namespace") @Nullable Field namespace,
            @QueryParam("state") @Nullable Field state,
            @QueryParam("order") @Nullable Field order) {
        EvictionListQuery.Filter parse() {
            return EvictionListQuery.Filter.of(zone, node, namespace, state);
        }
    }

    private final RequestView view;
    private final EvictionListQuery evictions;

    EvictionsResource(RequestView view, EvictionListQuery evictions) {
        this.view = view;
        this.evictions = evictions;
    }

    @GET
    public EvictionListQuery.EvictionList evictions(@BeanParam Filter filter, @BeanParam PageParameters page) {
        return evictions.answer(view.get(), filter.parse(), EvictionListQuery.Order.of(filter.order()), page.paging());
    }
}
