package io.plimsoll.service.kube;

import com.fasterxml.jackson.databind.JsonNode;
import io.fabric8.kubernetes.client.http.HttpClient;
import io.fabric8.kubernetes.client.http.HttpRequest;
import io.fabric8.kubernetes.client.http.StandardHttpRequest;
import io.plimsoll.decode.document.Documents;
import io.plimsoll.decode.document.Field;
import io.plimsoll.decode.document.InvalidInputException;
import io.plimsoll.service.kube.credentials.CredentialCache;
import io.plimsoll.service.kube.credentials.UserCredentials;
import io.plimsoll.service.kube.kubeconfig.Context;
import io.plimsoll.service.kube.kubeconfig.ContextChoice;
import io.plimsoll.service.kube.transport.Transport;
import io.plimsoll.service.settings.StartupException;
import io.vertx.core.Vertx;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import javax.net.ssl.TrustManager;
import org.jspecify.annotations.Nullable;

/** The connection to the cluster. The fabric8 client only carries the requests. docs/sources.md has the rules. */
@Singleton
public final class ApiServer {
    static final String JSON = "application/json";
    static final String MERGE_PATCH = "application/merge-patch+json";
    static final Duration WRITE_TIMEOUT = Duration.ofSeconds(4);

    /** Leaves out what is not needed, such as a Secret's data. An aggregated API may know only plain JSON. */
    private static final String ONLY_METADATA = JSON + ";as=PartialObjectMetadata;g=meta.k8s.io;v=v1," + JSON;

    private record Connection(
            Context context, String url, Transport transport, CredentialCache credentials, AuthenticatedClient self) {}

    private final ContextChoice choice;
    private final Vertx vertx;
    private @Nullable Connection connection;
    private @Nullable HttpClient anonymous;

    @Inject
    ApiServer(Vertx vertx) {
        this(ContextChoice.fromSettings(), vertx);
    }

    ApiServer(ContextChoice choice, Vertx vertx) {
        this.choice = choice;
        this.vertx = vertx;
    }

    /** True if Plimsoll runs in a cluster, a kubeconfig exists, or a kubeconfig or a context is named. */
    public static boolean isConfigured() {
        return ContextChoice.fromSettings().isConfigured();
    }

    public static List<String> kubeconfigs() {
        return ContextChoice.fromSettings().files().stream().map(Path::toString).toList();
    }

    /**
     * Loads the connection's settings and its first credential, and returns the server's URL. It does not connect.
     *
     * @throws StartupException if they are broken
     */
    public String load() {
        return connection().url();
    }

    /** Empty unless Plimsoll runs in a pod and uses the pod's service account. */
    public Optional<String> podNamespace() {
        return context().name() == null ? contextNamespace() : Optional.empty();
    }

    /** The namespace of the chosen context, or of the pod. */
    public Optional<String> contextNamespace() {
        return Optional.ofNullable(context().namespace());
    }

    Context context() {
        return connection().context();
    }

    /** Builds a client for the kubelets, which accept the same credentials. */
    AuthenticatedClient newClient(List<TrustManager> trust) {
        return new AuthenticatedClient(
                connection().transport().toNodes(trust),
                connection().credentials(),
                context().user().impersonation(),
                vertx);
    }

    InputStream get(String pathAndQuery, Duration maxSilence) throws IOException {
        return get(pathAndQuery, JSON, maxSilence);
    }

    InputStream get(String pathAndQuery, String accept, Duration maxSilence) throws IOException {
        return open(() -> request(pathAndQuery, accept), maxSilence);
    }

    /**
     * With gzip a large list is a tenth of the size. In the native executable, decompressing costs far less than
     * decrypting.
     */
    InputStream getCompressed(String pathAndQuery, String accept, Duration maxSilence) throws IOException {
        if (context().cluster().disableCompression()) {
            return get(pathAndQuery, accept, maxSilence);
        }
        return open(() -> request(pathAndQuery, accept).header("Accept-Encoding", "gzip"), maxSilence);
    }

    InputStream post(String path, String json, Duration maxSilence) throws IOException {
        return open(() -> request(path, JSON).post(JSON, json), maxSilence);
    }

    Field read(String pathAndQuery, Duration maxSilence) throws IOException {
        return objectIn(get(pathAndQuery, maxSilence));
    }

    /** Returns the object as stored. The API server is given the same timeout as the client. */
    Field write(String method, String path, String contentType, JsonNode body) throws IOException {
        String pathAndQuery = path + "?fieldManager=plimsoll&timeout=" + WRITE_TIMEOUT.toSeconds() + "s";
        return objectIn(
                open(() -> request(pathAndQuery, JSON).method(method, contentType, body.toString()), WRITE_TIMEOUT));
    }

    /** Sends a request with someone else's token and none of Plimsoll's credentials. It follows no redirect. */
    ResponseStream.Reply sendAs(
            String token,
            String method,
            String pathAndQuery,
            String contentType,
            @Nullable JsonNode body,
            Duration maxSilence)
            throws IOException {
        HttpRequest.Builder request =
                metadataRequest(method, pathAndQuery, contentType, body).header("Authorization", "Bearer " + token);
        return ResponseStream.send(anonymous(), request, maxSilence).whole();
    }

    /** Like {@link #sendAs}, but with Plimsoll's own credentials. */
    ResponseStream.Reply sendAsSelf(
            String method, String pathAndQuery, String contentType, @Nullable JsonNode body, Duration maxSilence)
            throws IOException {
        return connection()
                .self()
                .send(() -> metadataRequest(method, pathAndQuery, contentType, body), maxSilence)
                .whole();
    }

    /** The API server would prefer a client certificate to the caller's token. */
    private synchronized HttpClient anonymous() {
        if (anonymous == null) {
            anonymous = connection().transport().newClient(null);
        }
        return anonymous;
    }

    private InputStream open(Supplier<HttpRequest.Builder> request, Duration maxSilence) throws IOException {
        return connection().self().send(request, maxSilence).successfulBody();
    }

    private static Field objectIn(InputStream reply) throws IOException {
        try (reply) {
            return Documents.single(reply.readAllBytes(), "the API server's reply");
        } catch (InvalidInputException unreadable) {
            throw new IOException(unreadable.getMessage(), unreadable);
        }
    }

    private HttpRequest.Builder metadataRequest(
            String method, String pathAndQuery, String contentType, @Nullable JsonNode body) {
        HttpRequest.Builder request = request(pathAndQuery, ONLY_METADATA);
        return body == null ? request : request.method(method, contentType, body.toString());
    }

    private HttpRequest.Builder request(String pathAndQuery, String accept) {
        return new StandardHttpRequest.Builder()
                .uri(connection().url() + pathAndQuery)
                .header("Accept", accept);
    }

    private synchronized Connection connection() {
        if (connection == null) {
            connection = connect();
        }
        return connection;
    }

    private Connection connect() {
        Context context = choice.load();
        Transport transport = Transport.to(context.cluster(), vertx);
        CredentialCache credentials = new CredentialCache(
                new UserCredentials(choice, context, transport),
                new DaemonThreads("credentials"),
                InstantSource.system());
        credentials.awaitFirst();
        return new Connection(
                context,
                context.cluster().server().toString().replaceFirst("/+$", ""),
                transport,
                credentials,
                new AuthenticatedClient(transport, credentials, context.user().impersonation(), vertx));
    }
}
