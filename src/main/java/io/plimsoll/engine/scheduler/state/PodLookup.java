package io.plimsoll.engine.scheduler.state;

import io.plimsoll.model.Selector;
import io.plimsoll.model.cluster.Cluster;
import io.plimsoll.model.cluster.LabelGroup;
import io.plimsoll.model.cluster.PodIndex;
import io.plimsoll.model.pod.Constraints;
import io.plimsoll.model.pod.Constraints.PodTerm;
import io.plimsoll.model.pod.Pod;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Finds the unfinished pods on a {@link SchedulingState}'s nodes by their labels and their affinity terms. */
public final class PodLookup {
    /** The filters and the scorers of one pod look for the same pods, one after the other. */
    private record Found(long version, Object question, String namespace, List<Pod> pods) {}

    private final ChangingCluster cluster;
    private final NodeLookup nodes;
    private @Nullable Found lastSelected;
    private @Nullable Found lastWithTerms;

    PodLookup(ChangingCluster cluster, NodeLookup nodes) {
        this.cluster = cluster;
        this.nodes = nodes;
    }

    static boolean staysInItsNamespace(PodTerm term) {
        return term.namespaceSelector() == null && term.namespaces().isEmpty();
    }

    /** Visits the pods that a selector matches in one namespace, in no order. */
    public void forEach(Selector selector, String namespace, BiConsumer<Pod, IndexedNode> visitor) {
        lastSelected = reusing(lastSelected, selector, namespace, () -> selected(selector, namespace));
        visit(lastSelected.pods(), visitor);
    }

    /** Visits the pods that a term of {@code owner} matches. A message names the first, so the order is always the index's. */
    public void forEach(PodTerm term, Pod owner, BiConsumer<Pod, IndexedNode> visitor) {
        String own = owner.key().namespace();
        Selector selector = term.pods();
        if (selector != null) {
            Cluster searched = staysInItsNamespace(term)
                    ? cluster.including(own, pod -> selector.matches(pod.labels()))
                    : cluster.whole();
            searched.podIndex()
                    .forEachMatching(
                            selector,
                            namespace -> searched.termReaches(term, own, namespace),
                            pod -> visit(pod, visitor));
        }
    }

    /** Visits the pods that have an affinity or anti-affinity term which matches {@code target}. */
    public void forEachWithTermsFor(Pod target, BiConsumer<Pod, IndexedNode> visitor) {
        lastWithTerms = reusing(lastWithTerms, target, target.key().namespace(), () -> withTermsFor(target));
        visit(lastWithTerms.pods(), visitor);
    }

    public boolean matches(PodTerm term, Pod owner, Pod target) {
        return matches(term, owner.key().namespace(), target);
    }

    @SuppressWarnings("ReferenceEquality") // Comparing the questions would take as long as the search.
    private Found reusing(@Nullable Found last, Object question, String namespace, Supplier<List<Pod>> find) {
        return last != null
                        && last.version() == cluster.version()
                        && last.question() == question
                        && last.namespace().equals(namespace)
                ? last
                : new Found(cluster.version(), question, namespace, find.get());
    }

    private List<Pod> selected(Selector selector, String namespace) {
        List<Pod> pods = new ArrayList<>();
        cluster.exceptPods().podIndex().forEachMatching(selector, namespace::equals, pods::add);
        for (Pod held : cluster.heldIn(namespace)) {
            if (selector.matches(held.labels())) {
                pods.add(held);
            }
        }

        return pods;
    }

    private List<Pod> withTermsFor(Pod target) {
        String namespace = target.key().namespace();
        PodIndex index = cluster.including(
                        namespace,
                        pod -> anyTermMatches(pod.constraints().podAffinity(), namespace, target)
                                || anyTermMatches(pod.constraints().podAntiAffinity(), namespace, target))
                .podIndex();
        List<Pod> pods = new ArrayList<>();
        for (LabelGroup group : index.mayHaveTermsFor(target.labels())) {
            if (anyTermMatches(group.affinity(), group.namespace(), target)
                    || anyTermMatches(group.antiAffinity(), group.namespace(), target)) {
                index.members(group).forEach(pods::add);
            }
        }
        return pods;
    }

    private boolean anyTermMatches(Constraints.PodAffinity affinity, String ownNamespace, Pod target) {
        if (affinity.isEmpty()) {
            return false;
        }
        for (PodTerm term : affinity.required()) {
            if (matches(term, ownNamespace, target)) {
                return true;
            }
        }
        for (Constraints.Weighted<PodTerm> preference : affinity.preferred()) {
            if (matches(preference.term(), ownNamespace, target)) {
                return true;
            }
        }
        return false;
    }

    private boolean matches(PodTerm term, String ownNamespace, Pod target) {
        return term.pods() != null
                && cluster.exceptPods()
                        .termReaches(term, ownNamespace, target.key().namespace())
                && term.pods().matches(target.labels());
    }

    private void visit(List<Pod> pods, BiConsumer<Pod, IndexedNode> visitor) {
        pods.forEach(pod -> visit(pod, visitor));
    }

    /** A pod may be bound to a node that is gone. */
    private void visit(Pod pod, BiConsumer<Pod, IndexedNode> visitor) {
        IndexedNode node = nodes.named(pod.nodeName());
        if (node != null) {
            visitor.accept(pod, node);
        }
    }
}
