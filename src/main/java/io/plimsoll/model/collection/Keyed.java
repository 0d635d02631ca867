package io.plimsoll.model.collection;

/** A value that has its own key, so that a map of such values needs no entry objects. */
public interface Keyed<K extends Comparable<K>> {
    K key();
}
