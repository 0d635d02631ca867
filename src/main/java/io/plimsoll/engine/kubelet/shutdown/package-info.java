/** The kubelet's graceful node shutdown. */
@NullMarked
package io.plimsoll.engine.kubelet.shutdown;

import org.jspecify.annotations.NullMarked;
