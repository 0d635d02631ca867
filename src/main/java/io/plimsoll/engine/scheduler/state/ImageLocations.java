package io.plimsoll.engine.scheduler.state;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The nodes that have one image, and its size on each. */
public final class ImageLocations {
    private int[] nodes = {};
    private long firstSize;

    /** Null while the image has the same size on every node, as it nearly always does. */
    private long @Nullable [] sizes;

    private int count;

    /** Nodes must be added in index order. If a node lists one name twice, the first image counts. */
    void add(IndexedNode node, long sizeBytes) {
        if (count > 0 && nodes[count - 1] == node.index()) {
            return;
        }
        if (count == 0) {
            firstSize = sizeBytes;
        }
        if (count == nodes.length) {
            nodes = Arrays.copyOf(nodes, count + count / 2 + 2);
        }
        if (sizes == null && sizeBytes != firstSize) {
            sizes = new long[count];
            Arrays.fill(sizes, firstSize);
        }
        if (sizes != null) {
            sizes = sizes.length < nodes.length ? Arrays.copyOf(sizes, nodes.length) : sizes;
            sizes[count] = sizeBytes;
        }
        nodes[count++] = node.index();
    }

    private long sizeAt(int index) {
        return sizes == null ? firstSize : sizes[index];
    }

    /** For a snapshot in which each node has become the successor at its index, or is gone. */
    ImageLocations renumbered(List<@Nullable IndexedNode> successors) {
        ImageLocations next = new ImageLocations();
        for (int i = 0; i < count; i++) {
            IndexedNode successor = successors.get(nodes[i]);
            if (successor != null) {
                next.add(successor, sizeAt(i));
            }
        }
        return next;
    }

    int countWithout(@Nullable IndexedNode lost) {
        return count - (lost != null && indexOf(lost) >= 0 ? 1 : 0);
    }

    /** Zero if the node does not have the image. */
    public long sizeOn(IndexedNode node) {
        int index = indexOf(node);
        return index < 0 ? 0 : sizeAt(index);
    }

    private int indexOf(IndexedNode node) {
        return Arrays.binarySearch(nodes, 0, count, node.index());
    }
}
