package io.plimsoll.web.api;

import io.plimsoll.decode.document.Field;
import io.plimsoll.service.query.NamespaceQuery;
import io.plimsoll.service.query.SearchQuery;
import io.plimsoll.web.http.RequestView;
import io.quarkus.runtime.annotations.RegisterForReflection;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.QueryParam;
import org.jspecify.annotations.Nullable;

/** Looks up what a user has typed. */
@Path("/api/v1")
public final class NamesResource {

    @RegisterForReflection
    public record Text(@QueryParam("q") @Nullable Field text) {}

    private final RequestView view;
    private final SearchQuery search;
    private final NamespaceQuery namespaces;

    NamesResource(RequestView view, SearchQuery search, NamespaceQuery namespaces) {
        this.view = view;
        this.search = search;
        this.namespaces = namespaces;
    }

    @GET
    @Path("search")
    public SearchQuery.SearchResult search(@BeanParam Text wanted) {
        return search.answer(view.get(), wanted.text());
    }

    @GET
    @Path("namespaces/{namespace}")
    public NamespaceQuery.NamespaceDetail namespace(@PathParam("namespace") String namespace) {
        return namespaces.answer(view.get(), namespace);
    }
}
