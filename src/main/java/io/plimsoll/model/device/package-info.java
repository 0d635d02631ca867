/** The objects of Dynamic Resource Allocation (DRA): devices, their classes, and the claims on them. */
@NullMarked
package io.plimsoll.model.device;

import org.jspecify.annotations.NullMarked;
