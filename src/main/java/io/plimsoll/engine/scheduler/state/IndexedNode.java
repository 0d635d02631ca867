package io.plimsoll.engine.scheduler.state;

import io.plimsoll.model.collection.BloomFilter;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.node.Taint;
import io.plimsoll.model.quantity.Resources;
import java.util.List;
import java.util.Map;

/**
 * A node and its index in the {@link SchedulingState}. Plugins use the index to keep per-node values in arrays.
 *
 * <p>Every placement reads each node's {@code spec.unschedulable}, taints and image names. They are copied here for
 * speed: these records lie next to each other in memory, and the Node objects do not.
 */
public record IndexedNode(int index, Node node, boolean cordoned, List<Taint> taints, BloomFilter imageNames) {

    public IndexedNode(int index, Node node) {
        this(index, node, node.cordoned(), node.taints(), node.images().names().copy());
    }

    IndexedNode at(int otherIndex) {
        return new IndexedNode(otherIndex, node, cordoned, taints, imageNames);
    }

    public String name() {
        return node.name();
    }

    public Map<String, String> labels() {
        return node.labels();
    }

    public Resources allocatable() {
        return node.allocatable();
    }
}
