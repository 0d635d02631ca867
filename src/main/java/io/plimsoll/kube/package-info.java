/** The only package that talks to Kubernetes. */
@NullMarked
package io.plimsoll.kube;

import org.jspecify.annotations.NullMarked;
