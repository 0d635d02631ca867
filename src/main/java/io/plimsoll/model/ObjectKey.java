package io.plimsoll.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jdk.internal.ValueBased;
import org.jspecify.annotations.Nullable;

/** Names an object within its kind. The namespace of a cluster-scoped object is empty. */
@ValueBased
public final class ObjectKey implements Comparable<ObjectKey> {
    private static final Pattern ORDINAL = Pattern.compile("-(\\d{1,9})$");

    private final String namespace;

    /** Every pod has a name of its own, and a string would take nearly twice the memory. */
    private final byte[] name;

    private final int hash;

    public ObjectKey(String namespace, String name) {
        this(namespace, name.getBytes(UTF_8));
    }

    ObjectKey(String namespace, byte[] name) {
        this.namespace = namespace;
        this.name = name;
        int ofName = 0;
        for (byte next : name) {
            ofName = 31 * ofName + next;
        }
        hash = 31 * namespace.hashCode() + ofName;
    }

    public static ObjectKey clusterScoped(String name) {
        return new ObjectKey("", name);
    }

    public String namespace() {
        return namespace;
    }

    public String name() {
        return new String(name, UTF_8);
    }

    /** The caller must not change them. */
    byte[] nameBytes() {
        return name;
    }

    @Override
    public int compareTo(ObjectKey other) {
        return compareTo(other.namespace, other.name, 0, other.name.length);
    }

    /** Compares with a key whose name is a part of an array. */
    int compareTo(String otherNamespace, byte[] otherName, int start, int end) {
        return namespace.equals(otherNamespace)
                ? Arrays.compareUnsigned(name, 0, name.length, otherName, start, end)
                : namespace.compareTo(otherNamespace);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ObjectKey that && hash == that.hash && compareTo(that) == 0;
    }

    @Override
    public int hashCode() {
        return hash;
    }

    @Override
    public String toString() {
        return namespace.isEmpty() ? name() : namespace + "/" + name();
    }

    /** The number at the end of the name of a StatefulSet's pod. */
    public OptionalInt ordinal() {
        Matcher ordinal = ORDINAL.matcher(name());
        return ordinal.find() ? OptionalInt.of(Integer.parseInt(ordinal.group(1))) : OptionalInt.empty();
    }
}
