package io.plimsoll.model;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A PodDisruptionBudget, as its controller last worked it out.
 *
 * @param disruptedPods those whose eviction is already counted
 */
public record DisruptionBudget(
        ObjectKey key, @Nullable Selector pods, int disruptionsAllowed, Set<String> disruptedPods)
        implements Catalog.Entry {}
