/** One verdict a node, with its evidence. */
@NullMarked
package io.plimsoll.readiness;

import org.jspecify.annotations.NullMarked;
