package io.plimsoll.analysis.autoscaling;

import io.plimsoll.model.ObjectKey;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.quantity.Resources;
import java.util.HashMap;
import java.util.Map;

/** The pods that are left to an instance type that the cluster has not shown. They get no node in a simulation. */
final class UndecidedPods {
    private record Labelled(String namespace, Map<String, String> labels) {
        static Labelled of(Pod pod) {
            return new Labelled(pod.key().namespace(), pod.labels());
        }
    }

    private final Map<ObjectKey, Pod> pods = new HashMap<>();
    private final Map<Labelled, Integer> counts = new HashMap<>();
    private Resources requests = Resources.NONE;

    Resources requests() {
        return requests;
    }

    /** How many have the pod's namespace and labels. */
    int countLike(Pod pod) {
        return counts.getOrDefault(Labelled.of(pod), 0);
    }

    void add(Pod pod) {
        remove(pod);
        pods.put(pod.key(), pod);
        counts.merge(Labelled.of(pod), 1, Integer::sum);
        requests = requests.plus(pod.resources().requests());
    }

    void remove(Pod pod) {
        Pod known = pods.remove(pod.key());
        if (known != null) {
            counts.merge(Labelled.of(known), -1, Integer::sum);
            requests = requests.minus(known.resources().requests());
        }
    }

    void clear() {
        pods.clear();
        counts.clear();
        requests = Resources.NONE;
    }
}
