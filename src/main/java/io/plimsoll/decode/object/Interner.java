package io.plimsoll.decode.object;

import io.plimsoll.model.quantity.RecentValues;
import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** Lets equal immutable values share one instance. It keeps none of them alive. */
public final class Interner {
    private static final int RECENT_SLOTS = 8191;

    private static final Map<Object, WeakReference<Object>> INSTANCES = new WeakHashMap<>();

    /** The latest instances, by hash. The informers find most of theirs here, without the lock. */
    private static final AtomicReferenceArray<@Nullable WeakReference<Object>> LATEST =
            new AtomicReferenceArray<>(RECENT_SLOTS);

    /** Weak, so that the values of a large request do not stay in memory. */
    private static volatile WeakReference<RecentValues<Object>> recent = new WeakReference<>(null);

    private Interner() {}

    /** For values that recur all over a cluster, such as a node's name. Each distinct one costs about 120 bytes more. */
    @SuppressWarnings("unchecked") // An equal value has the same type.
    public static <T> T shared(T value) {
        int slot = Math.floorMod(value.hashCode(), LATEST.length());
        WeakReference<Object> latest = LATEST.get(slot);
        Object instance = latest == null ? null : latest.get();
        return (T) (instance != null && instance.equals(value) ? instance : lookUp(value, slot));
    }

    private static synchronized Object lookUp(Object value, int slot) {
        WeakReference<Object> known = INSTANCES.get(value);
        Object instance = known == null ? null : known.get();
        if (instance == null) {
            instance = value;
            known = new WeakReference<>(value);
            INSTANCES.put(value, known);
        }
        LATEST.lazySet(slot, known);
        return instance;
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
