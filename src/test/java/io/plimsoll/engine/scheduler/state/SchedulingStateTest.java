package io.plimsoll.engine.scheduler.state;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.lab.Yaml;
import io.plimsoll.model.ObjectKey;
import io.plimsoll.model.Selector;
import io.plimsoll.model.cluster.Cluster;
import io.plimsoll.model.pod.Constraints.PodTerm;
import io.plimsoll.model.pod.Pod;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SchedulingStateTest {
    private static final List<String> RESOURCES = List.of("cpu", "pods", "example.test/gpu");
    private static final Cluster NODES = Yaml.cluster(
            "{kind: Node, metadata: {name: n0}, status: {capacity: {cpu: 8}}}",
            "{kind: Node, metadata: {name: n1}, status: {capacity: {cpu: 8}}}");

    @Test
    void podsThatAreHeldBackAreSeenLikeIndexedOnes() {
        Random random = new Random(1);
        List<Pod> pods =
                IntStream.range(0, 24).mapToObj(number -> pod(number, random)).toList();
        for (int run = 0; run < 300; run++) {
            SchedulingState state = new SchedulingState(NODES, Set.of(), NodeSnapshot.NONE);
            Cluster expected = NODES;
            for (int step = 0; step < 12; step++) {
                Pod pod = pods.get(random.nextInt(pods.size()));
                IndexedNode node = state.nodes().get(random.nextInt(2));
                if (random.nextInt(10) == 0) {
                    state.remove(pod.key());
                    expected = expected.withoutPod(pod.key());
                } else {
                    state.place(pod, node);
                    expected = expected.withPod(pod.boundTo(node.name()));
                }
                if (random.nextInt(4) == 0) {
                    assertThat(seenBy(pod, state))
                            .isEqualTo(seenBy(pod, new SchedulingState(expected, Set.of(), NodeSnapshot.NONE)));
                }
            }
            assertThat(state.fork().cluster().pods()).isEqualTo(expected.pods());
        }
    }

    @Test
    void aTrialLeavesNoPodBehind() {
        SchedulingState state = new SchedulingState(NODES, Set.of(), NodeSnapshot.NONE);
        Pod pod = pod(0, new Random(1));
        IndexedNode staying = state.nodes().get(1);
        List<Object> before = seenBy(pod, state);

        long during = state.without(state.nodes().get(0), () -> {
            state.place(pod, staying);
            return state.loads().amounts("pods").requested(staying);
        });

        assertThat(during).isOne();
        assertThat(seenBy(pod, state)).isEqualTo(before);
        assertThat(state.cluster().pods()).isEmpty();
    }

    private static Pod pod(int number, Random random) {
        String term = "{topologyKey: zone, labelSelector: {matchLabels: {app: a%d}}%s}"
                .formatted(random.nextInt(3), random.nextInt(4) == 0 ? ", namespaceSelector: {}" : "");
        return Yaml.cluster("""
                {kind: Pod, metadata: {namespace: team-%d, name: p%d, labels: {app: a%d}}, spec: {
                 containers: [{name: app, resources: {limits: {cpu: %dm, example.test/gpu: 1}}}],
                 volumes: [{name: data, persistentVolumeClaim: {claimName: data}}],
                 affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [%s]}}}}
                """.formatted(
                                random.nextInt(2),
                                number,
                                random.nextInt(3),
                                1 + random.nextInt(99),
                                random.nextBoolean() ? term : ""))
                .pods()
                .values()
                .iterator()
                .next();
    }

    /** What the plugins read for this pod. Only the lookups by a term promise an order. */
    private static List<Object> seenBy(Pod pod, SchedulingState state) {
        List<Object> seen = new ArrayList<>();
        for (IndexedNode node : state.nodes()) {
            RESOURCES.stream()
                    .map(state.loads()::amounts)
                    .forEach(amounts -> seen.add(List.of(amounts.requested(node), amounts.scored(node))));
            seen.add(state.loads().claimsOn(node));
            seen.add(state.loads().podsOn(node).map(Pod::key).sorted().toList());
        }
        Map<ObjectKey, String> selected = new HashMap<>();
        state.podLookup()
                .forEach(
                        Selector.of(pod.labels()),
                        pod.key().namespace(),
                        (other, node) -> selected.put(other.key(), node.name()));
        seen.add(selected);
        state.podLookup().forEachWithTermsFor(pod, (other, node) -> seen.add(other.key()));
        for (PodTerm term : pod.constraints().podAntiAffinity().required()) {
            state.podLookup().forEach(term, pod, (other, node) -> seen.add(other.key()));
        }
        return seen;
    }
}
