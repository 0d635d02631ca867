/** How the node lifecycle controller sees each zone. */
@NullMarked
package io.plimsoll.eviction;

import org.jspecify.annotations.NullMarked;
