package io.plimsoll.engine.kubelet.topology;

import io.plimsoll.model.ObjectKey;
import io.plimsoll.model.cluster.Cluster;
import io.plimsoll.model.cluster.Kind;
import io.plimsoll.model.cluster.KubeletDeclarations;
import io.plimsoll.model.cluster.NodeState;
import io.plimsoll.model.cluster.Update;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.node.NodeResourceTopology;
import io.plimsoll.model.node.NodeResourceTopology.NumaZone;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.pod.QosClass;
import io.plimsoll.model.quantity.Quantity;
import io.plimsoll.model.quantity.ResourceList;
import io.plimsoll.model.quantity.ResourceNames;
import io.plimsoll.model.quantity.Resources;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gives the verdicts of the kubelets' resource managers, for one request. */
public final class NumaAdmission {
    /**
     * A request keeps each node's {@link PossibleStates} in the catalog under this namespace, which no real object of
     * that kind has. So they are forked, undone and passed on with the {@link Cluster}.
     */
    private static final String SIMULATED = "simulated";

    private final Cluster real;
    private final KubeletDeclarations kubelets;
    private final Map<String, ManagerPolicies> policiesOfRealNodes = new ConcurrentHashMap<>();
    private @Nullable Boolean anyMayRefuse;

    /** {@code real} is the cluster before any simulated change, which its NodeResourceTopology objects describe. */
    public NumaAdmission(Cluster real, KubeletDeclarations kubelets) {
        this.real = real;
        this.kubelets = kubelets;
    }

    /** False if no kubelet of this cluster would refuse any of the pods. */
    public boolean mayRefuseAnyOf(List<Pod> pods) {
        if (pods.stream().noneMatch(ExclusiveRequests::arePossibleFor)) {
            return false;
        }
        if (anyMayRefuse == null) {
            anyMayRefuse = real.nodes().keySet().stream()
                    .anyMatch(node -> policiesOf(node, real).mayRefuse());
        }
        return anyMayRefuse;
    }

    /** False if the node's kubelet is sure to admit the pod. It reads no pod of {@code cluster}. */
    public boolean mayRefuse(Pod pod, String node, Cluster cluster) {
        return ExclusiveRequests.arePossibleFor(pod)
                && policiesOf(node, cluster).mayRefuse();
    }

    /** The verdict on a pod that is about to be bound to a node of {@code cluster}. */
    public NumaVerdict verdictOn(Pod pod, String node, Cluster cluster) {
        if (!mayRefuse(pod, node, cluster)) {
            return NumaVerdict.ADMITTED;
        }
        ManagerPolicies policies = policiesOf(node, cluster);

        NodeState state = cluster.node(node).orElseThrow();
        List<NumaZone> zones = zonesOf(state.node());
        if (zones.isEmpty() || zones.size() > Machine.MAX_ZONES) {
            return withoutZones(pod, state, policies, zones.isEmpty() ? Doubt.NO_TOPOLOGY : Doubt.TOO_MANY_ZONES);
        }
        Machine machine = Machine.of(node, policies, zones);
        ExclusiveRequests requests = machine.requestsOf(pod);
        if (requests.isEmpty()) {
            return NumaVerdict.ADMITTED;
        }
        if ((!policies.requiresAlignment() && !policies.pinsMemory())
                || !requests.wholePod().amounts().names().stream().allMatch(machine::has)) {
            return withoutZones(pod, state, policies, Doubt.UNLISTED);
        }
        ObjectKey key = new ObjectKey(SIMULATED, node);
        PossibleStates.Outcome outcome = cluster.catalog()
                .find(Kind.NodeResourceTopology, key, PossibleStates.class)
                .orElseGet(() -> PossibleStates.of(
                        machine,
                        ZoneAmounts.of(zones, NumaZone::available),
                        real.occupancyOf(node).unfinished(),
                        CoreLayout.possibleOn(state, policies)))
                .withPods(othersThan(pod, state))
                .admit(pod.key(), requests);
        return withinWhatIsEvaluated(outcome.verdict(), policies)
                .leaving(new Update(
                        Kind.NodeResourceTopology,
                        key,
                        (before, now) -> before.with(Kind.NodeResourceTopology, key, outcome.next())));
    }

    /** What to tell about a node whose kubelet settings are unknown, if they could matter to this pod. */
    public Optional<String> warningAbout(Pod pod, String node, Cluster cluster) {
        if (pod.resources().qosClass() != QosClass.Guaranteed
                || policiesOf(node, cluster).settings() != null) {
            return Optional.empty();
        }
        boolean knowsPolicy = NodeResourceTopology.of(Node.modelOf(node), real.catalog())
                .map(NodeResourceTopology::policy)
                .isPresent();
        return pod.resources().containers().stream()
                .map(container -> container.requests().get(ResourceNames.CPU).millis())
                .filter(millis -> knowsPolicy ? millis % 2000 == 1000 : millis % 1000 == 0)
                .findAny()
                .map(any -> "The kubelet settings of a chosen node are unknown. That kubelet may "
                        + (knowsPolicy
                                ? "have full-pcpus-only, and then refuses an odd number of CPUs."
                                : "require NUMA alignment for containers that request whole CPUs."));
    }

    private static NumaVerdict withinWhatIsEvaluated(NumaVerdict verdict, ManagerPolicies policies) {
        KubeletRefusal refusal = verdict.refusal();
        if (refusal == null || refusal.reason().equals(KubeletRefusal.SMT_ALIGNMENT)) {
            return verdict;
        }
        if (policies.alignsBySocket()) {
            return verdict.doubting(Doubt.SOCKETS);
        }
        // The other policies let a pod of any size make a group of NUMA nodes, so the groups cannot be inferred.
        return policies.requiresAlignment() ? verdict : verdict.doubting(Doubt.MEMORY_GROUPS);
    }

    /** What the node's totals show: {@code full-pcpus-only}, and that a single CPU or device is always aligned. */
    private static NumaVerdict withoutZones(Pod pod, NodeState node, ManagerPolicies policies, Doubt doubt) {
        NumaVerdict ofCores =
                policies.requiresFullCores() ? ofCpuManagerAlone(pod, node, policies) : NumaVerdict.ADMITTED;
        ExclusiveRequests requests = ExclusiveRequests.of(pod, policies, device -> true);
        List<String> resources = requests.wholePod().amounts().names();
        boolean isSingle = resources.size() == 1
                && requests.units().stream()
                        .allMatch(unit ->
                                unit.amounts().quantity(resources.get(0)).units() == 1);
        boolean dependsOnZones = resources.stream().anyMatch(ExclusiveRequests::isMemory)
                || (policies.requiresAlignment() && !resources.isEmpty() && !isSingle);
        return dependsOnZones && ofCores.refusal() == null ? NumaVerdict.unknown(doubt) : ofCores;
    }

    private static NumaVerdict ofCpuManagerAlone(Pod pod, NodeState node, ManagerPolicies policies) {
        Resources cpus = Resources.of(node.node().capacity().toResourceList().filter(ResourceNames.CPU::equals));
        long reserved = CoreLayout.reservedCpus(Objects.requireNonNull(policies.settings()));
        Resources allocatable =
                cpus.minus(Resources.of(ResourceList.EMPTY.with(ResourceNames.CPU, Quantity.of(reserved))));
        Machine machine = Machine.of(
                node.name(),
                policies.ofCpuManagerAlone(),
                List.of(new NumaZone("the node", cpus, allocatable, allocatable, List.of(0))));
        Resources pinned = othersThan(pod, node)
                .flatMap(other -> machine.requestsOf(other).held().stream())
                .reduce(Resources.NONE, Resources::plus);
        // A pod that fills its zone also gets the reserved CPUs' siblings, which are then not withheld a second time.
        boolean mayHaveTakenSiblings =
                policies.requiresAlignment() && !pinned.names().isEmpty();
        List<CoreLayout> layouts = CoreLayout.possibleOn(node, policies).stream()
                .flatMap(layout -> mayHaveTakenSiblings
                        ? Stream.of(layout, new CoreLayout(layout.threads(), 0))
                        : Stream.of(layout))
                .toList();
        return PossibleStates.of(machine, machine.allocatable().minus(0, pinned), Stream.empty(), layouts)
                .admit(pod.key(), machine.requestsOf(pod))
                .verdict();
    }

    private static Stream<Pod> othersThan(Pod pod, NodeState node) {
        return node.occupancy().unfinished().filter(other -> !other.key().equals(pod.key()));
    }

    /** A simulated node has the NUMA nodes of its model, unless it was given another size. */
    private List<NumaZone> zonesOf(Node node) {
        String model = Node.modelOf(node.name());
        Optional<NodeResourceTopology> topology = NodeResourceTopology.of(model, real.catalog());
        if (!model.equals(node.name())) {
            topology = topology.filter(any -> real.node(model)
                            .filter(like -> like.node().capacity().equals(node.capacity()))
                            .isPresent())
                    .map(NodeResourceTopology::emptied);
        }
        return topology.map(NodeResourceTopology::zones).orElse(List.of());
    }

    /** A simulated node has the kubelet of its model, if that is a real node. */
    private ManagerPolicies policiesOf(String node, Cluster cluster) {
        String model = Node.modelOf(node);
        return real.nodes().containsKey(model)
                ? policiesOfRealNodes.computeIfAbsent(
                        model,
                        name -> ManagerPolicies.of(
                                kubelets.settingsOf(real.node(name).orElseThrow()),
                                NodeResourceTopology.of(name, real.catalog()).orElse(null)))
                : ManagerPolicies.of(kubelets.settingsOf(cluster.node(node).orElseThrow()), null);
    }
}
