package io.plimsoll.engine.admission;

import io.plimsoll.model.ObjectKey;
import io.plimsoll.model.cluster.Catalog;
import io.plimsoll.model.cluster.Kind;
import io.plimsoll.model.workload.Service;
import java.util.HashMap;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Hands out node ports to the manifests' Services, in their order. */
public final class NodePortAllocator {
    private static final int DEFAULT_MIN = 30_000;
    private static final int DEFAULT_MAX = 32_767;

    private final Map<Integer, ObjectKey> holders = new HashMap<>();
    private final Map<ObjectKey, Set<Integer>> portsByService = new HashMap<>();
    private final IntSummaryStatistics range =
            IntStream.of(DEFAULT_MIN, DEFAULT_MAX).summaryStatistics();

    public NodePortAllocator(Catalog catalog) {
        catalog.of(Kind.Service).forEach((key, service) -> hold(key, ((Service) service).nodePortNumbers()));
        holders.keySet().forEach(range::accept);
    }

    /** The API server's range is a flag that cannot be read. It is taken to be the default, widened to the ports in use. */
    public List<Integer> outsideKnownRange(Service service) {
        return service.nodePortNumbers().stream()
                .filter(port -> port < range.getMin() || port > range.getMax())
                .sorted()
                .toList();
    }

    /** Returns the ports that other Services have. A port that the manifest leaves out counts as given back. */
    public SortedMap<Integer, ObjectKey> allocate(ObjectKey key, Service service) {
        SortedMap<Integer, ObjectKey> taken = new TreeMap<>();
        for (int port : service.nodePortNumbers()) {
            ObjectKey holder = holders.getOrDefault(port, key);
            if (!holder.equals(key)) {
                taken.put(port, holder);
            }
        }
        if (taken.isEmpty()) {
            portsByService.getOrDefault(key, Set.of()).forEach(holders::remove);
            hold(key, service.nodePortNumbers());
        }
        return taken;
    }

    private void hold(ObjectKey key, Set<Integer> ports) {
        if (ports.isEmpty()) {
            portsByService.remove(key);
            return;
        }
        portsByService.put(key, ports);
        ports.forEach(port -> holders.put(port, key));
    }
}
