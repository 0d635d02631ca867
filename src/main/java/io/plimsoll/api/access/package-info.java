/** Who may call which route. */
@NullMarked
package io.plimsoll.api.access;

import org.jspecify.annotations.NullMarked;
