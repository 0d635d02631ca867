package io.plimsoll.model;

import org.jspecify.annotations.Nullable;

/** A live Deployment, ReplicaSet or StatefulSet. */
public record Controller(int replicas, Selector pods, Pod.@Nullable Owner owner) implements Catalog.Entry {}
