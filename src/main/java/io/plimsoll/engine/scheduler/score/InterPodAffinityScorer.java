package io.plimsoll.engine.scheduler.score;

import io.plimsoll.engine.scheduler.state.IndexedNode;
import io.plimsoll.engine.scheduler.state.PluginContext;
import io.plimsoll.engine.scheduler.state.SchedulingState;
import io.plimsoll.engine.scheduler.state.TopologyCounts;
import io.plimsoll.model.pod.Constraints.PodTerm;
import io.plimsoll.model.pod.Constraints.Weighted;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.policy.PluginArgs;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Scores by the pod's preferred affinity to existing pods, and by their affinity to it. */
public final class InterPodAffinityScorer implements Scorer {
    private final SchedulingState state;
    private final Pod pod;
    private final int hardWeight;
    private final List<Weighted<PodTerm>> ownPreferences;
    private final boolean skipped;
    private final List<TopologyCounts> weights = new ArrayList<>();

    public InterPodAffinityScorer(PluginContext context) {
        this.state = context.state();
        this.pod = context.pod();
        PluginArgs.Affinity arguments = context.args().affinity();

        hardWeight = arguments.hardWeight();
        ownPreferences = preferencesOf(pod);
        skipped = arguments.ignoresExistingPreferences() && ownPreferences.isEmpty();
        ownPreferences.forEach(preference -> state.podLookup()
                .forEach(preference.term(), pod, (other, node) -> addWeight(preference, other, node, 1)));
        state.podLookup().forEachWithTermsFor(pod, (other, node) -> countTermsOfExisting(other, node, 1));
    }

    /** Anti-affinity has negative weights. */
    private static List<Weighted<PodTerm>> preferencesOf(Pod owner) {
        List<Weighted<PodTerm>> preferences =
                new ArrayList<>(owner.constraints().podAffinity().preferred());
        for (Weighted<PodTerm> avoided : owner.constraints().podAntiAffinity().preferred()) {
            preferences.add(new Weighted<>(-avoided.weight(), avoided.term()));
        }
        return preferences;
    }

    @Override
    public void count(Pod other, IndexedNode node, int change) {
        for (Weighted<PodTerm> preference : ownPreferences) {
            if (state.podLookup().matches(preference.term(), pod, other)) {
                addWeight(preference, other, node, change);
            }
        }
        countTermsOfExisting(other, node, change);
    }

    private void countTermsOfExisting(Pod other, IndexedNode node, int change) {
        if (other.constraints().podAffinity().isEmpty()
                && other.constraints().podAntiAffinity().preferred().isEmpty()) {
            return;
        }
        List<Weighted<PodTerm>> preferences = preferencesOf(other);
        other.constraints().podAffinity().required().forEach(term -> preferences.add(new Weighted<>(hardWeight, term)));
        for (Weighted<PodTerm> preference : preferences) {
            if (state.podLookup().matches(preference.term(), other, pod)) {
                addWeight(preference, other, node, change);
            }
        }
    }

    private void addWeight(Weighted<PodTerm> preference, Pod other, IndexedNode node, int change) {
        TopologyCounts.over(state.nodeLookup().topology(preference.term().topologyKey()), weights)
                .add(other, node, (long) change * preference.weight());
    }

    @Override
    public boolean scoresAllEqually() {
        return skipped || weights.isEmpty();
    }

    @Override
    public void score(IndexedNode[] feasible, long[] scores) {
        if (scoresAllEqually()) {
            Arrays.fill(scores, 0);
            return;
        }
        long least = Long.MAX_VALUE;
        long most = Long.MIN_VALUE;
        for (int i = 0; i < feasible.length; i++) {
            scores[i] = TopologyCounts.sum(weights, feasible[i]);
            least = Math.min(least, scores[i]);
            most = Math.max(most, scores[i]);
        }
        for (int i = 0; i < feasible.length; i++) {
            scores[i] = most == least ? 0 : (long) (MAX * ((double) (scores[i] - least) / (most - least)));
        }
    }
}
