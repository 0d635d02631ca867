package io.plimsoll.service.kube.transport;

import io.netty.handler.ssl.DelegatingSslContext;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.impl.VertxInternal;
import io.vertx.core.impl.VertxWrapper;
import io.vertx.core.net.JdkSSLEngineOptions;
import io.vertx.core.net.SSLEngineOptions;
import io.vertx.core.spi.tls.SslContextFactory;
import java.util.List;
import java.util.stream.Stream;
import javax.net.ssl.SSLEngine;

/**
 * Makes HTTP clients that offer ChaCha20-Poly1305 before their usual cipher suites. The native executable must run on
 * any processor, so it uses no AES instructions, and without them AES-GCM is several times slower. Go's TLS clients
 * make the same choice on such hardware. The fabric8 client has no setting for it.
 */
final class ChaChaFirst extends VertxWrapper {
    private static final List<String> SUITES = List.of(
            "TLS_CHACHA20_POLY1305_SHA256",
            "TLS_ECDHE_ECDSA_WITH_CHACHA20_POLY1305_SHA256",
            "TLS_ECDHE_RSA_WITH_CHACHA20_POLY1305_SHA256");

    ChaChaFirst(Vertx vertx) {
        super((VertxInternal) vertx);
    }

    @Override
    public HttpClient createHttpClient(HttpClientOptions options) {
        SSLEngineOptions usual = options.getSslEngineOptions();
        return super.createHttpClient(usual == null ? options : options.setSslEngineOptions(new Engines(usual)));
    }

    private static final class Engines extends JdkSSLEngineOptions {
        private final SSLEngineOptions usual;

        Engines(SSLEngineOptions usual) {
            this.usual = usual;
        }

        @Override
        public JdkSSLEngineOptions copy() {
            return this;
        }

        @Override
        public SslContextFactory sslContextFactory() {
            return () -> new DelegatingSslContext(usual.sslContextFactory().create()) {
                @Override
                protected void initEngine(SSLEngine engine) {
                    List<String> supported = List.of(engine.getSupportedCipherSuites());
                    engine.setEnabledCipherSuites(Stream.concat(
                                    SUITES.stream().filter(supported::contains),
                                    Stream.of(engine.getEnabledCipherSuites()))
                            .distinct()
                            .toArray(String[]::new));
                }
            };
        }
    }
}
