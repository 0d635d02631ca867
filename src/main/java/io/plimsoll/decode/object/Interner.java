package io.plimsoll.decode.object;

import io.plimsoll.model.quantity.RecentValues;
import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.WeakHashMap;

/** Lets equal immutable values share one instance. It keeps none of them alive. */
public final class Interner {
    private static final int RECENT_SLOTS = 8191;

    private static final Map<Object, WeakReference<Object>> INSTANCES = new WeakHashMap<>();

    /** Weak, so that the values of a large request do not stay in memory. */
    private static volatile WeakReference<RecentValues<Object>> recent = new WeakReference<>(null);

    private Interner() {}

    /** For values that recur all over a cluster, such as a node's name. Each distinct one costs about 120 bytes more. */
    @SuppressWarnings("unchecked") // An equal value has the same type.
    public static synchronized <T> T shared(T value) {
        WeakReference<Object> known = INSTANCES.get(value);
        Object instance = known == null ? null : known.get();
        if (instance != null) {
            return (T) instance;
        }
        INSTANCES.put(value, new WeakReference<>(value));
        return value;
    }

    /**
     * For values that belong to one workload, such as its image. It finds only those that were read a moment ago, which
     * is enough because replicas arrive together, and costs nothing for a value that never recurs.
     */
    @SuppressWarnings("unchecked") // An equal value has the same type.
    static <T> T sharedIfRecent(T value) {
        RecentValues<Object> values = recent.get();
        if (values == null) {
            values = new RecentValues<>(RECENT_SLOTS);
            recent = new WeakReference<>(values);
        }
        return (T) values.shared(value);
    }
}
