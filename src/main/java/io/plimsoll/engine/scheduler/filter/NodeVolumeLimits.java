package io.plimsoll.engine.scheduler.filter;

import io.plimsoll.engine.scheduler.state.IndexedNode;
import io.plimsoll.engine.scheduler.state.PluginContext;
import io.plimsoll.engine.scheduler.state.SchedulingState;
import io.plimsoll.model.ObjectKey;
import io.plimsoll.model.Plural;
import io.plimsoll.model.cluster.Catalog;
import io.plimsoll.model.cluster.Kind;
import io.plimsoll.model.cluster.Platform;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.storage.CsiDriver;
import io.plimsoll.model.storage.CsiNode;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A CSI driver can attach only a limited number of volumes to a node, and may have to be installed there first. */
public final class NodeVolumeLimits implements Filter {
    /** For a volume that is not provisioned yet, the claim's key is used as the handle. */
    private record Attachment(String driver, Object handle) {}

    private record Excess(String driver, long attached, long added, int limit) {}

    private final SchedulingState state;
    private final List<ObjectKey> claims;
    private final Set<Attachment> wanted;
    private final List<String> neededDrivers;
    private final MatchingPodsByNode withClaims;

    private int addedClaims;

    public NodeVolumeLimits(PluginContext context) {
        this.state = context.state();
        claims = context.pod().claims();

        wanted = attachments(context.pod()).collect(Collectors.toSet());
        boolean checksDrivers = context.has(Platform.Feature.VolumeLimitScaling) && state.knows(Kind.CSINode);
        neededDrivers = wanted.stream()
                .map(Attachment::driver)
                .filter(driver -> checksDrivers
                        && state.catalog()
                                .csiDriver(driver)
                                .filter(CsiDriver::neededOnNode)
                                .isPresent())
                .distinct()
                .sorted()
                .toList();
        withClaims = new MatchingPodsByNode(
                state, other -> other.constraints().volumes().claimCount() > 0);
    }

    @Override
    public boolean isAffectedAcrossNodesBy(Pod other) {
        return false;
    }

    private Stream<Attachment> attachments(Pod pod) {
        Catalog catalog = state.catalog();
        return pod.claims().stream()
                .flatMap(key -> catalog.claim(key).stream())
                .flatMap(claim -> Optional.ofNullable(claim.volumeName())
                        .flatMap(catalog::volume)
                        .map(volume -> new Attachment(
                                volume.source().driver(), volume.source().handle()))
                        .or(() -> catalog.storageClassOf(claim)
                                .map(storage -> new Attachment(storage.provisioner(), claim.key())))
                        .stream())
                .filter(attachment -> !attachment.driver().isEmpty());
    }

    @Override
    public boolean admits(IndexedNode node) {
        return wanted.isEmpty()
                || (missingDriver(node).isEmpty()
                        && (isFarFromLimits(node) || excesses(node).isEmpty()));
    }

    @Override
    public Object rejectionKey(IndexedNode node) {
        return missingDriver(node).orElse("");
    }

    /** Most nodes are so far from every limit that their volumes need not be looked up. */
    private boolean isFarFromLimits(IndexedNode node) {
        return state.loads().claimsOn(node) + addedClaims + wanted.size()
                <= state.nodeLookup().lowestAttachLimit(node, state.catalog());
    }

    private Optional<String> missingDriver(IndexedNode node) {
        if (neededDrivers.isEmpty()) {
            return Optional.empty();
        }
        Set<String> installed =
                state.catalog().csiNode(node.name()).map(CsiNode::drivers).orElse(Set.of());
        return neededDrivers.stream()
                .filter(driver -> !installed.contains(driver))
                .findFirst();
    }

    private List<Excess> excesses(IndexedNode node) {
        Map<String, Integer> limits =
                state.catalog().csiNode(node.name()).map(CsiNode::limits).orElse(Map.of());
        Set<Attachment> attached =
                withClaims.on(node).stream().flatMap(this::attachments).collect(Collectors.toSet());
        List<Attachment> added = wanted.stream()
                .filter(attachment -> !attached.contains(attachment))
                .toList();
        return new TreeMap<>(limits)
                .entrySet().stream()
                        .map(limit -> new Excess(
                                limit.getKey(),
                                countOf(limit.getKey(), attached),
                                countOf(limit.getKey(), added),
                                limit.getValue()))
                        .filter(excess -> excess.added() > 0 && excess.attached() + excess.added() > excess.limit())
                        .toList();
    }

    private static long countOf(String driver, Collection<Attachment> attachments) {
        return attachments.stream()
                .filter(attachment -> attachment.driver().equals(driver))
                .count();
    }

    @Override
    public List<FilterStatus> failures(IndexedNode node) {
        String missing = missingDriver(node).orElse(null);
        if (missing != null) {
            return List.of(FilterStatus.by(
                            this,
                            missing + " CSI driver is not installed on the node",
                            "the node's CSINode does not list " + missing
                                    + ", whose CSIDriver sets preventPodSchedulingIfMissing",
                            "run the node plugin of " + missing + " on the node")
                    .withEffort(FilterStatus.HARD_TO_CHANGE));
        }
        return excesses(node).stream()
                .map(excess -> FilterStatus.by(
                                this,
                                "node(s) exceed max volume count",
                                "needs %s of the CSI driver %s, and the node already has %d attached, with a limit of %d"
                                        .formatted(
                                                Plural.count(excess.added(), "more volume"),
                                                excess.driver(),
                                                excess.attached(),
                                                excess.limit()),
                                "move a pod that uses a volume of that driver off the node")
                        .resolvableByPreemption())
                .toList();
    }

    @Override
    public void count(Pod pod, IndexedNode node, int change) {
        if (!wanted.isEmpty()) {
            withClaims.count(pod, node, change);
            addedClaims += change * pod.constraints().volumes().claimCount();
        }
    }

    /** Which volumes they are matters only on a node that has one of them already, so all but shared ones count alike. */
    @Override
    public @Nullable Object filterCriteria() {
        return claims.stream()
                        .flatMap(key -> state.catalog().claim(key).stream())
                        .anyMatch(claim -> claim.request().isForManyNodes())
                ? null
                : wanted.stream().map(Attachment::driver).sorted().toList();
    }
}
