package io.plimsoll.model;

/** A HorizontalPodAutoscaler. */
public record Autoscaler(Pod.Owner target, int minReplicas) implements Catalog.Entry {}
