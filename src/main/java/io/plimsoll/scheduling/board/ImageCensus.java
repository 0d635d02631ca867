package io.plimsoll.scheduling.board;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** How many nodes have each image. A placement asks for one or two, and a simulation for thousands. */
final class ImageCensus {
    /** Counting every image at once costs about as much as looking for so many. */
    private static final int LOOKED_FOR = 16;

    private final List<Host> hosts;
    private final Map<String, Integer> nodesByImage = new HashMap<>();
    private boolean complete;

    ImageCensus(List<Host> hosts) {
        this.hosts = hosts;
    }

    int nodesWith(String image) {
        if (!complete && nodesByImage.size() >= LOOKED_FOR) {
            nodesByImage.clear();
            hosts.forEach(
                    host -> host.node().images().names().forEach(name -> nodesByImage.merge(name, 1, Integer::sum)));
            complete = true;
        }
        return complete ? nodesByImage.getOrDefault(image, 0) : nodesByImage.computeIfAbsent(image, this::count);
    }

    private int count(String image) {
        return (int)
                hosts.stream().filter(host -> host.node().images().has(image)).count();
    }
}
