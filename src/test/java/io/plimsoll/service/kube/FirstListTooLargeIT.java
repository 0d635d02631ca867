package io.plimsoll.service.kube;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.plimsoll.lab.Child;
import io.plimsoll.lab.Http;
import io.plimsoll.lab.Service;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** A real API server would need minutes to hold enough, so a stand-in sends a list of nodes that never ends. */
class FirstListTooLargeIT {
    @Test
    void theServiceStaysUpAndSaysWhichLimitToSet() throws IOException {
        HttpServer api = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        ExecutorService threads = Executors.newCachedThreadPool();
        api.setExecutor(threads);
        api.createContext("/", exchange -> exchange.sendResponseHeaders(403, -1));
        api.createContext("/api/v1/nodes", FirstListTooLargeIT::sendEndlessNodes);
        api.start();
        Path kubeconfig = Child.write(Child.folder("endless").resolve("kubeconfig"), """
                clusters: [{name: a, cluster: {server: "http://127.0.0.1:%d"}}]
                contexts: [{name: a, context: {cluster: a}}]
                current-context: a
                """.formatted(
                        api.getAddress().getPort()));

        try (Service service = Service.on(Service.commandWithHeap("80m"), kubeconfig, "PLIMSOLL_KUBELET_ACCESS=off")
                .live()) {
            service.process()
                    .awaitUntil(() ->
                            service.get("/cluster").get("broken").toString().contains("does not fit"));

            JsonNode memory = service.get("/cluster").get("memory");
            assertThat(memory.get("state").asText()).isEqualTo("Exceeded");
            // Twice the heap, of which the native image needs less beside it than a JVM.
            String limit = System.getProperty("native.image.path") == null ? "512Mi" : "256Mi";
            assertThat(memory.get("recommendedLimit").asText()).isEqualTo(limit);
            Http.Reply ready = service.http().get("/q/health/ready");
            assertThat(ready.status()).isEqualTo(503);
            assertThat(new String[] {
                        ready.text(),
                        service.call("/nodes").text(),
                        service.process().log()
                    })
                    .allSatisfy(text -> assertThat(text).contains("memory limit to " + limit));
            assertThat(service.http().get("/q/health/live").status()).isEqualTo(200);
        } finally {
            api.stop(0);
            threads.shutdownNow();
        }
    }

    private static void sendEndlessNodes(HttpExchange exchange) throws IOException {
        exchange.sendResponseHeaders(200, 0);
        try (OutputStream list = exchange.getResponseBody()) {
            list.write("{\"kind\": \"NodeList\", \"items\": [".getBytes(UTF_8));
            for (int number = 0; !Thread.currentThread().isInterrupted(); number++) {
                String name = "node-" + number;
                String labels = IntStream.range(0, 20)
                        .mapToObj(label -> "\"l%d\": \"%s\"".formatted(label, (name + "-" + label).repeat(100)))
                        .collect(joining(","));
                list.write("{\"metadata\": {\"name\": \"%s\", \"labels\": {%s}}},"
                        .formatted(name, labels)
                        .getBytes(UTF_8));
                // Nearly all of this stays in the cache, unlike a real list, so it must not arrive faster than one.
                LockSupport.parkNanos(2_000_000);
            }
        }
    }
}
