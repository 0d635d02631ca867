/** The REST resources, and the shapes of their answers. */
@NullMarked
package io.plimsoll.api;

import org.jspecify.annotations.NullMarked;
