package io.plimsoll.readiness;

import java.time.Duration;

/**
 * The adjustable parts of the verdict.
 *
 * @param heartbeatGrace how long a kubelet may be silent
 * @param minHeadroomPercent the unrequested share of allocatable below which a node gets a warning
 */
public record ReadinessPolicy(Duration heartbeatGrace, int minHeadroomPercent) {}
