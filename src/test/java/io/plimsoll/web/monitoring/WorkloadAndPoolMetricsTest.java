package io.plimsoll.web.monitoring;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.lab.Autoscaled;
import io.plimsoll.lab.TestCluster;
import io.plimsoll.model.cluster.Kind;
import java.util.List;
import org.junit.jupiter.api.Test;

class WorkloadAndPoolMetricsTest {
    private final TestCluster cluster = new TestCluster();
    private final WorkloadMetrics workloads = new WorkloadMetrics(cluster.store);

    @Test
    void aNodeGroupIsBlockedAtItsMaximumInBackoffOrWhenUnhealthy() {
        cluster.apply(Autoscaled.status(
                Autoscaled.group("full", 1, 2, 2),
                Autoscaled.group("roomy", 1, 2, 8),
                "{name: failing, health: {status: Healthy, cloudProviderTarget: 1, maxSize: 4}, scaleUp: {status: Backoff}}",
                "{name: sick, health: {status: Unhealthy, cloudProviderTarget: 1, maxSize: 4}}"));

        assertThat(series("autoscaler_pool_blocked"))
                .containsExactlyInAnyOrder(
                        "cluster-autoscaler full AtLimit 1.0",
                        "cluster-autoscaler failing LaunchFailing 1.0",
                        "cluster-autoscaler sick Unhealthy 1.0");
        assertThat(series("autoscaler_pool_limit_used_ratio")).contains("cluster-autoscaler roomy nodes 0.25");
    }

    @Test
    void onlySoManyFailingWorkloadsAreNamedButAllAreCounted() {
        cluster.apply(deployment("scaled-to-zero", 0));
        for (int number = 0; number < 201; number++) {
            cluster.apply(deployment("web-" + number, 2));
        }
        cluster.sync();

        assertThat(series("workloads")).containsExactly("Deployment None 201.0");
        assertThat(series("workload_failing")).hasSize(200).contains("shop Deployment web-0 NoReadyPod 1.0");
    }

    @Test
    void eachScrapeShowsTheChangesSinceTheLast() {
        String pod = """
   {apiVersion: v1, kind: Pod, spec: {nodeName: a, containers: [{name: app}]},
    metadata: {namespace: shop, name: web-1, ownerReferences: [{kind: Deployment, name: web, controller: true}]},
    status: {phase: Running, conditions: [{type: Ready, status: '%s'}]}}""";
        cluster.apply(deployment("web", 1));
        cluster.apply(pod.formatted("False"));
        cluster.sync();
        assertThat(series("workloads")).containsExactly("Deployment None 1.0");

        cluster.apply(pod.formatted("True"));
        assertThat(series("workloads")).containsExactly("Deployment All 1.0");

        cluster.apply(deployment("web", 2));
        assertThat(series("workloads")).containsExactly("Deployment Some 1.0");
        assertThat(series("workload_failing")).containsExactly("shop Deployment web TooFewReadyPods 1.0");
    }

    @Test
    void unknownPodsDoNotMakeAWorkloadFail() {
        cluster.apply(deployment("web", 2));
        cluster.sync();
        cluster.forbid(Kind.Pod);

        assertThat(series("workload_failing")).isEmpty();
    }

    private static String deployment(String name, int replicas) {
        return "{apiVersion: apps/v1, kind: Deployment, metadata: {namespace: shop, name: %s}, spec: {replicas: %d}}"
                .formatted(name, replicas);
    }

    /** Those that are not zero. */
    private List<String> series(String name) {
        GaugeValues gauges = new GaugeValues();
        workloads.addTo(gauges, cluster.view());
        AutoscalerMetrics.addTo(gauges, cluster.view().cluster());
        return gauges.metrics().stream()
                .filter(metric -> metric.name.equals("plimsoll_" + name))
                .flatMap(metric -> metric.values.entrySet().stream())
                .filter(series -> series.getValue() != 0)
                .map(series -> String.join(" ", series.getKey()) + " " + series.getValue())
                .toList();
    }
}
