/** The only mutable data: the current cluster, its freshness and its changes. */
@NullMarked
package io.plimsoll.state;

import org.jspecify.annotations.NullMarked;
