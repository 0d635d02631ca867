package io.plimsoll.engine.kubelet.shutdown;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.decode.document.Field;
import io.plimsoll.decode.kubelet.KubeletSetup;
import io.plimsoll.lab.Yaml;
import io.plimsoll.model.cluster.NodeState;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class ShutdownGroupTest {

    private static final NodeState NODE = Yaml.cluster(
                    "{kind: Node, metadata: {name: a}}",
                    pod("spare", -10, 30, "Running"),
                    pod("quick", 0, 5, "Running"),
                    pod("done", 0, 30, "Succeeded"),
                    pod("db", 1_000_000_000, 120, "Running"),
                    pod("dns", 2_000_000_000, 30, "Running"))
            .node("a")
            .orElseThrow();

    @Test
    void itIsOffByDefault() {
        assertThat(periods("")).isEmpty();
    }

    @Test
    void criticalPodsStopLastAndTheirTimeIsPartOfTheTotal() {
        assertThat(order("shutdownGracePeriod: 30s, shutdownGracePeriodCriticalPods: 10s"))
                .containsExactly("0: db 20", "0: quick 5", "0: spare 20", "20: dns 10");
    }

    @Test
    void aPodJoinsTheHighestEntryNotAboveItAndAnEmptyGroupTakesNoTime() {
        assertThat(order("""
                shutdownGracePeriodByPodPriority: [
                  {priority: 2000000000, shutdownGracePeriodSeconds: 40},
                  {priority: 100000, shutdownGracePeriodSeconds: 100},
                  {priority: 1000, shutdownGracePeriodSeconds: 500},
                  {priority: 0, shutdownGracePeriodSeconds: 15}]""")).containsExactly("0: quick 5", "0: spare 15", "15: db 100", "115: dns 30");
    }

    private static List<String> order(String config) {
        return ShutdownGroup.on(NODE, periods(config).orElseThrow()).stream()
                .flatMap(group -> group.pods().stream()
                        .map(pod -> group.startsBySeconds() + ": " + pod.name() + " " + pod.seconds()))
                .toList();
    }

    private static Optional<ShutdownPeriods> periods(String config) {
        return ShutdownPeriods.of(KubeletSetup.of(Yaml.field("{" + config + "}"), Field.absent("flags"))
                .settings()
                .shutdown());
    }

    private static String pod(String name, int priority, int grace, String phase) {
        return "{kind: Pod, metadata: {name: %s}, spec: {nodeName: a, priority: %d, terminationGracePeriodSeconds: %d, containers: [{name: c}]}, status: {phase: %s}}"
                .formatted(name, priority, grace, phase);
    }
}
