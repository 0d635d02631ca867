/** The small immutable picture of a cluster that every rule reads. */
@NullMarked
package io.plimsoll.model;

import org.jspecify.annotations.NullMarked;
