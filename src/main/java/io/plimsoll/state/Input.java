package io.plimsoll.state;

import io.plimsoll.model.Kind;

/** What the answers are made from, under the names that {@code /cluster} and the metrics use. */
public enum Input {
    nodes("There are no answers about nodes."),
    pods("Requests, free room, swap limits and DaemonSet signals lack their pods."),
    leases("Heartbeats are not judged."),
    namespaces("Namespace labels are unknown."),
    kubeletConfig("Reservations and swap behaviour are known only where they are declared.");

    private final String effectIfUnavailable;

    Input(String effectIfUnavailable) {
        this.effectIfUnavailable = effectIfUnavailable;
    }

    public static Input of(Kind kind) {
        return switch (kind) {
            case Node -> nodes;
            case Pod -> pods;
            case Lease -> leases;
            case Namespace -> namespaces;
        };
    }

    /** Without a required input we give no answers, rather than wrong ones. */
    public boolean isRequired() {
        return this == nodes || this == pods;
    }

    public String effectIfUnavailable() {
        return effectIfUnavailable;
    }
}
