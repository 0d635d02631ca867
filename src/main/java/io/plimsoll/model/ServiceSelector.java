package io.plimsoll.model;

/** All that the scheduler reads of a Service: it spreads the pods behind one. */
public record ServiceSelector(Selector pods) implements Catalog.Entry {}
