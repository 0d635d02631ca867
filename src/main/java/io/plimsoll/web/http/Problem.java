package io.plimsoll.web.http;

import io.netty.handler.codec.http.HttpResponseStatus;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.json.JsonObject;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.core.Response;
import org.jspecify.annotations.Nullable;

/**
 * An error as RFC 9457 describes it. The detail names the cause and the place.
 *
 * @param code tells a program which of the causes of a 503 it is
 */
public record Problem(
        String type,
        String title,
        int status,
        String detail,
        @Nullable String code) {
    public static final String MEDIA_TYPE = "application/problem+json";

    public static Problem of(int status, String detail) {
        return new Problem("about:blank", HttpResponseStatus.valueOf(status).reasonPhrase(), status, detail, null);
    }

    Problem withCode(String cause) {
        return new Problem(type, title, status, detail, cause);
    }

    /** For a request that is refused before it reaches a resource. */
    public void send(RoutingContext context) {
        context.response()
                .setStatusCode(status)
                .putHeader(HttpHeaders.CONTENT_TYPE, MEDIA_TYPE)
                .end(toJson());
        // Discard the body. A client that sends all of it before reading would otherwise see only a broken pipe.
        if (!context.request().isEnded()) {
            context.request().resume();
        }
    }

    private String toJson() {
        JsonObject json = JsonObject.of("type", type, "title", title, "status", status, "detail", detail);
        return (code == null ? json : json.put("code", code)).encode();
    }

    Response.ResponseBuilder toResponse() {
        Response.ResponseBuilder response =
                Response.status(status).type(MEDIA_TYPE).entity(toJson());
        return status == Response.Status.TOO_MANY_REQUESTS.getStatusCode()
                ? response.header("Retry-After", 1)
                : response;
    }
}
