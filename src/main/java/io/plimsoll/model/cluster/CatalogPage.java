package io.plimsoll.model.cluster;

import io.plimsoll.model.ObjectKey;
import io.plimsoll.model.SortedKeys;
import io.plimsoll.model.collection.ArrayCopies;
import io.plimsoll.model.collection.Keyed;
import io.plimsoll.model.packed.Packed;
import io.plimsoll.model.packed.Packer;
import io.plimsoll.model.workload.Job;
import io.plimsoll.model.workload.ReplicatedWorkload;
import java.util.Arrays;

/**
 * Some adjacent entries of one kind, in a few arrays.
 *
 * <p>Workloads are packed, since there are many and they are looked up by name. The kinds that rules search through, such
 * as Services and PersistentVolumes, are not.
 */
final class CatalogPage implements Keyed<ObjectKey> {
    static final int MAX_SIZE = 32;

    /** An empty page with the lowest possible key. It takes an entry that sorts before all existing pages. */
    static final CatalogPage FIRST = new CatalogPage(new ObjectKey("", ""), SortedKeys.NONE, new Object[0]);

    private static final Packer<ReplicatedWorkload> WORKLOADS = new Packer<>(ReplicatedWorkload.class);
    private static final Packer<Job> JOBS = new Packer<>(Job.class);

    private final ObjectKey lowerBound;
    private final SortedKeys keys;
    private final Object[] entries;

    private CatalogPage(ObjectKey lowerBound, SortedKeys keys, Object[] entries) {
        this.lowerBound = lowerBound;
        this.keys = keys;
        this.entries = entries;
    }

    /** The page holds the entries from this key until the next page's. */
    @Override
    public ObjectKey key() {
        return lowerBound;
    }

    SortedKeys keys() {
        return keys;
    }

    int size() {
        return entries.length;
    }

    Catalog.Entry entry(int index) {
        return (Catalog.Entry) (entries[index] instanceof Packed<?> packed ? packed.unpack() : entries[index]);
    }

    /** This same page, if it has an equal entry already. */
    CatalogPage with(ObjectKey key, Catalog.Entry entry) {
        Object stored = stored(entry);
        int found = keys.search(key);
        if (found >= 0) {
            return stored.equals(entries[found])
                    ? this
                    : new CatalogPage(
                            lowerBound, keys, ArrayCopies.replaced(entries, found, sharedWithNeighbour(stored, found)));
        }
        int index = -found - 1;
        return new CatalogPage(
                lowerBound,
                keys.inserted(index, key),
                ArrayCopies.inserted(entries, index, sharedWithNeighbour(stored, index)));
    }

    private static Object stored(Catalog.Entry entry) {
        if (entry instanceof ReplicatedWorkload workload) {
            return WORKLOADS.pack(workload);
        }
        return entry instanceof Job job ? JOBS.pack(job) : entry;
    }

    /** The old ReplicaSets of a Deployment are equal, and at most its current one is between them. */
    private Object sharedWithNeighbour(Object stored, int index) {
        for (int near = Math.max(0, index - 2); near < Math.min(entries.length, index + 2); near++) {
            if (stored.equals(entries[near])) {
                return entries[near];
            }
        }
        return stored;
    }

    CatalogPage without(int index) {
        return new CatalogPage(lowerBound, keys.removed(index), ArrayCopies.removed(entries, index));
    }

    CatalogPage before(int index) {
        return new CatalogPage(lowerBound, keys.range(0, index), Arrays.copyOf(entries, index));
    }

    CatalogPage from(int index) {
        return new CatalogPage(keys.get(index), keys.range(index, size()), Arrays.copyOfRange(entries, index, size()));
    }
}
