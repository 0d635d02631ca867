package io.plimsoll.engine.scheduler.state;

import io.plimsoll.model.node.Images;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds the nodes that have an image. A placement asks for one or two images, and a simulation for thousands. */
final class ImageIndex {
    /** Indexing all images at once costs about as much as this many single look-ups. */
    private static final int MAX_SINGLE_LOOKUPS = 32;

    /** {@code successors} has, at each index of the source, the same node in this index's snapshot. */
    private record Origin(ImageIndex source, List<@Nullable IndexedNode> successors) {}

    private final NodeSnapshot snapshot;
    private final @Nullable Origin origin;
    private final Map<String, ImageLocations> byName = new HashMap<>();
    private boolean complete;

    ImageIndex(NodeSnapshot snapshot) {
        this(snapshot, null);
    }

    private ImageIndex(NodeSnapshot snapshot, @Nullable Origin origin) {
        this.snapshot = snapshot;
        this.origin = origin;
    }

    /** A plan adds or deletes a node at each step. Unless a node has other images, nothing is searched again for that. */
    ImageIndex updatedTo(NodeSnapshot other) {
        ImageIndex source = origin == null ? this : origin.source();
        List<@Nullable IndexedNode> successors =
                new ArrayList<>(Collections.nCopies(source.snapshot.nodes().size(), null));
        for (IndexedNode node : other.nodes()) {
            IndexedNode known = source.snapshot.node(node.name());
            if (known != null && known.node().images().equals(node.node().images())) {
                successors.set(known.index(), node);
            } else if (!node.node().images().all().isEmpty()) {
                return new ImageIndex(other);
            }
        }
        return new ImageIndex(other, new Origin(source, successors));
    }

    ImageLocations of(String name) {
        if (origin != null) {
            Origin known = origin;
            return byName.computeIfAbsent(name, first -> known.source().of(name).renumbered(known.successors()));
        }
        if (!complete && byName.size() >= MAX_SINGLE_LOOKUPS) {
            findAll();
        }
        return complete ? byName.getOrDefault(name, new ImageLocations()) : byName.computeIfAbsent(name, this::find);
    }

    private ImageLocations find(String name) {
        ImageLocations locations = new ImageLocations();
        for (IndexedNode node : snapshot.nodes()) {
            if (node.imageNames().mayHave(name)) {
                node.node().images().named(name).ifPresent(image -> locations.add(node, image.sizeBytes()));
            }
        }
        return locations;
    }

    private void findAll() {
        byName.clear();
        for (IndexedNode node : snapshot.nodes()) {
            for (Images.Image image : node.node().images().all()) {
                image.names()
                        .forEach(name -> byName.computeIfAbsent(name, first -> new ImageLocations())
                                .add(node, image.sizeBytes()));
            }
        }
        complete = true;
    }
}
