package io.plimsoll.service.query.gate;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.analysis.gate.AllowedUnchecked;
import io.plimsoll.analysis.gate.Check;
import io.plimsoll.lab.Yaml;
import java.util.List;
import org.junit.jupiter.api.Test;

class NumaGateTest extends GateFixture {
    @Test
    void aDeployWhosePodTheKubeletRefusesFailsWhateverIsAllowed() {
        twoNumaNodesEach("single-numa-node");
        autoscale = true;
        allowUnchecked = AllowedUnchecked.ALL;

        send(2);
        assertPasses(Check.Name.fit);

        send(3);
        assertWorst(Check.Name.fit, Check.Result.Fail);
        assertThat(ask().text()).contains("its kubelet would refuse the pod with TopologyAffinityError");
    }

    @Test
    void aPolicyThatLetsThePodSpanNumaNodesPasses() {
        twoNumaNodesEach("restricted");
        send(3);

        assertPasses(Check.Name.fit);
    }

    private void twoNumaNodesEach(String policy) {
        String zone =
                "{name: node-%d, type: Node, resources: [{name: cpu, capacity: 2, allocatable: 2, available: 2}]}";
        for (String node : List.of("a", "b")) {
            cluster.apply("""
                    {apiVersion: topology.node.k8s.io/v1alpha2, kind: NodeResourceTopology, metadata: {name: %s},
                     attributes: [{name: topologyManagerPolicy, value: %s}], zones: [%s, %s]}""".formatted(node, policy, zone.formatted(0), zone.formatted(1)));
        }
    }

    private void send(int cpus) {
        manifests = Yaml.manifests("""
                {apiVersion: v1, kind: Namespace, metadata: {name: default}}
                ---
                {apiVersion: v1, kind: Pod, metadata: {name: pinned},
                 spec: {containers: [{name: c, image: a, resources: {limits: {cpu: %d, memory: 1Gi}}}]}}""".formatted(cpus));
    }
}
