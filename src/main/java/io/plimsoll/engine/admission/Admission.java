package io.plimsoll.engine.admission;

import io.plimsoll.model.ObjectKey;
import io.plimsoll.model.RefusedException;
import io.plimsoll.model.Selector;
import io.plimsoll.model.cluster.Cluster;
import io.plimsoll.model.cluster.Kind;
import io.plimsoll.model.cluster.Namespace;
import io.plimsoll.model.node.Taint;
import io.plimsoll.model.packed.Packed;
import io.plimsoll.model.pod.AdmissionSettings;
import io.plimsoll.model.pod.Constraints;
import io.plimsoll.model.pod.Constraints.PodAffinity;
import io.plimsoll.model.pod.Constraints.PodTerm;
import io.plimsoll.model.pod.Constraints.Priority;
import io.plimsoll.model.pod.Constraints.Toleration;
import io.plimsoll.model.pod.Constraints.Weighted;
import io.plimsoll.model.pod.Lifecycle;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.pod.PodResources;
import io.plimsoll.model.pod.SecuritySettings;
import io.plimsoll.model.policy.LimitRange;
import io.plimsoll.model.policy.PriorityClass;
import io.plimsoll.model.policy.RuntimeClass;
import io.plimsoll.model.policy.ServiceAccount;
import io.plimsoll.model.workload.ReplicatedWorkload;
import io.plimsoll.model.workload.Workload;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The default admission plugins, as far as they affect a placement. A PriorityClass or RuntimeClass is not checked if
 * its kind could not be read.
 */
public final class Admission {
    private static final List<String> TOLERATED_BY_DEFAULT =
            List.of("node.kubernetes.io/not-ready", "node.kubernetes.io/unreachable");
    private static final long DEFAULT_TOLERATION_SECONDS = 300;

    private record NamespaceRules(String name, Namespace namespace, List<LimitRange> limitRanges) {}

    private record SettingsVerdict(String namespace, Packed<Lifecycle> lifecycle, Optional<Refusal> refusal) {}

    private final Cluster cluster;
    private final Predicate<Kind> isKnown;
    private final PodSecurityVerdicts podSecurity;
    /** The pods of a simulation come one namespace after another. */
    private @Nullable NamespaceRules last;
    /** Replicas whose requests all differ still have the same settings. */
    private @Nullable SettingsVerdict lastVerdict;

    /** It reads no pod of the cluster. */
    public Admission(Cluster cluster, Predicate<Kind> isKnown) {
        this.cluster = cluster;
        this.isKnown = isKnown;
        podSecurity = new PodSecurityVerdicts(cluster.platform());
    }

    public boolean knows(Kind kind) {
        return isKnown.test(kind);
    }

    private NamespaceRules rulesOf(String namespace) {
        if (last == null || !last.name().equals(namespace)) {
            last = new NamespaceRules(
                    namespace,
                    cluster.namespace(namespace),
                    cluster.catalog().limitRanges(namespace).toList());
        }
        return last;
    }

    /**
     * The workload's pod template, as the API server would store its pods.
     *
     * @throws RefusedException if the API server would refuse them
     */
    public Pod admit(Workload workload) {
        Pod template = workload.template();
        cluster.catalog()
                .controller(workload.kind().name(), workload.key())
                .filter(live -> workload.kind().refusalIsAnError()
                        && !workload.manifest().delivery().alwaysCreated())
                .map(ReplicatedWorkload::pods)
                .filter(live -> !live.isEmpty()
                        && !Set.copyOf(live.requirements())
                                .equals(Set.copyOf(workload.selector().requirements())))
                .ifPresent(live -> {
                    throw new RefusedException(
                            workload.manifest().places().of("spec.selector").text() + " cannot be changed from "
                                    + live);
                });
        Constraints constraints = template.constraints().withPriority(priority(workload));
        PodResources resources = LimitRanger.admit(
                workload,
                new VersionedFields(cluster.platform(), workload).stored(),
                cluster.catalog().limitRanges(workload.key().namespace()).toList());
        Pod pod = template.withSpec(resources, constraints.alsoTolerating(defaultTolerations(constraints)));
        return withRuntimeClass(optionalPlugins(workload).admit(pod, workload), workload);
    }

    private OptionalPlugins optionalPlugins(Workload workload) {
        return new OptionalPlugins(
                cluster.platform(), cluster.namespace(workload.key().namespace()));
    }

    /** The pod that replaces an existing one, with the defaults of today's LimitRanges. */
    public Pod withDefaults(Pod replacement) {
        List<LimitRange> ranges = rulesOf(replacement.key().namespace()).limitRanges();
        return ranges.isEmpty()
                ? replacement
                : replacement.withSpec(
                        LimitRanger.withDefaults(replacement.resources(), ranges), replacement.constraints());
    }

    /** Why the API server would not create the pod that replaces an existing one. {@link Quotas} come after this. */
    public Optional<Refusal> refusal(Pod replacement) {
        String namespace = replacement.key().namespace();
        String priorityClass = replacement.constraints().priority().className();
        return terminating(namespace)
                .or(() -> LimitRanger.refusal(
                                replacement.resources(), rulesOf(namespace).limitRanges())
                        .map(problem -> new Refusal(
                                "its containers " + problem, "Change the workload's resources, or the LimitRange.")))
                .or(() -> !priorityClass.isEmpty()
                                && isKnown.test(Kind.PriorityClass)
                                && priorityClass(priorityClass).isEmpty()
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
        if (isKnown.test(Kind.ServiceAccount) && !exists(account)) {
            return Optional.of(
                    new Refusal(notFound(account), "Create the ServiceAccount again, or correct serviceAccountName."));
        }
        if (!runtimeClass.isEmpty()
                && isKnown.test(Kind.RuntimeClass)
                && cluster.catalog().runtimeClass(runtimeClass).isEmpty()) {
            return Optional.of(new Refusal(
                    "pod rejected: RuntimeClass \"" + runtimeClass + "\" not found",
                    "Create the RuntimeClass again, or remove runtimeClassName."));
        }
        return podSecurity(namespace, settings.security());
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

    /**
     * Why the API server would store the workload, but create none of its pods. These checks need the pod, so a dry
     * run of the workload does not show them.
     */
    public Optional<PodRefusal> refusal(Workload workload) {
        String name = workload.key().namespace();
        return terminating(name)
                .map(refusal -> refusal.at(workload.manifest().location()))
                .or(() -> missingServiceAccount(workload))
                .or(() -> podSecurity(name, workload.stated().security())
                        .map(refusal ->
                                refusal.at(workload.placeOf("containers").location())));
    }

    private Optional<Refusal> terminating(String namespace) {
        return rulesOf(namespace).namespace().terminating()
                ? Optional.of(new Refusal(
                        "unable to create new content in namespace " + namespace + " because it is being terminated",
                        "Wait until the namespace is gone, and create it again."))
                : Optional.empty();
    }

    private Optional<Refusal> podSecurity(String namespace, SecuritySettings settings) {
        return podSecurity
                .refusal(settings, rulesOf(namespace).namespace().labels())
                .map(violations -> new Refusal(
                        violations, "Meet the Pod Security level that the namespace " + namespace + " enforces."));
    }

    private static String notFound(ObjectKey account) {
        return "error looking up service account %s: serviceaccount \"%s\" not found"
                .formatted(account, account.name());
    }

    private Optional<PodRefusal> missingServiceAccount(Workload workload) {
        ObjectKey account = serviceAccountOf(workload);
        if (hasServiceAccount(workload) || !isKnown.test(Kind.ServiceAccount)) {
            return Optional.empty();
        }
        return Optional.of(new PodRefusal(
                notFound(account),
                workload.manifest().hook().isHook()
                        ? "Create the ServiceAccount before this hook runs, for example as an earlier hook."
                        : "Add the ServiceAccount to the manifests, or correct serviceAccountName.",
                workload.placeOf("serviceAccountName").location()));
    }

    public boolean hasServiceAccount(Workload workload) {
        return exists(serviceAccountOf(workload));
    }

    private boolean exists(ObjectKey account) {
        return account.name().equals(ServiceAccount.DEFAULT_NAME) || Kind.ServiceAccount.existsIn(cluster, account);
    }

    public static ObjectKey serviceAccountOf(Workload workload) {
        return new ObjectKey(workload.key().namespace(), workload.stated().serviceAccountName());
    }

    /** Possible reasons for the API server to refuse the workload, which Plimsoll cannot evaluate. */
    public List<String> unchecked(Workload workload) {
        List<String> unchecked = new ArrayList<>(optionalPlugins(workload).unchecked());
        unchecked.addAll(new VersionedFields(cluster.platform(), workload).unchecked());
        String priorityClass = workload.template().constraints().priority().className();
        if (!isKnown.test(Kind.PriorityClass)
                && !priorityClass.isEmpty()
                && priorityClass(priorityClass).isEmpty()) {
            unchecked.add("priorityClassName: the cluster's PriorityClasses are unknown");
        }
        String runtimeClass = workload.stated().runtimeClassName();
        if (!isKnown.test(Kind.RuntimeClass)
                && !runtimeClass.isEmpty()
                && cluster.catalog().runtimeClass(runtimeClass).isEmpty()) {
            unchecked.add("runtimeClassName: the cluster's RuntimeClasses are unknown");
        }
        if (!isKnown.test(Kind.LimitRange)) {
            unchecked.add("LimitRange: the namespace's defaults, minimums and maximums are unknown");
        }
        if (!isKnown.test(Kind.ResourceQuota)) {
            unchecked.add("ResourceQuota: the namespace's quotas are unknown");
        }
        return unchecked;
    }

    private Priority priority(Workload workload) {
        Priority written = workload.template().constraints().priority();
        Optional<Priority> found = priorityClass(written.className());
        if (found.isEmpty() && !isKnown.test(Kind.PriorityClass)) {
            return written;
        }
        if (found.isEmpty() && !written.className().isEmpty()) {
            throw workload.refused(
                    "priorityClassName", "names \"" + written.className() + "\", but there is no such PriorityClass");
        }
        Priority priority = found.orElse(new Priority("", 0, true));
        Workload.Stated stated = workload.stated();
        if (stated.priority() != null && stated.priority() != priority.value()) {
            throw workload.refused(
                    "priority",
                    "must be left out, or match the value of the pod's PriorityClass, which is " + priority.value());
        }
        if (stated.preempts() != null && stated.preempts() != priority.preempts()) {
            throw workload.refused(
                    "preemptionPolicy", "must be left out, or match the policy of the pod's PriorityClass");
        }
        return priority;
    }

    /** An empty name means the global default. If there are several, the one with the lowest value wins. */
    public Optional<Priority> priorityClass(String name) {
        if (name.isEmpty()) {
            return cluster.catalog()
                    .priorityClasses()
                    .filter(PriorityClass::isDefault)
                    .map(PriorityClass::priority)
                    .min(Comparator.comparingInt(Priority::value));
        }
        return cluster.catalog()
                .priorityClass(name)
                .map(PriorityClass::priority)
                .or(() -> Priority.builtIn(name));
    }

    private static List<Toleration> defaultTolerations(Constraints constraints) {
        return TOLERATED_BY_DEFAULT.stream()
                .filter(key -> constraints.tolerations().stream()
                        .noneMatch(own -> (own.key().isEmpty() || own.key().equals(key))
                                && (own.effect() == null || own.effect() == Taint.Effect.NoExecute)))
                .map(key -> new Toleration(key, null, Taint.Effect.NoExecute, DEFAULT_TOLERATION_SECONDS))
                .toList();
    }

    private Pod withRuntimeClass(Pod pod, Workload workload) {
        String name = workload.stated().runtimeClassName();
        RuntimeClass runtime = cluster.catalog().runtimeClass(name).orElse(null);
        if (runtime == null && !name.isEmpty()) {
            if (isKnown.test(Kind.RuntimeClass)) {
                throw workload.refused("runtimeClassName", "names \"" + name + "\", but there is no such RuntimeClass");
            }
            return pod;
        }
        PodResources resources = pod.resources();
        if (!resources.overhead().isEmpty()
                && (runtime == null || !resources.overhead().equals(runtime.overhead()))) {
            throw workload.refused("overhead", "must be left out, or match the overhead of the pod's RuntimeClass");
        }
        if (runtime == null) {
            return pod;
        }
        Map<String, String> nodeSelector = new HashMap<>(pod.constraints().nodeSelector());
        runtime.nodeSelector().forEach((key, value) -> {
            if (!nodeSelector.computeIfAbsent(key, absent -> value).equals(value)) {
                throw workload.refused(
                        "nodeSelector", "conflicts with " + key + "=" + value + " of the RuntimeClass " + name);
            }
        });
        return pod.withSpec(
                PodResources.of(resources.containers(), resources.podLevel(), runtime.overhead(), resources.qosClass()),
                pod.constraints()
                        .withNodes(nodeSelector, pod.constraints().nodeAffinity())
                        .alsoTolerating(runtime.tolerations()));
    }

    /** The API server does this last, once a controller has added its labels. */
    public static Pod withLabelKeysMerged(Pod pod) {
        Constraints constraints = pod.constraints();
        if (constraints
                .podTerms()
                .allMatch(term -> term.matchLabelKeys().isEmpty()
                        && term.mismatchLabelKeys().isEmpty())) {
            return pod;
        }
        return pod.withSpec(
                pod.resources(),
                constraints.withPodAffinity(
                        merged(constraints.podAffinity(), pod), merged(constraints.podAntiAffinity(), pod)));
    }

    private static PodAffinity merged(PodAffinity affinity, Pod pod) {
        return new PodAffinity(
                affinity.required().stream().map(term -> merged(term, pod)).toList(),
                affinity.preferred().stream()
                        .map(each -> new Weighted<>(each.weight(), merged(each.term(), pod)))
                        .toList());
    }

    private static PodTerm merged(PodTerm term, Pod pod) {
        Selector pods = term.pods() == null
                ? null
                : term.pods()
                        .andKeys(term.matchLabelKeys(), Selector.Operator.In, pod.labels())
                        .andKeys(term.mismatchLabelKeys(), Selector.Operator.NotIn, pod.labels());
        return new PodTerm(
                pods,
                term.namespaces(),
                term.namespaceSelector(),
                term.topologyKey(),
                term.matchLabelKeys(),
                term.mismatchLabelKeys());
    }
}
