package io.plimsoll.analysis.simulation;

import java.util.HashMap;
import java.util.Map;
import org.pcollections.HashTreePMap;
import org.pcollections.PMap;

/** A map that is quick to change and to copy. Its entries move to a persistent map only when a copy needs to share them. */
final class ForkableMap<K, V> {
    private final Map<K, V> own = new HashMap<>();
    private PMap<K, V> shared = HashTreePMap.empty();

    /** A copy that can be changed independently. */
    ForkableMap<K, V> fork() {
        if (!own.isEmpty()) {
            shared = shared.plusAll(own);
            own.clear();
        }
        ForkableMap<K, V> fork = new ForkableMap<>();
        fork.shared = shared;
        return fork;
    }

    V getOrDefault(K key, V absent) {
        V value = own.get(key);
        if (value != null) {
            return value;
        }
        return shared.isEmpty() ? absent : shared.getOrDefault(key, absent);
    }

    void put(K key, V value) {
        own.put(key, value);
    }

    void remove(K key) {
        own.remove(key);
        shared = shared.minus(key);
    }
}
