package io.plimsoll.engine.scheduler;

import io.plimsoll.engine.devices.PodClaims;
import io.plimsoll.engine.scheduler.filter.Filter;
import io.plimsoll.engine.scheduler.filter.NodeFilter;
import io.plimsoll.engine.scheduler.state.PluginContext;
import io.plimsoll.model.pod.Pod;
import java.util.function.Function;

/**
 * How a filter plugin is created, and for which pods.
 *
 * @param appliesWithNodeName the filter also applies to a pod that sets {@code nodeName} and so bypasses the scheduler
 */
record FilterSpec(Scope scope, Function<PluginContext, ? extends Filter> factory, boolean appliesWithNodeName) {
    enum Scope {
        NODE,
        WORKLOAD,
        WORKLOAD_WITH_DEVICES,
        REPLICA_WITH_CLAIMS
    }

    /** For a filter that reads only the Node object. Its verdicts are computed once, and shared between workloads. */
    static FilterSpec ofNode(Function<PluginContext, NodeFilter> factory) {
        return new FilterSpec(Scope.NODE, factory, false);
    }

    /** For a filter that is created once for all replicas, and is then told of each pod that is added or removed. */
    static FilterSpec perWorkload(Function<PluginContext, Filter> factory) {
        return new FilterSpec(Scope.WORKLOAD, factory, false);
    }

    /** As {@link #perWorkload}, for a filter that only pods with devices need. */
    static FilterSpec perWorkloadWithDevices(Function<PluginContext, Filter> factory) {
        return new FilterSpec(Scope.WORKLOAD_WITH_DEVICES, factory, false);
    }

    /** For a filter that reads a pod's PersistentVolumeClaims, which differ from replica to replica. */
    static FilterSpec perReplicaWithClaims(Function<PluginContext, Filter> factory) {
        return new FilterSpec(Scope.REPLICA_WITH_CLAIMS, factory, false);
    }

    /** For a check that a pod with {@code nodeName} cannot bypass, because its kubelet or its volumes need the same. */
    FilterSpec alsoWithNodeName() {
        return new FilterSpec(scope, factory, true);
    }

    boolean appliesTo(Pod pod) {
        return (appliesWithNodeName || pod.nodeName() == null)
                && (scope != Scope.WORKLOAD_WITH_DEVICES || PodClaims.mayNeedDevices(pod));
    }
}
