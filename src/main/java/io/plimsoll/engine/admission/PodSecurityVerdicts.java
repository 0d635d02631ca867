package io.plimsoll.engine.admission;

import io.plimsoll.model.cluster.Platform;
import io.plimsoll.model.pod.SecuritySettings;
import io.plimsoll.model.pod.SecuritySettings.ContainerSettings;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Remembers what {@link PodSecurity} admits. The workloads of a cluster have few settings, apart from their containers' names. */
final class PodSecurityVerdicts {
    private static final int MAX_REMEMBERED = 1000;

    private record Admitted(List<String> policy, SecuritySettings settings) {}

    private final Platform platform;
    private final Set<Admitted> admitted = new HashSet<>();

    PodSecurityVerdicts(Platform platform) {
        this.platform = platform;
    }

    /** As {@link PodSecurity#refusal}. */
    Optional<String> refusal(SecuritySettings pod, Map<String, String> namespaceLabels) {
        if (!PodSecurity.isEnforced(namespaceLabels)) {
            return Optional.empty();
        }
        // Only an annotation can make a container's name matter to the verdict.
        Admitted key = new Admitted(
                PodSecurity.policyOf(namespaceLabels), pod.profileAnnotations().isEmpty() ? withoutNames(pod) : pod);
        if (admitted.contains(key)) {
            return Optional.empty();
        }
        Optional<String> refusal = PodSecurity.refusal(pod, namespaceLabels, platform);
        if (refusal.isEmpty() && admitted.size() < MAX_REMEMBERED) {
            admitted.add(key);
        }
        return refusal;
    }

    private static SecuritySettings withoutNames(SecuritySettings pod) {
        List<ContainerSettings> containers = new ArrayList<>(pod.containers());
        containers.replaceAll(container -> new ContainerSettings(
                "",
                container.context(),
                container.privileged(),
                container.allowPrivilegeEscalation(),
                container.addedCapabilities(),
                container.dropsAllCapabilities(),
                container.procMount(),
                container.hostPorts(),
                container.handlerHosts()));
        return new SecuritySettings(
                pod.windows(),
                pod.userNamespace(),
                pod.hostNamespaces(),
                pod.sysctls(),
                pod.profileAnnotations(),
                pod.volumes(),
                pod.context(),
                containers);
    }
}
