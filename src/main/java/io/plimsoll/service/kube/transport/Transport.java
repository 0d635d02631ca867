package io.plimsoll.service.kube.transport;

import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.http.HttpClient;
import io.fabric8.kubernetes.client.http.TlsVersion;
import io.fabric8.kubernetes.client.utils.HttpClientUtils;
import io.fabric8.kubernetes.client.vertx.VertxHttpClientBuilder;
import io.plimsoll.service.kube.kubeconfig.ClusterEntry;
import io.plimsoll.service.settings.StartupException;
import io.quarkus.runtime.ImageMode;
import io.vertx.core.Vertx;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.security.GeneralSecurityException;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.KeyManager;
import javax.net.ssl.TrustManager;
import org.jspecify.annotations.Nullable;

/** Creates HTTP clients on the service's own event loops. They add no header, follow no redirect and never retry. */
public final class Transport implements HttpClient.Factory {
    private static final int CONNECT_TIMEOUT_SECONDS = 10;

    private final Vertx vertx;
    private final List<TrustManager> trust;
    private final @Nullable String serverName;
    private final @Nullable URI proxy;

    private Transport(Vertx vertx, List<TrustManager> trust, @Nullable String serverName, @Nullable URI proxy) {
        this.vertx = vertx;
        this.trust = trust;
        this.serverName = serverName;
        this.proxy = proxy;
        // With any other form, the client would send the password to the server instead of the proxy.
        if (proxy != null && proxy.getUserInfo() != null && !proxy.getUserInfo().matches("[^:]+:[^:]+")) {
            throw new StartupException("The URL of the proxy " + proxy.getHost() + " cannot be used:"
                    + " Plimsoll needs both a user name and a password, and neither may contain a colon.");
        }
    }

    /** Throws a {@link StartupException} if the entry is broken. */
    public static Transport to(ClusterEntry cluster, Vertx vertx) {
        String serverName = cluster.tlsServerName();
        try {
            if (serverName != null) {
                var unused = ServerNameContext.indication(serverName);
            }
        } catch (IllegalArgumentException malformed) {
            throw new StartupException("The kubeconfig cannot be used: tls-server-name must be a host name or an"
                    + " address, but is \"" + serverName + "\".");
        }
        URI proxy = cluster.proxyUrl() != null ? cluster.proxyUrl() : proxyFromEnvironment(cluster.server());
        try {
            return new Transport(vertx, trustIn(cluster), serverName, proxy);
        } catch (IOException | GeneralSecurityException unusable) {
            throw new StartupException(
                    "The certificate authority of " + cluster.server() + " cannot be used: " + unusable.getMessage());
        }
    }

    private static List<TrustManager> trustIn(ClusterEntry cluster) throws IOException, GeneralSecurityException {
        byte[] authority = cluster.authority();
        if (cluster.insecureSkipTlsVerify()) {
            return Authorities.anyServer();
        }
        return authority == null ? Authorities.ofSystemAnd(null) : Authorities.only(authority);
    }

    private static @Nullable URI proxyFromEnvironment(URI server) {
        return new ProxyVariables(System.getenv()).proxyFor(server).orElse(null);
    }

    /** For other servers in the cluster's network. They are behind the same proxy, and have names of their own. */
    public Transport toNodes(List<TrustManager> trustInNodes) {
        return new Transport(vertx, trustInNodes, null, proxy);
    }

    /** For a server to which nothing in the cluster's entry applies. */
    public Transport toOther(URI server, List<TrustManager> trustInServer) {
        return new Transport(vertx, trustInServer, null, proxyFromEnvironment(server));
    }

    public HttpClient newClient(@Nullable ClientCertificate certificate) {
        return new ClientBuilder(this, certificate).build();
    }

    /** Quarkus removes fabric8's own factory from the native executable. */
    @Override
    public HttpClient.Builder newBuilder() {
        return new ClientBuilder(this, null);
    }

    /** A subclass, because the TLS context and the interceptors have no setters. */
    private static final class ClientBuilder extends VertxHttpClientBuilder<Transport> {
        ClientBuilder(Transport transport, @Nullable ClientCertificate certificate) {
            super(transport, ImageMode.current().isNativeImage() ? new ChaChaFirst(transport.vertx) : transport.vertx);
            // At the level TRACE there is one that logs each header, and so the token.
            interceptors.clear();
            // The informers retry, and report each failure. Hidden retries would make an outage look like a slow list.
            Config withoutRetries = Config.empty();
            withoutRetries.setRequestRetryBackoffLimit(0);
            tag(withoutRetries.getRequestConfig());
            connectTimeout(CONNECT_TIMEOUT_SECONDS, TimeUnit.SECONDS);
            tlsVersions(TlsVersion.TLS_1_3, TlsVersion.TLS_1_2);
            sslContext(
                    certificate == null ? null : new KeyManager[] {certificate},
                    transport.trust.toArray(TrustManager[]::new));
            if (transport.serverName != null) {
                sslContext = new ServerNameContext(sslContext, transport.serverName);
            }
            if (transport.proxy != null) {
                useProxy(transport.proxy);
            }
        }

        private void useProxy(URI proxy) {
            String scheme = proxy.getScheme().toLowerCase(Locale.ROOT);
            int usualPort = scheme.startsWith("socks") ? 1080 : scheme.equals("https") ? 443 : 80;
            proxyAddress(InetSocketAddress.createUnresolved(
                    proxy.getHost(), proxy.getPort() < 0 ? usualPort : proxy.getPort()));
            proxyType(
                    switch (scheme) {
                        case "socks4" -> HttpClient.ProxyType.SOCKS4;
                        case "socks5", "socks5h" -> HttpClient.ProxyType.SOCKS5;
                        default -> HttpClient.ProxyType.HTTP;
                    });
            if (proxy.getUserInfo() != null) {
                proxyAuthorization(HttpClientUtils.basicCredentials(proxy.getUserInfo()));
            }
        }
    }
}
