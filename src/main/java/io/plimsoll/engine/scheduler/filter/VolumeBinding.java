package io.plimsoll.engine.scheduler.filter;

import static java.util.stream.Collectors.joining;

import io.plimsoll.engine.scheduler.state.IndexedNode;
import io.plimsoll.engine.scheduler.state.NodeSet;
import io.plimsoll.engine.scheduler.state.PluginContext;
import io.plimsoll.engine.scheduler.state.SchedulingState;
import io.plimsoll.model.ObjectKey;
import io.plimsoll.model.Selector;
import io.plimsoll.model.cluster.Kind;
import io.plimsoll.model.pod.Constraints.NodeTerm;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.storage.PersistentVolume;
import io.plimsoll.model.storage.PersistentVolumeClaim;
import io.plimsoll.model.storage.StorageClass;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A node must be able to use the pod's bound PersistentVolumes, and to get a volume for each claim that waits for its
 * first consumer.
 */
public final class VolumeBinding implements Filter {
    /** {@code candidates} are the existing PersistentVolumes that match the claim, smallest first. */
    private record Waiting(PersistentVolumeClaim claim, StorageClass storageClass, List<PersistentVolume> candidates) {}

    private final SchedulingState state;
    private final List<PersistentVolume> bound = new ArrayList<>();
    private final List<Waiting> waiting = new ArrayList<>();
    private final List<FilterStatus> preFilterFailures = new ArrayList<>();

    /** The nodes that can use all bound volumes. Pods whose volumes are in the same zone share it. */
    private final NodeSet reachable;

    public VolumeBinding(PluginContext context) {
        this.state = context.state();
        Pod pod = context.pod();

        List<PersistentVolumeClaim> claims = new ArrayList<>();
        for (ObjectKey key : pod.claims()) {
            state.catalog().claim(key).ifPresentOrElse(claims::add, () -> missing(pod, key));
        }
        claims.stream()
                .filter(claim -> claim.state() == PersistentVolumeClaim.State.LOST
                        || claim.state() == PersistentVolumeClaim.State.DELETING)
                .forEach(this::unusable);
        claims.stream()
                .filter(claim -> claim.state() == PersistentVolumeClaim.State.PLANNED
                        || claim.state() == PersistentVolumeClaim.State.PENDING)
                .sorted(Comparator.comparingLong(claim -> claim.request().bytes()))
                .forEach(this::unbound);
        claims.stream()
                .filter(claim -> claim.state() == PersistentVolumeClaim.State.BOUND)
                .forEach(this::bound);
        List<List<NodeTerm>> affinities = bound.stream()
                .map(PersistentVolume::nodeAffinity)
                .filter(Objects::nonNull)
                .toList();
        reachable = state.nodeLookup().matchingAll(affinities);
    }

    @Override
    public NodeSet onlyWithin() {
        return reachable;
    }

    @Override
    public boolean isAffectedAcrossNodesBy(Pod other) {
        return !waiting.isEmpty() && !other.claims().isEmpty();
    }

    private void missing(Pod pod, ObjectKey key) {
        if (state.knows(Kind.PersistentVolumeClaim)) {
            String reason = pod.constraints().volumes().claims().contains(key.name())
                    ? "persistentvolumeclaim \"%s\" not found"
                    : "waiting for ephemeral volume controller to create the persistentvolumeclaim \"%s\"";
            refuse(
                    reason.formatted(key.name()),
                    "there is no PersistentVolumeClaim " + key,
                    "create the PersistentVolumeClaim " + key);
        }
    }

    private void unusable(PersistentVolumeClaim claim) {
        String state = claim.state() == PersistentVolumeClaim.State.LOST
                ? "bound to non-existent persistentvolume \"" + claim.volumeName() + "\""
                : "is being deleted";
        refuse(
                "persistentvolumeclaim \"" + claim.key().name() + "\" " + state,
                "the PersistentVolumeClaim " + claim.key() + " cannot be used",
                "recreate the PersistentVolumeClaim " + claim.key());
    }

    private void unbound(PersistentVolumeClaim claim) {
        StorageClass storageClass = state.catalog().storageClassOf(claim).orElse(null);
        if (storageClass == null && !state.knows(Kind.StorageClass)) {
            return;
        }
        // A new claim with immediate binding will be provisioned somewhere in its StorageClass's allowedTopologies.
        if (storageClass != null
                && claim.volumeName() == null
                && (storageClass.waitsForPod()
                        || (claim.state() == PersistentVolumeClaim.State.PLANNED && storageClass.provisions()))) {
            waiting.add(new Waiting(claim, storageClass, candidatesFor(claim)));
            return;
        }
        String className = Objects.requireNonNullElse(claim.request().className(), "");
        String why = "";
        if (storageClass == null) {
            why = className.isEmpty() ? ", and has no StorageClass" : ", and there is no StorageClass " + className;
        }
        refuse(
                "pod has unbound immediate PersistentVolumeClaims",
                "the PersistentVolumeClaim " + claim.key() + " is not bound" + why,
                "provide a PersistentVolume for the PersistentVolumeClaim " + claim.key());
    }

    private List<PersistentVolume> candidatesFor(PersistentVolumeClaim claim) {
        if (claim.selectedNode() != null) {
            return List.of();
        }
        return state.catalog()
                .volumes()
                .filter(volume -> volume.canBindTo(claim))
                .sorted(Comparator.comparingLong(volume -> volume.offer().bytes()))
                .toList();
    }

    private void bound(PersistentVolumeClaim claim) {
        String name = Objects.requireNonNull(claim.volumeName());
        Optional<PersistentVolume> volume = state.catalog().volume(name);
        volume.ifPresent(bound::add);
        if (volume.isEmpty() && state.knows(Kind.PersistentVolume)) {
            refuse(
                    "persistentvolume \"" + name + "\" not found",
                    "the PersistentVolumeClaim " + claim.key()
                            + " is bound to a PersistentVolume that no longer exists",
                    "restore the PersistentVolume " + name);
        }
    }

    private void refuse(String reason, String detail, String fix) {
        preFilterFailures.add(FilterStatus.by(this, reason, detail, fix));
    }

    @Override
    public Optional<FilterStatus> preFilterFailure() {
        return preFilterFailures.stream().findFirst();
    }

    @Override
    public boolean admits(IndexedNode node) {
        return preFilterFailures.isEmpty() && reachable.has(node) && canBindOn(node);
    }

    private boolean canBindOn(IndexedNode node) {
        return waiting.isEmpty() || unbindable(node, (claim, volume) -> {}).isEmpty();
    }

    @Override
    public Object rejectionKey(IndexedNode node) {
        return (reachable.has(node) ? 0 : 1) + (canBindOn(node) ? 0 : 2);
    }

    @Override
    public List<FilterStatus> failures(IndexedNode node) {
        List<FilterStatus> failures = new ArrayList<>(preFilterFailures);
        withOtherNodeAffinity(node)
                .forEach(volume -> failures.add(FilterStatus.by(
                                this,
                                "node(s) didn't match PersistentVolume's node affinity",
                                "the PersistentVolume " + volume.name() + " "
                                        + UnmetRequirements.describe(
                                                Objects.requireNonNull(volume.nodeAffinity()), node.node()),
                                "move the data of the PersistentVolume " + volume.name()
                                        + " to a volume that the node can use")
                        .withEffort(FilterStatus.HARD_TO_CHANGE)));
        unbindable(node, (claim, volume) -> {})
                .forEach(claim -> failures.add(FilterStatus.by(
                                this,
                                "node(s) didn't find available persistent volumes to bind",
                                "the PersistentVolumeClaim " + claim.claim().key() + " " + whyUnbindable(claim),
                                "add a PersistentVolume of the StorageClass "
                                        + claim.storageClass().name() + " that the node can use")
                        .withEffort(FilterStatus.SET_ON_PURPOSE)));
        return failures;
    }

    private static String whyUnbindable(Waiting waiting) {
        if (waiting.claim().selectedNode() != null) {
            return "is being provisioned for the node " + waiting.claim().selectedNode();
        }
        StorageClass storageClass = waiting.storageClass();
        String where = storageClass.provisions()
                ? "provisions volumes only in "
                        + storageClass.topologies().stream()
                                .map(Selector::toString)
                                .collect(joining(" or "))
                : "does not provision volumes";
        return "matches no available PersistentVolume on this node, and the StorageClass " + storageClass.name() + " "
                + where;
    }

    private Stream<PersistentVolume> withOtherNodeAffinity(IndexedNode node) {
        return bound.stream().filter(volume -> !NodeTerm.anyMatches(volume.nodeAffinity(), node.node()));
    }

    /**
     * Returns the claims that can get neither an existing nor a new volume on this node. Each match with an existing
     * volume is passed to {@code matched}.
     */
    private List<Waiting> unbindable(IndexedNode node, BiConsumer<PersistentVolumeClaim, PersistentVolume> matched) {
        List<Waiting> unbindable = new ArrayList<>();
        Set<String> taken = new HashSet<>();
        for (Waiting each : waiting) {
            PersistentVolumeClaim claim = each.claim();
            Optional<PersistentVolume> preBound = each.candidates().stream()
                    .filter(volume -> volume.isReservedFor(claim))
                    .findFirst();
            Optional<PersistentVolume> match = (preBound.isPresent() ? preBound.stream() : each.candidates().stream())
                    .filter(volume ->
                            !taken.contains(volume.name()) && NodeTerm.anyMatches(volume.nodeAffinity(), node.node()))
                    .findFirst();
            if (match.isPresent()) {
                taken.add(match.get().name());
                matched.accept(claim, match.get());
            } else if (!each.storageClass().provisionsFor(node.node())
                    || (claim.selectedNode() != null && !claim.selectedNode().equals(node.name()))) {
                unbindable.add(each);
            }
        }
        return unbindable;
    }

    @Override
    public void reserve(IndexedNode node) {
        waiting.stream()
                .map(Waiting::claim)
                .filter(claim -> !claim.request().isForManyNodes())
                .forEach(claim -> state.put(claim.provisionedFor(node.name())));
        unbindable(node, state::bind);
    }

    @Override
    public boolean reportsEveryReason() {
        return true;
    }

    @Override
    public @Nullable Object filterCriteria() {
        return waiting.isEmpty() && preFilterFailures.isEmpty() ? reachable : null;
    }
}
