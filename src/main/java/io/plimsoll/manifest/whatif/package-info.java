/** Reads the changes that a simulation is asked for. */
@NullMarked
package io.plimsoll.manifest.whatif;

import org.jspecify.annotations.NullMarked;
