package io.plimsoll.model;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A live Deployment, ReplicaSet or StatefulSet.
 *
 * @param ignored the finding codes that its annotation silences
 */
public record Controller(int replicas, Selector pods, Pod.@Nullable Owner owner, Set<String> ignored)
        implements Catalog.Entry {}
