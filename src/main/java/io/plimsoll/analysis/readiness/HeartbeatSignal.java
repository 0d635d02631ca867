package io.plimsoll.analysis.readiness;

import io.plimsoll.analysis.readiness.Signal.SignalStatus;
import io.plimsoll.model.Elapsed;
import io.plimsoll.model.node.Heartbeat;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A missed heartbeat fails a node only once the loss is confirmed, because Plimsoll's own watch may be at fault. */
final class HeartbeatSignal {
    private static final String NAME = "Heartbeat";

    private HeartbeatSignal() {}

    static Signal of(@Nullable Heartbeat heartbeat, Duration grace, Instant now) {
        if (heartbeat == null) {
            return unknown("NoLease", "No Lease is known for this node, so its heartbeat is not checked.", null);
        }
        Duration sinceLastHeartbeat = Duration.between(heartbeat.seenAt(), now);
        Instant deadline = heartbeat.seenAt().plus(grace);
        if (heartbeat.state() == Heartbeat.State.LOST) {
            return new Signal(
                    NAME, SignalStatus.Fail, "HeartbeatLost", overdue(sinceLastHeartbeat, grace) + ".", deadline);
        }
        if (now.isAfter(deadline)) {
            return unknown(
                    "HeartbeatOverdue",
                    overdue(sinceLastHeartbeat, grace) + ", but Plimsoll has not confirmed that the heartbeat is lost.",
                    deadline);
        }
        if (heartbeat.state() == Heartbeat.State.FOUND && !looksRecent(heartbeat, grace)) {
            return unknown(
                    "AwaitingHeartbeat",
                    "The Lease looks old, but the kubelet's clock may be wrong. The kubelet has until " + deadline
                            + " to renew it.",
                    heartbeat.seenAt());
        }
        return Signal.pass(NAME, "HeartbeatCurrent", "The kubelet renews its Lease on time.");
    }

    private static boolean looksRecent(Heartbeat heartbeat, Duration grace) {
        Instant renewed = heartbeat.lease().renewTime();
        return renewed != null && !renewed.isBefore(heartbeat.seenAt().minus(grace));
    }

    private static String overdue(Duration sinceLastHeartbeat, Duration grace) {
        return "The kubelet has sent no heartbeat for " + Elapsed.inWords(sinceLastHeartbeat)
                + ", longer than the grace period of " + grace.toSeconds() + " s";
    }

    private static Signal unknown(String reason, String message, @Nullable Instant since) {
        return new Signal(NAME, SignalStatus.Unknown, reason, message, since);
    }
}
