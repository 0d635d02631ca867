package io.plimsoll.service.kube;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.github.benmanes.caffeine.cache.AsyncCache;
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.plimsoll.decode.document.Documents;
import io.plimsoll.decode.document.Field;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.io.InputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Duration;
import java.util.HexFormat;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jboss.logging.Logger;

/**
 * Asks the API server which user a token belongs to, and whether that user may {@code get} one of Plimsoll's virtual
 * resources.
 */
@Singleton
public final class AccessReviews {
    public static final String API_GROUP = "plimsoll.io";

    private static final Logger LOG = Logger.getLogger(AccessReviews.class);
    /** A revoked token or role can keep working for this long. */
    private static final Duration DECISION_TTL = Duration.ofSeconds(5);

    private static final Duration KNOWN_TOKEN_TTL = Duration.ofHours(1);
    private static final int MAX_CACHE_ENTRIES = 10_000;
    private static final Duration TIMEOUT = Duration.ofSeconds(5);
    private static final int REVIEWERS = 4;
    private static final int MAX_WAITING = 256;

    public enum Outcome {
        ALLOWED,
        UNAUTHENTICATED,
        FORBIDDEN,
        /** The API server gave no answer, so access is denied. */
        UNREVIEWED
    }

    /**
     * The result of a review.
     *
     * @param user empty unless the token was authenticated
     * @param failure why there was no review; otherwise empty
     */
    public record Decision(Outcome outcome, String user, String failure) {}

    /** Holds a digest, so that no token is kept in the cache. */
    private record ReviewKey(String tokenDigest, String resource) {}

    private final ApiServer server;
    private final AsyncCache<ReviewKey, Decision> decisions;
    /**
     * Tokens that were authenticated before are reviewed on separate threads, so that a flood of invalid tokens does
     * not lock out their users.
     */
    private final Cache<String, Boolean> knownTokens = Caffeine.newBuilder()
            .executor(Runnable::run)
            .expireAfterWrite(KNOWN_TOKEN_TTL)
            .maximumSize(MAX_CACHE_ENTRIES)
            .build();

    private final Executor knownTokenReviewers = reviewers();
    private final Executor newTokenReviewers = reviewers();
    private volatile String lastFailure = "";

    AccessReviews(ApiServer server) {
        this.server = server;
        decisions = Caffeine.newBuilder()
                .executor(Runnable::run)
                .expireAfterWrite(DECISION_TTL)
                .maximumSize(MAX_CACHE_ENTRIES)
                .buildAsync();
    }

    private static Executor reviewers() {
        return new ThreadPoolExecutor(
                REVIEWERS,
                REVIEWERS,
                0,
                TimeUnit.SECONDS,
                new ArrayBlockingQueue<>(MAX_WAITING),
                new DaemonThreads("reviewer"));
    }

    /** Never blocks, and never fails. Concurrent calls with the same token and resource share one review. */
    public CompletableFuture<Decision> decide(String token, String resource) {
        try {
            return decisions.get(
                    new ReviewKey(digest(token), resource), (reviewKey, unused) -> enqueue(token, reviewKey));
        } catch (RejectedExecutionException overloaded) {
            return CompletableFuture.completedFuture(unreviewed("too many tokens are waiting for review"));
        }
    }

    /** The timeout includes the time in the queue. A review that times out in the queue is not sent. */
    private CompletableFuture<Decision> enqueue(String token, ReviewKey reviewKey) {
        Executor reviewers =
                knownTokens.getIfPresent(reviewKey.tokenDigest()) == null ? newTokenReviewers : knownTokenReviewers;
        return CompletableFuture.supplyAsync(() -> review(token, reviewKey.resource()), reviewers)
                .orTimeout(TIMEOUT.toMillis(), TimeUnit.MILLISECONDS)
                .exceptionally(
                        late -> unreviewed("the API server gave no answer within " + TIMEOUT.toSeconds() + " s"));
    }

    private Decision review(String token, String resource) {
        try {
            Field identity = ask("authentication", "tokenreviews", object().put("token", token));
            if (!identity.get("authenticated").flagOr(false)) {
                return new Decision(Outcome.UNAUTHENTICATED, "", "");
            }
            knownTokens.put(digest(token), true);
            Field user = identity.get("user");
            boolean allowed = ask("authorization", "subjectaccessreviews", mayGet(user, resource))
                    .get("allowed")
                    .flagOr(false);
            lastFailure = "";
            return new Decision(
                    allowed ? Outcome.ALLOWED : Outcome.FORBIDDEN,
                    user.get("username").text(),
                    "");
        } catch (IOException | RuntimeException failure) {
            return unreviewed(causeOf(failure));
        }
    }

    /** The error's own text is left out, because it may quote the request, which contains the token. */
    private static String causeOf(Exception failure) {
        if (!(failure instanceof ApiException api)) {
            return "the request to the API server failed (" + failure.getClass().getSimpleName() + ")";
        }
        return switch (api.code()) {
            case 401 -> "the API server does not accept Plimsoll's own credentials (HTTP 401)";
            case 403 -> "Plimsoll's own account may not create TokenReviews or SubjectAccessReviews (HTTP 403)";
            default -> "the API server answered with HTTP " + api.code();
        };
    }

    private Decision unreviewed(String reason) {
        if (!reason.equals(lastFailure)) {
            LOG.warnf("Requests are denied, because their tokens or permissions cannot be checked: %s", reason);
            lastFailure = reason;
        }
        return new Decision(Outcome.UNREVIEWED, "", reason);
    }

    private static ObjectNode mayGet(Field user, String resource) {
        ObjectNode spec = object().put("user", user.get("username").text())
                .put("uid", user.get("uid").textOr(""));
        user.get("groups").each(Field::text).forEach(spec.putArray("groups")::add);
        ObjectNode extra = spec.putObject("extra");
        user.get("extra")
                .entries()
                .forEach((key, values) -> values.each(Field::text).forEach(extra.putArray(key)::add));
        spec.putObject("resourceAttributes")
                .put("verb", "get")
                .put("group", API_GROUP)
                .put("resource", resource);
        return spec;
    }

    private Field ask(String group, String reviews, ObjectNode spec) throws IOException {
        String path = "/apis/%s.k8s.io/v1/%s".formatted(group, reviews);
        try (InputStream reply = server.post(path, object().set("spec", spec).toString(), TIMEOUT)) {
            return Documents.single(reply.readAllBytes(), "the review")
                    .get("status")
                    .required();
        }
    }

    private static ObjectNode object() {
        return JsonNodeFactory.instance.objectNode();
    }

    private static String digest(String token) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(token.getBytes(UTF_8)));
        } catch (NoSuchAlgorithmException impossible) {
            throw new IllegalStateException(impossible);
        }
    }
}
