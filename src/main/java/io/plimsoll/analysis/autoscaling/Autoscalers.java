package io.plimsoll.analysis.autoscaling;

import io.plimsoll.engine.scheduler.TooLargeException;
import io.plimsoll.engine.workloads.Placer;
import io.plimsoll.model.autoscaling.ClusterAutoscalerStatus;
import io.plimsoll.model.autoscaling.NodePool;
import io.plimsoll.model.autoscaling.ScaleUp;
import io.plimsoll.model.cluster.Cluster;
import io.plimsoll.model.cluster.Kind;
import io.plimsoll.model.pod.Pod;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides whether a node would come for a pod. Every answer that involves a new node asks this class. */
public final class Autoscalers {

    static final int MAX_NEW_NODES = 2000;

    private record Answer(NewNodeFilter filter, ScaleUpOption option) {}

    private final Placer placer;
    private final List<KarpenterPool> nodePools;
    private final TemplatePools templatePools;
    private @Nullable Answer last;

    /** The placer's cluster has the nodes as they were before a simulation lost, drained or deleted any. */
    public Autoscalers(Placer placer, String ownTaintKey, Set<String> lostZones) {
        this.placer = placer;
        Cluster originals = placer.cluster();
        List<InstanceType> types = InstanceType.ofKarpenterIn(originals);
        nodePools = NodePool.allIn(originals.catalog())
                .sorted(NodePool.PREFERRED_FIRST)
                .map(pool -> new KarpenterPool(pool, originals, types, lostZones))
                .toList();
        templatePools = new TemplatePools(originals, ownTaintKey, lostZones);
    }

    /** If not, growth is only an assumption, which a caller must ask for. */
    public static boolean areSeenIn(Cluster cluster) {
        return !cluster.catalog().of(Kind.NodePool).isEmpty()
                || ClusterAutoscalerStatus.in(cluster.catalog()).isPresent();
    }

    /** What an answer with new nodes takes for granted, as an entry of {@code unchecked}. */
    public static String assumptionsIn(Cluster cluster) {
        boolean lacksNodePools = cluster.catalog().of(Kind.NodePool).isEmpty() && Kind.NodePool.mattersIn(cluster);
        return "autoscale: "
                + (areSeenIn(cluster) && !lacksNodePools
                        ? "the provider's capacity"
                        : "node pool size limits, the provider's capacity,")
                + " and scale-up for pods that are already Pending are not evaluated";
    }

    /** For a pod that fits on no node of {@code cluster}, in which the nodes that were added so far count too. */
    public ScaleUpOption optionFor(Pod pod, Cluster cluster) {
        placer.limits().check();
        nodePools.forEach(pool -> pool.usage().undecided().remove(pod));
        if (pod.nodeName() != null) {
            return ScaleUpOption.no(null, "The pod names its node, so no autoscaler looks at it.");
        }
        last = answerFor(pod, cluster);
        ScaleUpOption option = last.option();
        if (option.node() != null
                && cluster.nodes().size() - placer.cluster().nodes().size() >= MAX_NEW_NODES) {
            throw new TooLargeException("the node pools would have to grow by more than " + MAX_NEW_NODES + " nodes");
        }
        if (option.scaleUp().is(ScaleUp.Answer.Unknown)) {
            nodePools.stream()
                    .filter(pool -> pool.name().equals(option.scaleUp().pool()))
                    .forEach(pool -> pool.usage().undecided().add(pod));
        }
        return option;
    }

    /** Call it before asking about another scenario. A pod whose answer is unknown counts towards its pool's limits until then. */
    public void forgetUndecidedPods() {
        nodePools.forEach(pool -> pool.usage().undecided().clear());
    }

    /** A replica gets the answer of the one before it, until a node is added or the undecided pods reach a limit. */
    private Answer answerFor(Pod pod, Cluster cluster) {
        Answer before = last;
        if (before != null
                && before.filter().isFor(pod, cluster)
                && nodePools.stream().allMatch(pool -> pool.usage().verdictsHold())) {
            return before;
        }
        last = null;
        nodePools.forEach(pool -> pool.usage().forgetVerdicts());
        NewNodeFilter filter = before == null
                ? new NewNodeFilter(placer, cluster, pod)
                : before.filter().forPod(pod, cluster);
        return new Answer(filter, bestOption(pod, filter));
    }

    private ScaleUpOption bestOption(Pod pod, NewNodeFilter filter) {
        List<Supplier<ScaleUpOption>> autoscalers = new ArrayList<>();
        if (!nodePools.isEmpty()) {
            autoscalers.add(() -> ofKarpenter(pod, filter));
        }
        if (templatePools.mayGrow()) {
            autoscalers.add(() -> templatePools.optionFor(pod, filter));
        }
        return ScaleUpOption.bestOf(autoscalers.stream());
    }

    private ScaleUpOption ofKarpenter(Pod pod, NewNodeFilter filter) {
        Optional<ScaleUpOption> launching = nodePools.stream()
                .flatMap(pool -> pool.launchingNode(filter).stream())
                .findFirst();
        if (launching.isPresent()) {
            return launching.get();
        }
        if (pod.constraints().claimsDevices()) {
            return ScaleUpOption.no(null, "By default, Karpenter launches no node for a pod with ResourceClaims.");
        }
        if (Stream.ofNullable(pod.constraints().nodeAffinity().required())
                .flatMap(List::stream)
                .anyMatch(term -> !term.fields().isEmpty())) {
            return ScaleUpOption.no(null, "Karpenter launches no node for a pod whose node affinity has matchFields.");
        }
        Map<KarpenterPool, ScaleUpOption> refusals = new LinkedHashMap<>();
        for (KarpenterPool pool : nodePools) {
            ScaleUpOption option = pool.optionFor(pod, filter);
            if (option.node() != null) {
                return option;
            }
            refusals.put(pool, option);
        }
        return ScaleUpOption.bestOf(refusals.entrySet().stream()
                .sorted(Comparator.comparingInt(refusal -> -refusal.getKey().relevanceTo(pod)))
                .map(refusal -> refusal::getValue));
    }
}
