package io.plimsoll.engine.scheduler.filter;

import io.plimsoll.model.pod.Pod;

/**
 * A filter that reads only the Node object, and no other pod. It must be a record that holds all that it reads of its
 * pod, because workloads with equal filters share their verdicts.
 */
public interface NodeFilter extends Filter {
    @Override
    default boolean isAffectedAcrossNodesBy(Pod other) {
        return false;
    }

    @Override
    default Object filterCriteria() {
        return this;
    }
}
