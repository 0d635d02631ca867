package io.plimsoll.engine.admission;

import io.plimsoll.model.ObjectKey;
import io.plimsoll.model.cluster.Cluster;
import io.plimsoll.model.cluster.Kind;
import io.plimsoll.model.packed.Packed;
import io.plimsoll.model.pod.AdmissionSettings;
import io.plimsoll.model.pod.Lifecycle;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.policy.LimitRange;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The default admission plugins, for the pod that a controller creates to replace an existing one. */
public final class ReplacementChecks {
    private record SettingsVerdict(String namespace, Packed<Lifecycle> lifecycle, Optional<Refusal> refusal) {}

    private final Cluster cluster;
    private final Predicate<Kind> isKnown;
    private final NamespaceChecks namespaces;

    /** Replicas whose requests all differ still have the same settings. */
    private @Nullable SettingsVerdict lastVerdict;

    /** It reads no pod of the cluster. */
    public ReplacementChecks(Cluster cluster, Predicate<Kind> isKnown) {
        this.cluster = cluster;
        this.isKnown = isKnown;
        namespaces = new NamespaceChecks(cluster);
    }

    /** The replacement, with the defaults of today's LimitRanges. */
    public Pod withDefaults(Pod replacement) {
        List<LimitRange> ranges = namespaces.limitRanges(replacement.key().namespace());
        return ranges.isEmpty()
                ? replacement
                : replacement.withSpec(
                        LimitRanger.withDefaults(replacement.resources(), ranges), replacement.constraints());
    }

    /** Why the API server would not create the replacement. {@link Quotas} come after this. */
    public Optional<Refusal> refusal(Pod replacement) {
        String namespace = replacement.key().namespace();
        String priorityClass = replacement.constraints().priority().className();
        return namespaces
                .terminating(namespace)
                .or(() -> LimitRanger.refusal(replacement.resources(), namespaces.limitRanges(namespace))
                        .map(problem -> new Refusal(
                                "its containers " + problem, "Change the workload's resources, or the LimitRange.")))
                .or(() -> !priorityClass.isEmpty()
                                && isKnown.test(Kind.PriorityClass)
                                && cluster.catalog()
                                        .priorityOfClass(priorityClass)
                                        .isEmpty()
                        ? Optional.of(new Refusal(
                                "no PriorityClass with name " + priorityClass + " was found",
                                "Create the PriorityClass again, or remove priorityClassName."))
                        : Optional.empty())
                .or(() -> refusal(namespace, replacement.packedLifecycle()));
    }

    private Optional<Refusal> refusal(String namespace, Packed<Lifecycle> lifecycle) {
        if (lastVerdict == null
                || !lastVerdict.namespace().equals(namespace)
                || !lastVerdict.lifecycle().equals(lifecycle)) {
            AdmissionSettings settings = lifecycle.unpack().admission();
            lastVerdict = new SettingsVerdict(
                    namespace, lifecycle, settings == null ? Optional.empty() : refusal(namespace, settings));
        }
        return lastVerdict.refusal();
    }

    private Optional<Refusal> refusal(String namespace, AdmissionSettings settings) {
        ObjectKey account = new ObjectKey(namespace, settings.serviceAccountName());
        String runtimeClass = settings.runtimeClassName();
        if (isKnown.test(Kind.ServiceAccount) && !namespaces.hasServiceAccount(account)) {
            return Optional.of(new Refusal(
                    NamespaceChecks.notFound(account),
                    "Create the ServiceAccount again, or correct serviceAccountName."));
        }
        if (!runtimeClass.isEmpty()
                && isKnown.test(Kind.RuntimeClass)
                && cluster.catalog().runtimeClass(runtimeClass).isEmpty()) {
            return Optional.of(new Refusal(
                    "pod rejected: RuntimeClass \"" + runtimeClass + "\" not found",
                    "Create the RuntimeClass again, or remove runtimeClassName."));
        }
        return namespaces.podSecurity(namespace, settings.security());
    }

    /** What {@link #refusal(Pod)} and the quotas could not check for this pod. */
    public List<String> unchecked(Pod replacement) {
        AdmissionSettings settings = replacement.lifecycle().admission();
        List<String> unchecked = new ArrayList<>();
        if (settings == null
                && PodSecurity.isEnforced(
                        cluster.namespace(replacement.key().namespace()).labels())) {
            unchecked.add(
                    "admission: the pods' security settings are unknown, so Pod Security is assumed to admit the replacements");
        }
        Stream.of(Kind.Namespace, Kind.ResourceQuota, Kind.LimitRange, Kind.ServiceAccount)
                .filter(kind -> !isKnown.test(kind))
                .forEach(kind -> unchecked.add("admission: the cluster's " + kind
                        + "s are unknown, and are assumed not to stop any replacement"));
        return unchecked;
    }
}
