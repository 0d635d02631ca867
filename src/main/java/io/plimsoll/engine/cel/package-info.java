/** An interpreter for the part of the Common Expression Language (CEL) that device selectors use. */
@NullMarked
package io.plimsoll.engine.cel;

import org.jspecify.annotations.NullMarked;
