package io.plimsoll.decode.digest;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.plimsoll.model.workload.Digest;
import io.plimsoll.model.workload.ValueDigest;
import io.plimsoll.model.workload.ValueDigest.Compared;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Splits a field into the values that {@code kubectl apply} merges separately, and digests each. Not thread-safe. */
final class ValueDigester {
    private static final Digest ROOT = new Digest(1);
    private static final Digest OBJECT = new Digest(2);
    private static final Digest LIST = new Digest(3);
    private static final Digest NUMBER = new Digest(4);
    private static final Digest TRUE = new Digest(5);
    private static final Digest FALSE = new Digest(6);

    private static final int MAX_FIELD_NAMES = 1000;
    private static final int MAX_FIELD_NAME_LENGTH = 64;
    private static final Map<String, Digest> FIELD_NAMES = new ConcurrentHashMap<>();

    private final Comparison comparison;
    private final MessageDigest sha256;
    /** A name is also its element's merge key, and the last-applied manifest repeats nearly every value. */
    private final Map<String, Digest> texts = new HashMap<>();

    ValueDigester(Comparison comparison) {
        this.comparison = comparison;
        try {
            sha256 = MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException requiredOfEveryJava) {
            throw new IllegalStateException(requiredOfEveryJava);
        }
    }

    /** The values in the field {@code name} of {@code owner}, which is itself a field called {@code parent}. */
    List<ValueDigest> valuesOf(String parent, JsonNode owner, String name) {
        List<ValueDigest> values = new ArrayList<>();
        if (owner.has(name)) {
            addField(ROOT, parent, owner, name, values);
        }
        return values;
    }

    /** Equal for fields that the API server stores alike. */
    static Digest asStored(List<ValueDigest> values) {
        Digest sum = Digest.UNSET;
        for (ValueDigest value : values) {
            sum = value.value().isSet() ? sum.plus(value.path().then(value.value())) : sum;
        }
        return sum;
    }

    /** Equal only if the same defaults and nulls are written out too, since those overwrite what others have set. */
    static Digest asWritten(List<ValueDigest> values) {
        return values.stream()
                .map(value -> value.path().then(value.value()).then(value.compared() == Compared.NEVER ? TRUE : FALSE))
                .reduce(Digest.UNSET, Digest::plus);
    }

    /** For an object that differs from an absent one even if it is empty. */
    static ValueDigest storedEvenIfEmpty(ValueDigest value) {
        return value.compared() == Compared.NEVER ? new ValueDigest(value.path(), OBJECT, Compared.ALWAYS) : value;
    }

    /** Each of the add methods returns whether the API server would store more than defaults. */
    private boolean addField(Digest above, String parent, JsonNode owner, String name, List<ValueDigest> values) {
        Digest path = above.then(fieldName(name));
        JsonNode value = owner.path(name);
        if (value.isObject()) {
            boolean hasContent = FieldTypes.isMap(parent, name)
                    ? addEntries(path, name, value, values)
                    : addFields(path, name, value, values);
            return addContainer(path, hasContent || !FieldTypes.isSameEmptyOrAbsent(parent, name), values);
        }
        if (value.isArray()) {
            String key = comparison == Comparison.CUSTOM_RESOURCE ? null : FieldTypes.mergeKey(name);
            return key == null
                    ? add(path, wholeList(name, value), values)
                    : addElements(path, name, key, value, values);
        }
        return add(path, scalarField(parent, name, value, owner), values);
    }

    private boolean addFields(Digest path, String name, JsonNode object, List<ValueDigest> values) {
        boolean hasContent = false;
        for (Map.Entry<String, JsonNode> field : object.properties()) {
            hasContent |= addField(path, name, object, field.getKey(), values);
        }
        return hasContent;
    }

    private boolean addEntries(Digest path, String name, JsonNode map, List<ValueDigest> values) {
        boolean hasContent = false;
        for (Map.Entry<String, JsonNode> entry : map.properties()) {
            JsonNode value = entry.getValue();
            Digest digest = FieldTypes.isResourceList(name) && !value.isNull()
                    ? text(Quantities.canonical(value, true, comparison))
                    : scalar(value);
            hasContent |= add(path.then(fieldName(entry.getKey())), digest, values);
        }
        return hasContent;
    }

    private boolean addElements(Digest path, String name, String key, JsonNode list, List<ValueDigest> values) {
        Map<Long, Integer> occurrences = new HashMap<>();
        Digest members = Digest.UNSET;
        Digest order = LIST;
        for (JsonNode element : list) {
            Digest id = scalar(element.path(key));
            // Keys may repeat, as for one port number with two protocols.
            Digest place = path.then(id).then(new Digest(occurrences.merge(id.bits(), 1, Integer::sum)));
            addFields(place, name, element, values);
            if (name.equals("volumes") && hasNoSource(element)) {
                addContainer(place.then(text("emptyDir")), true, values);
            }
            addContainer(place, true, values);
            members = members.plus(place);
            order = order.then(place);
        }
        if (list.size() > 1) {
            // The path depends on the members, so that only the orders of the same elements are compared.
            values.add(new ValueDigest(path.then(members), order, Compared.IF_STORED));
        }
        return addContainer(path, !list.isEmpty(), values);
    }

    private boolean hasNoSource(JsonNode volume) {
        return comparison != Comparison.CUSTOM_RESOURCE
                && volume.properties().stream()
                        .noneMatch(field -> field.getValue().isObject());
    }

    private Digest wholeList(String name, JsonNode list) {
        Digest digest = LIST;
        for (JsonNode element : list) {
            List<ValueDigest> values = new ArrayList<>();
            addFields(ROOT, name, element, values);
            digest = digest.then(element.isObject() ? asStored(values) : scalar(element));
        }
        return list.isEmpty() ? Digest.UNSET : digest;
    }

    private Digest scalarField(String parent, String name, JsonNode value, JsonNode owner) {
        if (value.isNull()) {
            return Digest.UNSET;
        }
        if (FieldTypes.isQuantity(name)) {
            String amount = Quantities.canonical(value, false, comparison);
            return name.equals("divisor") && amount.equals(Quantities.ZERO) ? Digest.UNSET : text(amount);
        }
        boolean isUnset = Defaults.isZero(parent, name, value)
                || (comparison != Comparison.CUSTOM_RESOURCE && Defaults.isDefault(parent, name, value, owner));
        return isUnset ? Digest.UNSET : scalar(value);
    }

    private Digest scalar(JsonNode value) {
        return switch (value.getNodeType()) {
            case STRING -> text(value.textValue());
            case NUMBER -> NUMBER.then(new Digest(Double.doubleToLongBits(value.doubleValue())));
            case BOOLEAN -> value.booleanValue() ? TRUE : FALSE;
            case NULL, MISSING -> Digest.UNSET;
            default -> text(value.toString());
        };
    }

    /** Every object has the same few hundred field names and label keys, and digesting them again would be most of the work. */
    private Digest fieldName(String name) {
        Digest digest = FIELD_NAMES.get(name);
        if (digest == null) {
            digest = text(name);
            if (FIELD_NAMES.size() < MAX_FIELD_NAMES && name.length() <= MAX_FIELD_NAME_LENGTH) {
                FIELD_NAMES.put(name, digest);
            }
        }
        return digest;
    }

    private Digest text(String text) {
        Digest digest = texts.get(text);
        if (digest == null) {
            digest = new Digest(
                    ByteBuffer.wrap(sha256.digest(text.getBytes(UTF_8))).getLong());
            texts.put(text, digest);
        }
        return digest;
    }

    private static boolean add(Digest path, Digest value, List<ValueDigest> values) {
        values.add(new ValueDigest(path, value, Compared.ALWAYS));
        return value.isSet();
    }

    /** An empty object or list is merged into the stored one, and so leaves that as it is. */
    private static boolean addContainer(Digest path, boolean isStored, List<ValueDigest> values) {
        values.add(
                isStored
                        ? new ValueDigest(path, OBJECT, Compared.ALWAYS)
                        : new ValueDigest(path, Digest.UNSET, Compared.NEVER));
        return isStored;
    }
}
