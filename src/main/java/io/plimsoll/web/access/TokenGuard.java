package io.plimsoll.web.access;

import io.plimsoll.service.kube.AccessReviews;
import io.plimsoll.service.kube.AccessReviews.Decision;
import io.plimsoll.web.http.BearerToken;
import io.plimsoll.web.http.Problem;
import io.vertx.core.Future;
import io.vertx.core.Handler;
import io.vertx.core.http.HttpHeaders;
import io.vertx.ext.web.RoutingContext;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Allows a request if it has a Kubernetes token whose RBAC roles allow the route.
 *
 * <p>It checks a virtual resource, not the URL, because every authenticated user may already get the path {@code
 * /api/*}.
 */
record TokenGuard(AccessReviews reviews, DashboardFiles dashboard) implements Handler<RoutingContext> {
    private static final Set<String> OPEN =
            Set.of("/q/health", "/q/health/live", "/q/health/ready", "/q/health/started");
    private static final Pattern ROUTE =
            Pattern.compile("/(?:api/v1(?:/namespaces/[^/]+)?|q)/([a-z]{1,32})(?:[/.].*)?");
    /** The resource for all other paths. Only a role that allows all of Plimsoll's resources includes it. */
    private static final String ANY_OTHER = "other";

    @Override
    public void handle(RoutingContext context) {
        // The path that the router matches, with its dot segments resolved.
        String path = context.normalizedPath();
        // The dashboard has to load before it can ask for a token. Its files contain no cluster data.
        if (OPEN.contains(path) || dashboard.versionOf(context).isPresent()) {
            context.next();
            return;
        }
        Optional<String> token = BearerToken.in(context.request().getHeader(HttpHeaders.AUTHORIZATION));
        if (token.isEmpty()) {
            challenge(context, "Send a Kubernetes token in the header Authorization: Bearer.");
            return;
        }
        Matcher route = ROUTE.matcher(path);
        String resource = route.matches() ? route.group(1) : ANY_OTHER;
        Future.fromCompletionStage(
                        reviews.decide(token.get(), resource), context.vertx().getOrCreateContext())
                .onSuccess(decision -> applyDecision(decision, resource, context))
                .onFailure(context::fail);
    }

    private static void applyDecision(Decision decision, String resource, RoutingContext context) {
        switch (decision.outcome()) {
            case ALLOWED -> context.next();
            case UNAUTHENTICATED -> challenge(context, "The API server does not accept this token.");
            case FORBIDDEN ->
                Problem.of(
                                403,
                                "%s may not get %s.%s. The ClusterRole plimsoll-viewer allows every route."
                                        .formatted(decision.user(), resource, AccessReviews.API_GROUP))
                        .send(context);
            case UNREVIEWED ->
                Problem.of(
                                503,
                                "Plimsoll cannot check tokens right now, so access is refused: " + decision.failure()
                                        + ".")
                        .send(context);
        }
    }

    private static void challenge(RoutingContext context, String detail) {
        context.response().putHeader("WWW-Authenticate", "Bearer");
        Problem.of(401, detail).send(context);
    }
}
