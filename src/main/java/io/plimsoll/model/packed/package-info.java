/** Keeps records as bytes, for the parts of the cache that there are many of and that few questions read. */
@NullMarked
package io.plimsoll.model.packed;

import org.jspecify.annotations.NullMarked;
