package io.plimsoll.web.dashboard;

import io.plimsoll.lab.Child;
import io.plimsoll.lab.Service;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The service on {@code dashboard/troubled.yaml}, with more than a page of Pending pods and of evictions. */
final class TroubledCluster {
    private TroubledCluster() {}

    static Service serve() throws IOException {
        String pods = Stream.of(
                        IntStream.range(0, 25).mapToObj(number -> pending("shop", "huge-%02d".formatted(number))),
                        Stream.of(pending("data", "huge")),
                        IntStream.range(0, 102).mapToObj(number -> evicted("late-%03d".formatted(number), 3600)),
                        Stream.of(evicted("soon", 60)))
                .flatMap(some -> some)
                .collect(Collectors.joining());
        String objects = Files.readString(Path.of("src/test/resources/dashboard/troubled.yaml"));
        Path snapshot = Child.write(Child.folder("snapshot").resolve("cluster.yaml"), objects + pods);
        return Service.launch(
                        "PLIMSOLL_SOURCE=snapshot",
                        "PLIMSOLL_SNAPSHOT=" + snapshot,
                        "PLIMSOLL_KUBELET_DECLARED_WEB_SELECTOR=karpenter.sh/nodepool=web",
                        "PLIMSOLL_KUBELET_DECLARED_WEB_FLAGS=--max-pods=110")
                .ready();
    }

    private static String pending(String namespace, String name) {
        return """
                ---
                kind: Pod
                metadata: {namespace: %s, name: %s}
                spec: {containers: [{name: app, image: app, resources: {requests: {cpu: 32}}}]}
                status: {phase: Pending}
                """.formatted(namespace, name);
    }

    private static String evicted(String name, int afterSeconds) {
        return """
                ---
                kind: Pod
                metadata: {namespace: default, name: %s}
                spec:
                  nodeName: tainted-1
                  tolerations: [{key: retiring, operator: Exists, effect: NoExecute, tolerationSeconds: %d}]
                  containers: [{name: app, image: app}]
                status: {phase: Running, conditions: [{type: Ready, status: "True"}]}
                """.formatted(name, afterSeconds);
    }
}
