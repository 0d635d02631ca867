package io.plimsoll.model;

public record PriorityClass(Constraints.Priority priority, boolean isDefault) implements Catalog.Entry {}
