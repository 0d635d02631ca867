/** How the kubelet gets from capacity to allocatable. */
@NullMarked
package io.plimsoll.allocatable;

import org.jspecify.annotations.NullMarked;
