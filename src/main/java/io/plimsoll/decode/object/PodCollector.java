package io.plimsoll.decode.object;

import io.plimsoll.decode.document.Field;
import io.plimsoll.model.ObjectKey;
import io.plimsoll.model.cluster.Cluster;
import io.plimsoll.model.pod.Pod;
import java.util.ArrayList;
import java.util.List;

/** Reads a series of pods for {@link Cluster#withPods}, which is far quicker than adding each. Not thread-safe. */
public final class PodCollector {
    private final PodTemplateCache templates = new PodTemplateCache();
    private List<Pod> pods = new ArrayList<>();

    public void add(ObjectKey key, Field object) {
        Pod pod = PodReader.read(key, object, object.get("status"), templates);
        pods.add(pods.isEmpty() ? pod : pod.sharingWith(pods.get(pods.size() - 1)));
    }

    /** Returns the pods so far, and forgets them. */
    public List<Pod> take() {
        List<Pod> taken = pods;
        pods = new ArrayList<>();
        return taken;
    }
}
