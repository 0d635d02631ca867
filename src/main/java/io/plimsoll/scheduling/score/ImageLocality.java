package io.plimsoll.scheduling.score;

import io.plimsoll.model.Container;
import io.plimsoll.model.Node;
import io.plimsoll.model.Pod;
import io.plimsoll.scheduling.board.Board;
import io.plimsoll.scheduling.board.Host;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/** Prefers the nodes that have the pod's images. A rare image counts for less, lest all pods crowd to where it is. */
final class ImageLocality extends NodeScorer {
    private static final long LEAST_BYTES = 23L << 20;
    private static final long MOST_BYTES_PER_CONTAINER = 1000L << 20;
    private static final long ABSENT = -1;

    private final long[] bytes;
    private final long mostBytes;

    ImageLocality(Board board, Pod pod) {
        super(board);
        List<Container> containers = pod.footprint().containers();
        bytes = new long[board.hosts().size()];
        mostBytes = MOST_BYTES_PER_CONTAINER * Math.max(1, containers.size());
        containers.stream()
                .collect(Collectors.groupingBy(container -> withTag(container.image()), Collectors.counting()))
                .forEach((image, uses) -> add(board.hosts(), image, uses));
    }

    private void add(List<Host> hosts, String image, long uses) {
        long[] sizes =
                hosts.stream().mapToLong(host -> sizeOn(host.node(), image)).toArray();
        double share =
                (double) Arrays.stream(sizes).filter(size -> size != ABSENT).count() / sizes.length;
        for (int i = 0; i < sizes.length; i++) {
            bytes[i] += sizes[i] == ABSENT ? 0 : uses * (long) (sizes[i] * share);
        }
    }

    private static long sizeOn(Node node, String name) {
        for (Node.Image image : node.images()) {
            if (image.names().contains(name)) {
                return image.sizeBytes();
            }
        }
        return ABSENT;
    }

    /** The scheduler completes no more of a name than this, so {@code nginx} does not match {@code docker.io/library/nginx}. */
    private static String withTag(String image) {
        return image.lastIndexOf(':') > image.lastIndexOf('/') ? image : image + ":latest";
    }

    @Override
    long rawScore(Host host) {
        long within = Math.max(LEAST_BYTES, Math.min(mostBytes, bytes[host.index()]));
        return MAX * (within - LEAST_BYTES) / (mostBytes - LEAST_BYTES);
    }
}
