/** The typed settings under {@code plimsoll.} */
@NullMarked
package io.plimsoll.settings;

import org.jspecify.annotations.NullMarked;
