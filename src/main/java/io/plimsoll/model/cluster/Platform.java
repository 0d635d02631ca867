package io.plimsoll.model.cluster;

import io.plimsoll.engine.scheduler.filter.NodeDeclaredFeatures;
import io.plimsoll.model.KubernetesVersion;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * The Kubernetes version and the provider of a cluster. A rule never compares versions or providers itself: it asks
 * for a {@link Feature} or a flag by name.
 *
 * @param providerEvidence what shows that it is this provider
 */
public record Platform(
        KubernetesVersion version,
        VersionSource versionSource,
        Provider provider,
        List<String> providerEvidence,
        PlatformSettings settings) {
    private static final int OLDEST_KNOWN = 31;
    private static final int NEWEST_RUN = 34;
    private static final int NEWEST_KNOWN = 37;

    /** What Plimsoll assumes if nothing tells it the version. */
    public static final Platform DEFAULT = new Platform(NEWEST_RUN, Provider.NONE);

    public enum VersionSource {
        setting,
        apiServer,
        newestKubelet,
        assumed
    }

    /** How Plimsoll's rules for a version were checked. */
    public enum Support {
        /** Against that version's own binaries. */
        tested,
        /** Only against its documentation and source. */
        read,
        unknown
    }

    public enum Provider {
        NONE("none"),
        EKS("EKS"),
        GKE("GKE"),
        AKS("AKS"),
        OPENSHIFT("OpenShift"),
        K3S("k3s"),
        RKE2("RKE2");

        private final String title;

        Provider(String title) {
            this.title = title;
        }

        /** The name as its maker writes it. */
        @Override
        public String toString() {
            return title;
        }
    }

    /** Behaviour that only some versions or providers have. */
    public enum Feature {
        /** The scheduler's message says which taint a pod does not tolerate. */
        TaintNamedInSchedulerMessage,
        /** The scheduler's message counts the nodes that a pod's node affinity leaves out by name. */
        UnnamedNodesInSchedulerMessage,
        /** Admission makes a pod tolerate the taint that is named after each extended resource that it requests. */
        ExtendedResourceToleration,
        /** The API server keeps a container's {@code procMount}. Without this, it resets the field before admission. */
        ProcMountType,
        /** Admission adds the node selector in a namespace's annotation to each of its pods. */
        PodNodeSelector,
        /** Admission makes each pod that is not BestEffort tolerate memory pressure. */
        PodTolerationRestriction,
        /** The API server keeps a pod's own {@code spec.resources}. Without this, it drops the field. */
        PodLevelResources,
        /** A node's score counts a pod's sidecars beside its app containers, and not only while they start. */
        SidecarsCountInScores,
        /** The scheduler checks the host ports of sidecars too. */
        SidecarHostPorts,
        /** A pod that requests nothing gets no balance score. */
        BalanceSkipsPodsWithoutRequests,
        /** The balance score is for how the pod changes a node's balance, and not for the balance afterwards. */
        BalanceScoresTheChange,
        /** A pod that needs a feature of the kubelet goes only to nodes that declare it. */
        NodeDeclaredFeatures,
        /** A DeviceClass can serve an extended resource that a node does not advertise. */
        DRAExtendedResource,
        /** The scheduler leaves out the devices of a pool that is incomplete or invalid. */
        DRASkipsUnusablePools,
        /** A bug: after the first device of a later {@code firstAvailable} alternative with {@code All}, the scheduler goes on with the first alternative. */
        DRAAllFallsBackToFirstAlternative,
        /** The scheduler prefers the nodes that meet an earlier {@code firstAvailable} alternative. */
        DRAScoresAlternatives,
        /** A DeviceTaintRule can taint devices, which their ResourceSlice does not show. */
        DRADeviceTaintRules,
        /** A CSIDriver can keep pods off the nodes where it is not installed. */
        VolumeLimitScaling,
        /** cluster-autoscaler evicts a kube-system pod without a PodDisruptionBudget once the pod is an hour old. */
        ScaleDownEvictsOldSystemPods,
        /** The API server may accept fields and operators that no version which Plimsoll was run against has. */
        UntestedPodFields
    }

    public Platform(int minorVersion, Provider provider) {
        this(
                KubernetesVersion.ofMinor(minorVersion),
                VersionSource.assumed,
                provider,
                List.of(),
                PlatformSettings.NONE);
    }

    public boolean has(Feature feature) {
        Boolean set = settings.features().get(feature);
        if (set != null) {
            return set;
        }
        int minor = version.minor();
        return switch (feature) {
            case TaintNamedInSchedulerMessage -> minor <= 33;
            case SidecarsCountInScores, UnnamedNodesInSchedulerMessage -> minor >= 32;
            case ProcMountType, BalanceSkipsPodsWithoutRequests, ScaleDownEvictsOldSystemPods -> minor >= 33;
            case PodLevelResources, SidecarHostPorts -> minor >= 34;
            case UntestedPodFields -> minor > NEWEST_RUN;
            case BalanceScoresTheChange, NodeDeclaredFeatures, DRAExtendedResource -> minor >= 36;
            case DRASkipsUnusablePools, DRAScoresAlternatives -> minor >= 35;
            case DRAAllFallsBackToFirstAlternative -> minor <= 35;
            case VolumeLimitScaling, DRADeviceTaintRules -> minor >= 37;
            case ExtendedResourceToleration ->
                provider == Provider.EKS || provider == Provider.GKE || provider == Provider.AKS;
            case PodNodeSelector, PodTolerationRestriction -> provider == Provider.AKS;
        };
    }

    /** How long a kubelet may go without a heartbeat. */
    public Duration nodeMonitorGracePeriod() {
        return Objects.requireNonNullElse(
                settings.nodeMonitorGracePeriod(), Duration.ofSeconds(version.minor() >= 32 ? 50 : 40));
    }

    /** Despite the flag's name, the controller compares it with a zone's size, not with the cluster's. */
    public int largeClusterSizeThreshold() {
        return Objects.requireNonNullElse(
                settings.largeClusterSizeThreshold(), provider == Provider.EKS ? 100_000 : 50);
    }

    public Support support() {
        if (version.minor() < OLDEST_KNOWN || version.minor() > NEWEST_KNOWN) {
            return Support.unknown;
        }
        return version.minor() <= NEWEST_RUN ? Support.tested : Support.read;
    }

    /** Present if Plimsoll has no rules for this version. It follows the nearest version that it knows. */
    public Optional<String> unknownVersionWarning() {
        if (support() != Support.unknown) {
            return Optional.empty();
        }
        return Optional.of(rulesAreUnknown(version.text())
                + " Plimsoll knows 1.%d to 1.%d, and answers by the rules of 1.%d."
                        .formatted(
                                OLDEST_KNOWN,
                                NEWEST_KNOWN,
                                version.minor() < OLDEST_KNOWN ? OLDEST_KNOWN : NEWEST_KNOWN));
    }

    public static String rulesAreUnknown(String version) {
        return "The rules of Kubernetes " + version + " are unknown.";
    }
}
