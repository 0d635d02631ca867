/** How the scheduler allocates the devices of Dynamic Resource Allocation (DRA). */
@NullMarked
package io.plimsoll.engine.devices;

import org.jspecify.annotations.NullMarked;
