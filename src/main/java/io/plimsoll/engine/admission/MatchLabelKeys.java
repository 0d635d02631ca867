package io.plimsoll.engine.admission;

import io.plimsoll.model.Selector;
import io.plimsoll.model.pod.Constraints;
import io.plimsoll.model.pod.Constraints.PodAffinity;
import io.plimsoll.model.pod.Constraints.PodTerm;
import io.plimsoll.model.pod.Constraints.Weighted;
import io.plimsoll.model.pod.Pod;

/** Merges the matchLabelKeys and mismatchLabelKeys of a pod's affinity terms into their selectors. */
public final class MatchLabelKeys {
    private MatchLabelKeys() {}

    /** The API server does this last, once a controller has added its labels. */
    public static Pod mergedIn(Pod pod) {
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
