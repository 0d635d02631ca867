/** The swap limit that the kubelet gives each container. */
@NullMarked
package io.plimsoll.swap;

import org.jspecify.annotations.NullMarked;
