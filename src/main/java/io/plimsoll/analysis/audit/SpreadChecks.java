package io.plimsoll.analysis.audit;

import io.plimsoll.analysis.autoscaling.ScaleUps;
import io.plimsoll.engine.nodelifecycle.TolerationWindow;
import io.plimsoll.engine.scheduler.state.Topology;
import io.plimsoll.model.ObjectReference;
import io.plimsoll.model.Plural;
import io.plimsoll.model.Selector;
import io.plimsoll.model.autoscaling.NodeRequirements;
import io.plimsoll.model.autoscaling.ScaleUp;
import io.plimsoll.model.cluster.Cluster;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.node.Taint;
import io.plimsoll.model.node.Zone;
import io.plimsoll.model.pod.Constraints;
import io.plimsoll.model.quantity.ResourceNames;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The checks of where a workload's pods may go, and where they are. DaemonSets are skipped, because they are meant to
 * run everywhere.
 */
record SpreadChecks(AuditedWorkload workload, Cluster cluster, EligibleNodes eligibleNodes, ScaleUps scaleUps) {

    /** Nearly every node has the same value for these labels, so selecting on them does not narrow the choice. */
    private static final Pattern COMMON_LABELS = Pattern.compile("(beta\\.)?kubernetes\\.io/(os|arch)");

    List<Violation> violations() {
        if (workload.isDaemonSet()) {
            return List.of();
        }
        List<Violation> violations = new ArrayList<>();
        everyTaint().ifPresent(violations::add);
        unreachableForEver().ifPresent(violations::add);
        tolerationWithoutSelector().ifPresent(violations::add);
        if (workload.isReplicated() && workload.replicas() > 1) {
            constraints().podAntiAffinity().required().stream()
                    .flatMap(term -> tooFewDomains(term).stream())
                    .findFirst()
                    .ifPresent(violations::add);
            concentration().ifPresent(violations::add);
        }
        return violations;
    }

    private Optional<Violation> everyTaint() {
        return constraints().tolerations().stream()
                .filter(toleration -> toleration.key().isEmpty()
                        && toleration.seconds() == null
                        && toleration.effect() != Taint.Effect.PreferNoSchedule)
                .findFirst()
                .map(toleration -> new Violation(
                        FindingCode.ToleratesEveryTaint,
                        "The pods tolerate every taint"
                                + (toleration.effect() == null ? "" : " with the effect " + toleration.effect())
                                + ", so they can run on cordoned, dedicated or unhealthy nodes.",
                        "Tolerate only the taint keys that the pods need."));
    }

    private Optional<Violation> unreachableForEver() {
        return TolerationWindow.of(workload.pod(), List.of(Taint.UNREACHABLE))
                .filter(window -> window.length().isEmpty())
                // A toleration of everything has its own finding.
                .filter(window -> window.toleration() != null
                        && !window.toleration().key().isEmpty())
                .map(
                        window -> new Violation(
                                FindingCode.ToleratesUnreachableForEver,
                                "The pods tolerate " + Taint.UNREACHABLE
                                        + " with no time limit, so a pod on a failed node is never replaced.",
                                "Set tolerationSeconds on that toleration, or remove the toleration to get the default of 300 seconds."));
    }

    private Optional<Violation> tolerationWithoutSelector() {
        if (selectsNodes()) {
            return Optional.empty();
        }
        List<Constraints.Toleration> named = constraints().tolerations().stream()
                .filter(toleration -> !toleration.key().isEmpty())
                .toList();
        Optional<String> inCluster = eligibleNodes.dedicatedTaints().entrySet().stream()
                .filter(taint -> named.stream().anyMatch(toleration -> toleration.tolerates(taint.getKey())))
                .map(taint -> "%s (set on %s)".formatted(taint.getKey(), Plural.count(taint.getValue(), "node")))
                .findFirst();
        return inCluster
                .or(() -> named.stream()
                        .map(Constraints.Toleration::key)
                        .filter(key -> key.equals("dedicated"))
                        .findFirst())
                .map(taint -> new Violation(
                        FindingCode.UnsteeredToleration,
                        "The pods tolerate the taint " + taint
                                + ", but do not select the nodes that have it, so they can also run on any other node.",
                        "Add a nodeSelector or node affinity for those nodes, or remove the toleration."));
    }

    private boolean selectsNodes() {
        Constraints.NodeAffinity affinity = constraints().nodeAffinity();
        List<Constraints.NodeTerm> terms = Stream.concat(
                        Objects.requireNonNullElse(affinity.required(), List.<Constraints.NodeTerm>of()).stream(),
                        affinity.preferred().stream().map(Constraints.Weighted::term))
                .toList();
        Stream<String> keys = Stream.concat(
                constraints().nodeSelector().keySet().stream(),
                terms.stream()
                        .flatMap(term -> term.labels().and(term.fields()).requirements().stream())
                        .map(Selector.Requirement::key));
        return keys.anyMatch(COMMON_LABELS.asMatchPredicate().negate())
                || !constraints().podAffinity().isEmpty()
                || constraints().claimsDevices()
                || (workload.isManifest() && workload.pod().nodeName() != null)
                || workload.pod().resources().requests().names().stream().anyMatch(ResourceNames::isExtended);
    }

    private Optional<Violation> tooFewDomains(Constraints.PodTerm term) {
        String namespace = workload.key().namespace();
        if (term.pods() == null
                || !cluster.termReaches(term, namespace, namespace)
                || !term.mismatchLabelKeys().isEmpty()
                || !term.pods().matches(workload.pod().labels())) {
            return Optional.empty();
        }
        long domains =
                eligibleNodes.countDomainsFor(constraints(), term.topologyKey()).orElse(Long.MAX_VALUE);
        if (domains >= workload.replicas()) {
            return Optional.empty();
        }
        Optional<ScaleUp> scaleUp = scaleUps.forReplicas(workload.pod(), workload.replicas(), term.pods());
        // A new node of any instance type has a new host name, but it may well be in one of the same zones.
        boolean mayGetDomains = scaleUp.filter(answer -> answer.is(ScaleUp.Answer.Yes)
                        || (answer.is(ScaleUp.Answer.Unknown)
                                && term.topologyKey().equals(Topology.HOSTNAME)))
                .isPresent();
        return mayGetDomains
                ? Optional.empty()
                : Optional.of(
                        new Violation(
                                FindingCode.AntiAffinityExceedsDomains,
                                ("Required anti-affinity needs a different %s for each of the %d replicas, but the eligible nodes have only %s."
                                                + " %s")
                                        .formatted(
                                                term.topologyKey(),
                                                workload.replicas(),
                                                Plural.count(domains, "value"),
                                                scaleUp.map(answer ->
                                                                "Without new nodes, the extra replicas stay Pending. "
                                                                        + answer.inSentences())
                                                        .orElse("The extra replicas stay Pending.")),
                                "Use a topology spread constraint or preferred anti-affinity, lower the replicas, or add nodes."));
    }

    /** Checks the nodes that the pods run on or, for a manifest, the nodes that they could run on. */
    private Optional<Violation> concentration() {
        List<String> bound = workload.nodeNames();
        if (bound != null && bound.size() < Math.max(2, workload.replicas())) {
            return Optional.empty();
        }
        Supplier<Stream<Node>> all =
                () -> bound == null ? eligibleNodes.eligibleFor(constraints()).stream() : eligibleNodes.named(bound);
        List<Zone> zones = all.get().map(Node::zone).distinct().limit(2).toList();
        if (zones.size() > 1) {
            return Optional.empty();
        }
        List<Node> nodes = all.get().limit(2).toList();
        String allReplicas =
                "All %d replicas %s ".formatted(workload.replicas(), bound == null ? "can only run" : "run");
        String fixStart = bound == null
                ? "Let the pods run on more nodes (nodeSelector, node affinity or tolerations), and add"
                : "Add";
        if (nodes.size() == 1
                && eligibleNodes.hasSeveralNodesFor(constraints())
                && !mayGetNodeOutside(Topology.HOSTNAME, nodes.get(0).labels().getOrDefault(Topology.HOSTNAME, ""))) {
            return Optional.of(new Violation(
                    FindingCode.ReplicasOnOneNode,
                    allReplicas + "on the node " + nodes.get(0).name() + ", so all are lost if that node fails.",
                    fixStart + " a topology spread constraint on kubernetes.io/hostname.",
                    List.of(ObjectReference.toNode(nodes.get(0).name()))));
        }

        return zones.size() == 1
                        && !zones.get(0).name().isEmpty()
                        && eligibleNodes.hasSeveralZones()
                        && !mayGetNodeOutside(
                                NodeRequirements.ZONE, zones.get(0).name())
                ? Optional.of(new Violation(
                        FindingCode.ReplicasInOneZone,
                        allReplicas + "in the zone " + zones.get(0).name() + ", so all are lost if that zone fails.",
                        fixStart + " a topology spread constraint on topology.kubernetes.io/zone."))
                : Optional.empty();
    }

    /** Running pods are where they are, whichever nodes could come. */
    private boolean mayGetNodeOutside(String label, String value) {
        return workload.isManifest() && scaleUps.mayAddNodeOutside(workload.pod(), label, value);
    }

    private Constraints constraints() {
        return workload.pod().constraints();
    }
}
