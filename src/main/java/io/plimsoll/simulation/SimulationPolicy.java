package io.plimsoll.simulation;

import io.plimsoll.eviction.EvictionPolicy;
import java.time.Duration;

/**
 * The settings that a simulation reads.
 *
 * @param ownTaintKey a new node loses it once it is ready
 */
public record SimulationPolicy(EvictionPolicy eviction, Duration heartbeatGrace, String ownTaintKey) {}
