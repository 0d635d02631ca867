/** A kubelet's config file and flags into the settings it would run with. */
@NullMarked
package io.plimsoll.manifest.kubelet;

import org.jspecify.annotations.NullMarked;
