package io.plimsoll.engine.cel;

import io.plimsoll.model.device.Device;
import java.util.Map;

/** A CEL expression over the variable {@code device}. */
public final class DeviceSelector {
    private static final String VARIABLE = "device";
    private static final int MAX_LENGTH = 10 * 1024;

    private final Expression expression;
    private final boolean readsAttributes;
    private final boolean readsCapacity;

    private DeviceSelector(String text) {
        expression = Parser.parse(text, VARIABLE);
        // In Kubernetes the device is no map, so an expression can reach a field only by naming it.
        readsAttributes = text.contains("attributes") || text.contains("dyn");
        readsCapacity = text.contains("capacity") || text.contains("dyn");
    }

    /** Throws {@link NotEvaluatedException} for text that is malformed or outside the subset. */
    public static DeviceSelector parse(String text) {
        if (text.length() > MAX_LENGTH) {
            throw new NotEvaluatedException("it is longer than " + MAX_LENGTH + " characters");
        }
        return new DeviceSelector(text);
    }

    /** True if the two devices are equal in all that the expression reads, as neighbours in a slice mostly are. */
    public boolean cannotTellApart(Device one, Device other) {
        return one.id().driver().equals(other.id().driver())
                && one.isExclusive() == other.isExclusive()
                && (!readsCapacity || one.capacity().equals(other.capacity()))
                && (!readsAttributes || one.attributes().equals(other.attributes()));
    }

    /** Throws {@link EvaluationException} where the scheduler would fail, and {@link NotEvaluatedException} if the result is unknown. */
    public boolean matches(Device device, CostBudget budget) {
        Map<String, Object> fields = Map.of(
                "driver",
                device.id().driver(),
                "attributes",
                new Domains(device.attributes()),
                "capacity",
                new Domains(device.capacity()),
                "allowMultipleAllocations",
                !device.isExclusive());
        budget.beginEvaluation();
        if (expression.valueIn(new Scope(VARIABLE, () -> fields, null, budget)) instanceof Boolean result) {
            return result;
        }
        throw new EvaluationException("the result is not a bool");
    }
}
