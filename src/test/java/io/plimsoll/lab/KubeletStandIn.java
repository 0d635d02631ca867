package io.plimsoll.lab;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;

/** Serves what a real kubelet's {@code /configz} and {@code /stats/summary} were recorded to say. A real one needs root and a container runtime. */
public final class KubeletStandIn implements AutoCloseable {
    public static final JsonNode SUMMARY =
            Recorded.cases("pressure").findFirst().orElseThrow().get("summary");

    private final HttpsServer server;
    private final List<String> authorizations = new CopyOnWriteArrayList<>();
    private volatile JsonNode recorded;
    private volatile int status = 200;
    private volatile boolean trickles;
    private volatile String location = "/";

    public KubeletStandIn(Identity identity, String recordedCase) throws IOException {
        restartAs(recordedCase);
        server = HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.setHttpsConfigurator(new HttpsConfigurator(identity.tls()));
        server.createContext("/configz", exchange -> {
            authorizations.add(String.valueOf(exchange.getRequestHeaders().getFirst("Authorization")));
            byte[] body = (status == 200 ? recorded.get("configz").toString() : "not today").getBytes(UTF_8);
            exchange.getResponseHeaders().set("Location", location);
            exchange.sendResponseHeaders(status, body.length);
            for (byte next : body) {
                exchange.getResponseBody().write(next);
                if (trickles) {
                    exchange.getResponseBody().flush();
                    LockSupport.parkNanos(200_000_000);
                }
            }
            exchange.close();
        });
        server.createContext("/stats/summary", exchange -> {
            byte[] body = SUMMARY.toString().getBytes(UTF_8);
            exchange.sendResponseHeaders(status, body.length);
            exchange.getResponseBody().write(body);
            exchange.close();
        });
        server.start();
    }

    public void restartAs(String recordedCase) {
        recorded = Recorded.cases("allocatable")
                .filter(candidate -> candidate.get("name").asText().equals(recordedCase))
                .findFirst()
                .orElseThrow();
    }

    public void redirectTo(KubeletStandIn other) {
        location = "https://127.0.0.1:" + other.server.getAddress().getPort() + "/configz";
        status = 302;
    }

    public int port() {
        return server.getAddress().getPort();
    }

    public void trickle() {
        trickles = true;
    }

    public void answerWith(int code) {
        status = code;
    }

    /** The Authorization header of each request so far. */
    public List<String> authorizations() {
        return authorizations;
    }

    /** The node status that the recorded kubelet posted, as JSON fields. */
    public String nodeStatus(String address) {
        return """
                "capacity": %s, "allocatable": %s, "conditions": [{"type": "Ready", "status": "True"}],
                "addresses": [{"type": "InternalIP", "address": "%s"}],
                "daemonEndpoints": {"kubeletEndpoint": {"Port": %d}}
                """.formatted(
                        recorded.get("capacity"),
                        recorded.get("allocatable"),
                        address,
                        server.getAddress().getPort());
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
