package io.plimsoll.engine.kubelet.topology;

/** Why a kubelet's verdict is not known. */
enum Doubt {
    NO_TOPOLOGY(
            "the kubelet of a chosen node requires it, and the node has no NodeResourceTopology that Plimsoll can read"),
    UNLISTED("the NodeResourceTopology of a chosen node does not list the CPUs or the memory that its kubelet pins"),
    TOO_MANY_ZONES("a chosen node has more than " + Machine.MAX_ZONES + " NUMA nodes"),
    BEHIND(
            "the NodeResourceTopology of a chosen node does not count all of its pods yet, and the verdict depends on them"),
    POD_ZONES("the verdict depends on which NUMA nodes the running pods use, and that is not published"),
    CORES("the verdict depends on how the CPUs of a chosen node form cores. The label " + CoreLayout.SMT_LABEL
            + " tells whether a core has several"),
    SOCKETS("a chosen node has align-by-socket, which is not evaluated"),
    MEMORY_GROUPS("the Memory Manager of a chosen node may find no NUMA nodes for the pod"),
    OTHER_SCHEDULER(
            "the kubelet of a chosen node would refuse the pod, but the pod's scheduler may know that and choose another");

    private final String text;

    Doubt(String text) {
        this.text = text;
    }

    /** An entry of {@code unchecked}. */
    String entry() {
        return "NUMA alignment: " + text;
    }
}
