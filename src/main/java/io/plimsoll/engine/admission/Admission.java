package io.plimsoll.engine.admission;

import io.plimsoll.model.ObjectKey;
import io.plimsoll.model.RefusedException;
import io.plimsoll.model.cluster.Cluster;
import io.plimsoll.model.cluster.Kind;
import io.plimsoll.model.node.Taint;
import io.plimsoll.model.pod.Constraints;
import io.plimsoll.model.pod.Constraints.Priority;
import io.plimsoll.model.pod.Constraints.Toleration;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.pod.PodResources;
import io.plimsoll.model.policy.PriorityClass;
import io.plimsoll.model.policy.RuntimeClass;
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

/**
 * The default admission plugins, as far as they affect the placement of a manifest's pods. A PriorityClass or
 * RuntimeClass is not checked if its kind could not be read.
 */
public final class Admission {
    private static final List<String> TOLERATED_BY_DEFAULT =
            List.of("node.kubernetes.io/not-ready", "node.kubernetes.io/unreachable");
    private static final long DEFAULT_TOLERATION_SECONDS = 300;

    private final Cluster cluster;
    private final Predicate<Kind> isKnown;
    private final NamespaceChecks namespaces;

    /** It reads no pod of the cluster. */
    public Admission(Cluster cluster, Predicate<Kind> isKnown) {
        this.cluster = cluster;
        this.isKnown = isKnown;
        namespaces = new NamespaceChecks(cluster);
    }

    public boolean knows(Kind kind) {
        return isKnown.test(kind);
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

    /**
     * Why the API server would store the workload, but create none of its pods. These checks need the pod, so a dry
     * run of the workload does not show them.
     */
    public Optional<PodRefusal> refusal(Workload workload) {
        String name = workload.key().namespace();
        return namespaces
                .terminating(name)
                .map(refusal -> refusal.at(workload.manifest().location()))
                .or(() -> missingServiceAccount(workload))
                .or(() -> namespaces
                        .podSecurity(name, workload.stated().security())
                        .map(refusal ->
                                refusal.at(workload.placeOf("containers").location())));
    }

    private Optional<PodRefusal> missingServiceAccount(Workload workload) {
        ObjectKey account = serviceAccountOf(workload);
        if (hasServiceAccount(workload) || !isKnown.test(Kind.ServiceAccount)) {
            return Optional.empty();
        }
        return Optional.of(new PodRefusal(
                NamespaceChecks.notFound(account),
                workload.manifest().hook().isHook()
                        ? "Create the ServiceAccount before this hook runs, for example as an earlier hook."
                        : "Add the ServiceAccount to the manifests, or correct serviceAccountName.",
                workload.placeOf("serviceAccountName").location()));
    }

    public boolean hasServiceAccount(Workload workload) {
        return namespaces.hasServiceAccount(serviceAccountOf(workload));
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
        return cluster.catalog().priorityOfClass(name);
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
}
