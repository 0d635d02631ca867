package io.plimsoll.model;

import java.util.Map;

/** The most volumes that each driver can attach to one node. */
public record CsiNode(Map<String, Integer> limits) implements Catalog.Entry {}
