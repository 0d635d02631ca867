package io.plimsoll.service.kube.transport;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsExchange;
import com.sun.net.httpserver.HttpsParameters;
import com.sun.net.httpserver.HttpsServer;
import io.fabric8.kubernetes.client.http.HttpClient;
import io.fabric8.kubernetes.client.vertx.VertxHttpClientFactory;
import io.plimsoll.lab.Identity;
import io.vertx.core.Vertx;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.TrustManager;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ChaChaFirstTest {
    @ParameterizedTest
    @CsvSource({
        "TLS_AES_128_GCM_SHA256 TLS_CHACHA20_POLY1305_SHA256, TLS_CHACHA20_POLY1305_SHA256",
        "TLS_AES_128_GCM_SHA256, TLS_AES_128_GCM_SHA256"
    })
    void isUsedIfTheServerHasIt(String serversSuites, String chosen) throws Exception {
        HttpsServer server = serverThatTellsTheSuite(serversSuites.split(" "));
        Vertx vertx = Vertx.vertx();
        try (HttpClient client = new VertxHttpClientFactory(new ChaChaFirst(vertx))
                .newBuilder()
                .sslContext(
                        null,
                        Authorities.only(Files.readAllBytes(Identity.CLUSTER.certificate()))
                                .toArray(TrustManager[]::new))
                .build()) {
            String url = "https://127.0.0.1:" + server.getAddress().getPort() + "/";

            var reply = client.sendAsync(client.newHttpRequestBuilder().uri(url).build(), String.class)
                    .get(30, TimeUnit.SECONDS);

            assertThat(reply.header("Suite")).isEqualTo(chosen);
        } finally {
            server.stop(0);
            vertx.close();
        }
    }

    private static HttpsServer serverThatTellsTheSuite(String[] suites) throws Exception {
        HttpsServer server = HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.setHttpsConfigurator(new HttpsConfigurator(Identity.CLUSTER.tls()) {
            @Override
            public void configure(HttpsParameters parameters) {
                SSLParameters inTheClientsOrder = new SSLParameters(suites);
                inTheClientsOrder.setUseCipherSuitesOrder(false);
                parameters.setSSLParameters(inTheClientsOrder);
            }
        });
        server.createContext("/", exchange -> {
            exchange.getResponseHeaders()
                    .set("Suite", ((HttpsExchange) exchange).getSSLSession().getCipherSuite());
            exchange.sendResponseHeaders(204, -1);
            exchange.close();
        });
        server.start();
        return server;
    }
}
