/** Whole workloads on the scheduler's model: their replicas, their updates, and the queue. */
@NullMarked
package io.plimsoll.placement;

import org.jspecify.annotations.NullMarked;
