package io.plimsoll.model;

import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Names an object within its kind. The namespace of a cluster-scoped object is empty. */
public record ObjectKey(String namespace, String name) implements Comparable<ObjectKey> {

    private static final Pattern ORDINAL = Pattern.compile("-(\\d{1,9})$");

    public static ObjectKey clusterScoped(String name) {
        return new ObjectKey("", name);
    }

    @Override
    public int compareTo(ObjectKey other) {
        int byNamespace = namespace.equals(other.namespace) ? 0 : namespace.compareTo(other.namespace);
        return byNamespace != 0 ? byNamespace : name.compareTo(other.name);
    }

    @Override
    public String toString() {
        return namespace.isEmpty() ? name : namespace + "/" + name;
    }

    /** The number at the end of the name of a StatefulSet's pod. */
    public OptionalInt ordinal() {
        Matcher ordinal = ORDINAL.matcher(name);
        return ordinal.find() ? OptionalInt.of(Integer.parseInt(ordinal.group(1))) : OptionalInt.empty();
    }
}
