package io.plimsoll.api.http;

import io.plimsoll.source.Origin;
import io.plimsoll.state.Inputs;
import jakarta.ws.rs.container.ContainerResponseContext;
import jakarta.ws.rs.core.UriInfo;
import java.time.InstantSource;
import org.jboss.resteasy.reactive.server.ServerResponseFilter;

/** Tells on every answer about the cluster, errors included, which cluster it is about and how old the data is. */
final class SourceHeaders {
    private final Origin origin;
    private final Inputs inputs;
    private final InstantSource clock;

    SourceHeaders(Origin origin, Inputs inputs, InstantSource clock) {
        this.origin = origin;
        this.inputs = inputs;
        this.clock = clock;
    }

    @ServerResponseFilter
    void add(UriInfo uri, ContainerResponseContext response) {
        if (uri.getPath().startsWith("/api/v1/calculations/")) {
            return;
        }
        response.getHeaders().putSingle("Plimsoll-Source", origin.source().name());
        inputs.freshness()
                .staleSeconds(clock.instant())
                .ifPresent(seconds -> response.getHeaders().putSingle("Plimsoll-Stale-Seconds", seconds.toString()));
    }
}
