/** How much of the heap the cache takes, and what is left for requests. */
@NullMarked
package io.plimsoll.service.memory;

import org.jspecify.annotations.NullMarked;
