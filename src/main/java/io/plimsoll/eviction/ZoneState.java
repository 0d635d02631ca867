package io.plimsoll.eviction;

public enum ZoneState {
    Normal,
    PartialDisruption,
    FullDisruption
}
