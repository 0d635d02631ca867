package io.plimsoll.engine.kubelet.topology;

import io.plimsoll.model.cluster.NodeState;
import io.plimsoll.model.node.KubeletSettings;
import io.plimsoll.model.quantity.ResourceNames;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * How a machine's CPUs form physical cores.
 *
 * @param reservedSiblings how many CPUs are not reserved, but share a core with one that is; counted only with {@code full-pcpus-only}
 */
record CoreLayout(int threads, int reservedSiblings) {

    /** Node Feature Discovery sets it. */
    static final String SMT_LABEL = "feature.node.kubernetes.io/cpu-hardware_multithreading";

    private static final Pattern THREADS_IN_REFUSAL = Pattern.compile("(?i)cpus per core = ([1-8])\\b");

    /** Kubernetes does not publish the layout, so these are all that the node may have. */
    static List<CoreLayout> possibleOn(NodeState node, ManagerPolicies policies) {
        KubeletSettings settings = policies.settings();
        if (settings == null || !policies.requiresFullCores()) {
            return threadsOf(node).stream()
                    .map(threads -> new CoreLayout(threads, 0))
                    .toList();
        }
        int cpus = (int) node.node().capacity().quantity(ResourceNames.CPU).units();
        return threadsOf(node).stream()
                .flatMap(threads -> withThreads(threads, cpus, settings))
                .distinct()
                .toList();
    }

    static long reservedCpus(KubeletSettings settings) {
        return settings.reservedCpus().isEmpty()
                ? settings.kubeReserved()
                        .plus(settings.systemReserved())
                        .get(ResourceNames.CPU)
                        .units()
                : settings.reservedCpus().size();
    }

    private static List<Integer> threadsOf(NodeState state) {
        Optional<Integer> stated = state.pods().stream()
                .filter(pod -> pod.status().report().reason().equals(KubeletRefusal.SMT_ALIGNMENT))
                .map(pod -> THREADS_IN_REFUSAL.matcher(pod.status().report().message()))
                .filter(Matcher::find)
                .map(found -> Integer.parseInt(found.group(1)))
                .findFirst();
        if (stated.isPresent()) {
            return List.of(stated.get());
        }
        List<Integer> withSmt =
                state.node().machine().versions().architecture().startsWith("ppc") ? List.of(2, 4, 8) : List.of(2);
        return switch (state.node().labels().getOrDefault(SMT_LABEL, "")) {
            case "true" -> withSmt;
            case "false" -> List.of(1);
            default -> Stream.concat(withSmt.stream(), Stream.of(1)).toList();
        };
    }

    /** Linux numbers a core's threads either one after another, or after the first thread of every core. */
    private static Stream<CoreLayout> withThreads(int threads, int cpus, KubeletSettings settings) {
        Set<Integer> reserved = settings.reservedCpus();
        if (reserved.isEmpty()) {
            return Stream.of(new CoreLayout(threads, Math.floorMod(-reservedCpus(settings), threads)));
        }
        int cores = Math.max(1, cpus / threads);
        return Stream.<Function<Integer, Integer>>of(cpu -> cpu % cores, cpu -> cpu / threads)
                .map(coreOf -> (int) reserved.stream().map(coreOf).distinct().count())
                .map(touched -> new CoreLayout(threads, Math.max(0, touched * threads - reserved.size())));
    }
}
