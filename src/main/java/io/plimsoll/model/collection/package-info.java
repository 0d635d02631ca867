/** Immutable collections that need much less memory than a library's, for what the cache has most of. */
@NullMarked
package io.plimsoll.model.collection;

import org.jspecify.annotations.NullMarked;
