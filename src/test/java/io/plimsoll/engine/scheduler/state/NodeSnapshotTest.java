package io.plimsoll.engine.scheduler.state;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.lab.Yaml;
import io.plimsoll.model.ObjectKey;
import io.plimsoll.model.cluster.Cluster;
import io.plimsoll.model.node.Images;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

class NodeSnapshotTest {
    @Test
    void aStateIsTheSameWhicheverSnapshotItStartsFrom() {
        Random random = new Random(1);
        Cluster cluster = Cluster.EMPTY;
        List<NodeSnapshot> earlier = new ArrayList<>(List.of(NodeSnapshot.NONE));
        for (int step = 0; step < 1000; step++) {
            cluster = changed(cluster, random);
            NodeSnapshot start =
                    earlier.get(random.nextBoolean() ? earlier.size() - 1 : random.nextInt(earlier.size()));
            SchedulingState state = new SchedulingState(cluster, Set.of(), start);

            assertThat(figuresOf(state))
                    .isEqualTo(figuresOf(new SchedulingState(cluster, Set.of(), NodeSnapshot.NONE)));

            // One request's changes to its state must not affect another request.
            cluster.pods().keySet().forEach(state::remove);
            earlier.add(start.updatedTo(cluster));
        }
        assertThat(cluster.pods()).isNotEmpty();
    }

    @Test
    void aStateThatIsUpdatedFindsTheSameImagesAsANewOne() {
        Random random = new Random(2);
        Cluster cluster = Cluster.EMPTY;
        SchedulingState state = new SchedulingState(cluster, Set.of(), NodeSnapshot.NONE);
        for (int step = 0; step < 300; step++) {
            String name = "n" + random.nextInt(6);
            String images = random.nextBoolean()
                    ? ""
                    : "{names: [i%d], sizeBytes: %d}".formatted(random.nextInt(2), 1 + random.nextInt(9));
            cluster = random.nextInt(3) == 0
                    ? cluster.withoutNode(name)
                    : cluster.withNode(
                            Yaml.cluster("{kind: Node, metadata: {name: %s}, status: {images: [%s]}}"
                                            .formatted(name, images))
                                    .nodes()
                                    .get(name),
                            Instant.EPOCH);
            state = state.updatedTo(cluster);

            for (String image : List.of("i0", "i1")) {
                ImageLocations locations = state.nodeLookup().locationsOf(image);
                List<Long> sizes = cluster.nodes().values().stream()
                        .map(node -> node.images()
                                .named(image)
                                .map(Images.Image::sizeBytes)
                                .orElse(0L))
                        .toList();
                assertThat(state.nodes().stream().map(locations::sizeOn)).containsExactlyElementsOf(sizes);
                assertThat(locations.countWithout(null))
                        .isEqualTo(sizes.stream().filter(size -> size > 0).count());
            }
        }
    }

    private static Cluster changed(Cluster cluster, Random random) {
        String node = "n" + random.nextInt(4);
        String pod = "p" + random.nextInt(8);
        return switch (random.nextInt(10)) {
            case 0 -> cluster.withoutNode(node);
            case 1 -> cluster.withoutPod(new ObjectKey("default", pod));
            case 2, 3, 4, 5 ->
                cluster.withNode(
                        Yaml.cluster("""
                            {kind: Node, metadata: {name: %s, labels: {%s: z%d}}, spec: {unschedulable: %s},
                             status: {capacity: {cpu: %d}}}
                            """.formatted(
                                                node,
                                                Topology.ZONE,
                                                random.nextInt(5) / 4,
                                                random.nextBoolean(),
                                                4 + random.nextInt(5) / 4))
                                .nodes()
                                .get(node),
                        Instant.EPOCH);
            default ->
                cluster.withPod(Yaml.cluster("""
                            {kind: Pod, metadata: {name: %s}, spec: {nodeName: %s, containers: [{name: c, resources: {requests: {cpu: %d}}}]}}
                            """.formatted(pod, node, 1 + random.nextInt(3)))
                        .pods()
                        .values()
                        .iterator()
                        .next());
        };
    }

    private static List<List<?>> figuresOf(SchedulingState state) {
        ResourceByNode cpu = state.loads().amounts("cpu");
        Topology zones = state.nodeLookup().topology(Topology.ZONE);
        return state.nodes().stream()
                .<List<?>>map(node -> List.of(
                        node,
                        state.node(node.name()),
                        state.loads().occupancy(node),
                        cpu.allocatable(node),
                        cpu.requested(node),
                        cpu.scored(node),
                        zones.describe(zones.domainOf(node))))
                .toList();
    }
}
