package io.plimsoll.model.workload;

import io.plimsoll.model.Selector;
import io.plimsoll.model.cluster.Catalog;
import io.plimsoll.model.packed.Packed;
import java.util.Set;
import jdk.internal.ValueBased;

/**
 * A Service. The scheduler spreads the pods that it selects, and a ResourceQuota can count its load balancer and its
 * node ports.
 *
 * @param nodePortNumbers those that it has, or that its manifest asks for
 */
@ValueBased
public record Service(
        Selector pods,
        boolean isLoadBalancer,
        int nodePorts,
        Set<Integer> nodePortNumbers,
        Packed<StoredSpec> packedSpec)
        implements Catalog.Entry {
    @Override
    public StoredSpec spec() {
        return packedSpec.unpack();
    }
}
