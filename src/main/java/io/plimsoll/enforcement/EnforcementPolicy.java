package io.plimsoll.enforcement;

import io.plimsoll.model.Node;
import io.plimsoll.model.Taint;
import java.time.Duration;

/**
 * What we may write, and within which limits.
 *
 * @param recoveryDelay how long a node has to stay well before it is released
 * @param ruleTaints we stand in for the controller of NodeReadinessRule objects
 */
public record EnforcementPolicy(
        Mode mode, Taint taint, int maxZonePercent, Duration recoveryDelay, boolean ruleTaints) {

    public boolean keepsRuleTaints() {
        return ruleTaints && mode.plansTaints();
    }

    /** Whether the node carries a taint that is ours to remove. */
    public boolean hasTainted(Node node) {
        return node.carries(taint)
                || node.taints().stream()
                        .anyMatch(held -> node.marks().ruleTaints().contains(held.id()));
    }
}
