package io.plimsoll.engine.devices;

import io.plimsoll.engine.cel.CostBudget;
import io.plimsoll.engine.cel.DeviceSelector;
import io.plimsoll.engine.cel.EvaluationException;
import io.plimsoll.engine.cel.NotEvaluatedException;
import io.plimsoll.model.device.Device;
import io.plimsoll.model.device.DeviceClaim;
import io.plimsoll.model.device.DeviceClass;
import io.plimsoll.model.device.ResourceClaim;
import io.plimsoll.model.device.UnevaluatedField;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Runs selectors on devices for one request, and remembers the results. */
final class DeviceMatcher {
    private static final int MAX_REMEMBERED = 200_000;
    private static final int MAX_QUOTED = 100;

    /** {@code notEvaluated} is set once the expression turns out to be outside the subset, or too costly. */
    private static final class Compiled {
        private final IdentityHashMap<Device, Boolean> results = new IdentityHashMap<>();
        private @Nullable DeviceSelector selector;
        private @Nullable String notEvaluated;
        private @Nullable Device last;
        private boolean resultOfLast;
    }

    private final Map<String, Compiled> byExpression = new HashMap<>();
    private final CostBudget budget = new CostBudget();
    private final UncheckedClaims unchecked;
    private int remembered;

    DeviceMatcher(UncheckedClaims unchecked) {
        this.unchecked = unchecked;
    }

    /**
     * A selector that Plimsoll cannot evaluate is assumed to match.
     *
     * @throws AllocationException if a selector fails on the device
     */
    boolean matches(ResourceClaim claim, DeviceClaim.Alternative request, DeviceClass deviceClass, Device device) {
        boolean matches = passesAll(deviceClass.selectors(), device, claim, deviceClass)
                && passesAll(request.selectors(), device, claim, null);
        if (matches) {
            device.unevaluated()
                    .forEach(field -> unchecked.add(
                            claim,
                            "devices of " + device.id().driver() + " have " + field + ", which is not evaluated"));
        }
        return matches;
    }

    /** {@code owner} is null for the claim's own selectors. */
    private boolean passesAll(
            List<String> expressions, Device device, ResourceClaim claim, @Nullable DeviceClass owner) {
        for (int index = 0; index < expressions.size(); index++) {
            try {
                if (!passes(expressions.get(index), device, claim)) {
                    return false;
                }
            } catch (EvaluationException error) {
                if (device.unevaluated().contains(UnevaluatedField.listAttributes)) {
                    continue;
                }
                throw new AllocationException(
                        "%s: selector #%d: CEL runtime error: %s"
                                .formatted(
                                        owner == null ? "claim " + claim.key() : "class " + owner.name(),
                                        index,
                                        error.getMessage()),
                        "the selector %s fails on the device %s".formatted(quoted(expressions.get(index)), device.id()),
                        "correct that selector, for example by testing with has() that a device has an attribute");
            }
        }
        return true;
    }

    private boolean passes(String expression, Device device, ResourceClaim claim) {
        Compiled compiled = byExpression.computeIfAbsent(expression, first -> new Compiled());
        if (compiled.notEvaluated == null) {
            try {
                Boolean known = compiled.results.get(device);
                return known == null ? evaluate(compiled, expression, device) : known;
            } catch (NotEvaluatedException outside) {
                compiled.notEvaluated = "the selector %s is assumed to match every device, because %s"
                        .formatted(quoted(expression), outside.getMessage());
            }
        }
        unchecked.add(claim, compiled.notEvaluated);
        return true;
    }

    private boolean evaluate(Compiled compiled, String expression, Device device) {
        if (compiled.selector == null) {
            compiled.selector = DeviceSelector.parse(expression);
        }
        if (compiled.last != null && compiled.selector.cannotTellApart(compiled.last, device)) {
            return compiled.resultOfLast;
        }
        boolean result = compiled.selector.matches(device, budget);
        compiled.last = device;
        compiled.resultOfLast = result;
        if (remembered < MAX_REMEMBERED) {
            remembered++;
            compiled.results.put(device, result);
        }
        return result;
    }

    private static String quoted(String expression) {
        String shown = expression.length() > MAX_QUOTED ? expression.substring(0, MAX_QUOTED) + "..." : expression;
        return '"' + shown.strip().replaceAll("\\s+", " ") + '"';
    }
}
