package io.plimsoll.engine.scheduler.score;

import io.plimsoll.engine.scheduler.state.ImageLocations;
import io.plimsoll.engine.scheduler.state.IndexedNode;
import io.plimsoll.engine.scheduler.state.PluginContext;
import io.plimsoll.engine.scheduler.state.SchedulingState;
import io.plimsoll.model.pod.Container;
import java.util.ArrayList;
import java.util.List;

/**
 * Prefers the nodes that have the pod's images. A rare image counts for less, so that pods do not all go to the few
 * nodes that have it.
 */
public final class ImageLocalityScorer extends PerNodeScorer {
    private static final long MIN_BYTES = 23L << 20;
    private static final long MAX_BYTES_PER_CONTAINER = 1000L << 20;

    /** {@code spread} is the fraction of the nodes that have the image. */
    private record PresentImage(ImageLocations locations, double spread) {}

    private final List<PresentImage> images = new ArrayList<>();
    private final long maxBytes;

    public ImageLocalityScorer(PluginContext context) {
        super(context.state());
        SchedulingState state = context.state();
        List<Container> containers = context.pod().resources().containers();
        maxBytes = MAX_BYTES_PER_CONTAINER * Math.max(1, containers.size());
        for (Container container : containers) {
            ImageLocations locations = state.nodeLookup().locationsOf(withTag(container.image()));
            double spread = state.nodeLookup().spreadOf(locations);
            if (spread > 0) {
                images.add(new PresentImage(locations, spread));
            }
        }
    }

    /** The scheduler adds only the default tag, so {@code nginx} does not match {@code docker.io/library/nginx}. */
    private static String withTag(String image) {
        return image.lastIndexOf(':') > image.lastIndexOf('/') ? image : image + ":latest";
    }

    @Override
    public boolean scoresAllEqually() {
        return images.isEmpty();
    }

    @Override
    long rawScore(IndexedNode node) {
        long bytes = 0;
        for (int i = 0; i < images.size(); i++) {
            bytes += (long)
                    (images.get(i).locations().sizeOn(node) * images.get(i).spread());
        }
        if (bytes <= MIN_BYTES) {
            return 0;
        }
        long capped = Math.min(maxBytes, bytes);
        return MAX * (capped - MIN_BYTES) / (maxBytes - MIN_BYTES);
    }
}
