package io.plimsoll.lab;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The packaged service as a user runs it: the jar, or the native executable if the build made one. */
public final class Service implements AutoCloseable {
    private final Child process;
    private final int port;
    private Http http;

    private Service(Map<String, String> environment) {
        this(command(), environment);
    }

    private Service(List<String> command, Map<String, String> environment) {
        port = Child.freePort();
        boolean tls = environment.containsKey("QUARKUS_HTTP_SSL_PORT");
        environment.put(tls ? "QUARKUS_HTTP_SSL_PORT" : "QUARKUS_HTTP_PORT", Integer.toString(port));
        environment.putIfAbsent(
                "KUBECONFIG", Child.folder("home").resolve("no-kubeconfig").toString());
        process = new Child(command, environment);
        http = new Http((tls ? "https" : "http") + "://127.0.0.1:" + port, null);
    }

    /**
     * As its pod would run: with the stored Deployment's environment, and no credential but the service account's
     * token. Returns once it is ready, with every input that the Deployment has not switched off.
     */
    public static Service deployedOn(ControlPlane plane, String... settings) {
        Map<String, String> environment = new HashMap<>();
        for (JsonNode variable : plane.podTemplate().at("/spec/containers/0/env")) {
            String folder = Identity.CLUSTER.certificate().getParent().toString();
            environment.put(
                    variable.get("name").asText(),
                    variable.get("value").asText().replace("/etc/plimsoll/tls", folder));
        }
        Path token = Child.write(Child.folder("secrets").resolve("token"), plane.shippedToken());
        environment.put("KUBERNETES_SERVICE_HOST", "127.0.0.1");
        environment.put("KUBERNETES_SERVICE_PORT", Integer.toString(plane.port()));
        environment.put("KUBERNETES_AUTH_SERVICEACCOUNT_TOKEN", token.toString());
        environment.put(
                "KUBERNETES_CERTS_CA_FILE", Identity.CLUSTER.certificate().toString());
        environment.put("QUARKUS_HTTP_HOST", "127.0.0.1");
        environment.putAll(environment(settings));

        Service service = new Service(environment).ready();
        service.http = service.http.withToken(plane.admin().token());
        assertThat(service.get("/cluster").get("unavailable"))
                .allMatch(input -> input.get("reason").asText().equals("plimsoll.kubelet.access is off"));
        return service;
    }

    /** Each setting is NAME=value. */
    public static Service launch(String... settings) {
        return new Service(environment(settings));
    }

    public static Service on(Path kubeconfig, String... settings) {
        return on(command(), kubeconfig, settings);
    }

    public static Service on(List<String> command, Path kubeconfig, String... settings) {
        Map<String, String> environment = environment(settings);
        environment.put("KUBECONFIG", kubeconfig.toString());
        return new Service(command, environment);
    }

    private static Map<String, String> environment(String... settings) {
        Map<String, String> environment = new HashMap<>();
        for (String setting : settings) {
            environment.put(setting.substring(0, setting.indexOf('=')), setting.substring(setting.indexOf('=') + 1));
        }
        return environment;
    }

    public static List<String> command() {
        String executable = System.getProperty("native.image.path");
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        return executable != null
                ? List.of(executable)
                : List.of(
                        java,
                        "-XX:TieredStopAtLevel=1",
                        "-jar",
                        Path.of("target/quarkus-app/quarkus-run.jar")
                                .toAbsolutePath()
                                .toString());
    }

    /** With the garbage collector that both images use. */
    public static List<String> commandWithHeap(String size) {
        List<String> command = new ArrayList<>(command());
        command.add(1, "-Xmx" + size);
        if (command.contains("-jar")) {
            command.addAll(1, List.of("-XX:+UseSerialGC", "-XX:NewRatio=4", "-XX:+ExitOnOutOfMemoryError"));
        }
        return command;
    }

    public Service live() {
        return awaitUp("live");
    }

    public Service ready() {
        return awaitUp("ready");
    }

    private Service awaitUp(String probe) {
        process.awaitUntil(() -> http.get("/q/health/" + probe).status() == 200);
        return this;
    }

    public int port() {
        return port;
    }

    public Child process() {
        return process;
    }

    public Http http() {
        return http;
    }

    public Http.Reply call(String route) {
        return http.get("/api/v1" + route);
    }

    public JsonNode get(String route) {
        return call(route).ok();
    }

    public JsonNode post(String route, String body) {
        return http.post("/api/v1" + route, body).ok();
    }

    public List<String> nodeNames() {
        return get("/nodes").findValuesAsText("name");
    }

    public JsonNode signal(String node, String name) {
        return element(get("/nodes/" + node + "/readiness").get("signals"), "name", name);
    }

    /** The entry for an input in one of the lists of {@code /cluster}, or a missing node. */
    public JsonNode input(String list, String name) {
        return element(get("/cluster").get(list), "input", name);
    }

    private static JsonNode element(JsonNode array, String field, String value) {
        return array.valueStream()
                .filter(element -> element.path(field).asText().equals(value))
                .findFirst()
                .orElse(Http.JSON.missingNode());
    }

    @Override
    public void close() {
        process.close();
    }
}
