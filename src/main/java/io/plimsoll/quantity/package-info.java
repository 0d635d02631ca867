/** Exact quantities and resource vectors. */
@NullMarked
package io.plimsoll.quantity;

import org.jspecify.annotations.NullMarked;
