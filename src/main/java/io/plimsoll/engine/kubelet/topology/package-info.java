/** The kubelet's Topology Manager, CPU Manager and Memory Manager: whether they admit a pod. */
@NullMarked
package io.plimsoll.engine.kubelet.topology;

import org.jspecify.annotations.NullMarked;
