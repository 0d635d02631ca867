package io.plimsoll.analysis.readiness;

import static io.plimsoll.lab.Yaml.NOW;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.lab.Devices;
import io.plimsoll.lab.Yaml;
import io.plimsoll.model.cluster.Cluster;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DeviceSignalTest {

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            # label | capacity | allocatable | minutes ready | status | reason
            cloud.google.com/gke-accelerator: l4 | | | 16 | Warn | GpuNotAdvertised
            cloud.google.com/gke-accelerator: l4 | | | 14 | Pass | DevicesStarting
            nvidia.com/gpu.present: 'false' | | | 16 | Pass | DevicesHealthy
            nvidia.com/gpu.present: 'true' | nvidia.com/gpu: 1 | nvidia.com/gpu: 1 | 16 | Pass | DevicesHealthy
            a: b | nvidia.com/gpu: 0 | nvidia.com/gpu: 0 | 16 | Warn | DevicesGone
            a: b | nvidia.com/gpu: 0, nvidia.com/mig-1g.5gb: 7 | nvidia.com/mig-1g.5gb: 7 | 16 | Pass | DevicesHealthy
            a: b | nvidia.com/gpu: 8 | nvidia.com/gpu: 0 | 1 | Fail | DevicesUnhealthy
            a: b | devices.kubevirt.io/sev: 1k | devices.kubevirt.io/sev: 0 | 16 | Pass | DevicesHealthy
            """)
    void aMissingDeviceWarnsOnceTheNodeHasSettled(
            String label,
            String capacity,
            String allocatable,
            int minutesReady,
            Signal.SignalStatus status,
            String reason) {
        Signal signal = signalOf(node(label, capacity, allocatable, minutesReady));

        assertThat(signal.status()).isEqualTo(status);
        assertThat(signal.reason()).isEqualTo(reason);
    }

    @Test
    void aKubeVirtDeviceFailsTheNodeIfAPodThereNeedsIt() {
        String node = node("a: b", "devices.kubevirt.io/kvm: 1k", "devices.kubevirt.io/kvm: 0", 16);
        String machine =
                "{kind: Pod, metadata: {name: vm}, spec: {nodeName: a, containers: [{name: c, resources: {limits: {devices.kubevirt.io/kvm: 1}}}]}}";

        assertThat(signalOf(node, machine).status()).isEqualTo(Signal.SignalStatus.Fail);
    }

    @Test
    void gpusThatADraDriverOffersAreNotMissing() {
        String node = node("nvidia.com/gpu.present: 'true'", "nvidia.com/gpu: 0", "nvidia.com/gpu: 0", 16);

        assertThat(signalOf(node, Devices.slice("a", 1)).reason()).isEqualTo("DevicesHealthy");
        assertThat(signalOf(node, Devices.slice("a", 0)).reason()).isEqualTo("DevicesGone");
    }

    private static String node(String label, String capacity, String allocatable, int minutesReady) {
        return """
                kind: Node
                metadata: {name: a, labels: {%s}}
                status: {capacity: {%s}, allocatable: {%s}, conditions: [{type: Ready, status: 'True', lastTransitionTime: %s}]}
                """.formatted(
                        label,
                        Objects.toString(capacity, ""),
                        Objects.toString(allocatable, ""),
                        NOW.minusSeconds(60L * minutesReady));
    }

    private static Signal signalOf(String... objects) {
        Cluster cluster = Yaml.cluster(objects);
        return DeviceSignal.of(
                cluster.node("a").orElseThrow(), cluster.catalog().devices().localSlices("a"), NOW);
    }
}
