package io.plimsoll.model;

import java.util.Comparator;
import java.util.SortedMap;
import java.util.stream.Stream;

/** Names an object within its kind. The namespace of a cluster-scoped object is empty. */
public record ObjectKey(String namespace, String name) implements Comparable<ObjectKey> {
    private static final Comparator<ObjectKey> ORDER =
            Comparator.comparing(ObjectKey::namespace).thenComparing(ObjectKey::name);

    public static ObjectKey clusterScoped(String name) {
        return new ObjectKey("", name);
    }

    /** The values that a sorted map holds for one namespace. */
    public static <T> Stream<T> within(String namespace, SortedMap<ObjectKey, T> objects) {
        return objects
                .subMap(new ObjectKey(namespace, ""), new ObjectKey(namespace + Character.MIN_VALUE, ""))
                .values()
                .stream();
    }

    @Override
    public int compareTo(ObjectKey other) {
        return ORDER.compare(this, other);
    }

    @Override
    public String toString() {
        return namespace.isEmpty() ? name : namespace + "/" + name;
    }
}
