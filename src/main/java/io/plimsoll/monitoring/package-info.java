/** Health checks and Prometheus metrics. */
@NullMarked
package io.plimsoll.monitoring;

import org.jspecify.annotations.NullMarked;
