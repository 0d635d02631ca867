package io.plimsoll.model.cluster;

import static io.plimsoll.model.collection.Iterators.streamOf;

import io.plimsoll.model.ObjectKey;
import io.plimsoll.model.collection.BTree;
import io.plimsoll.model.collection.SetView;
import java.util.AbstractMap;
import java.util.Collection;
import java.util.Iterator;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An immutable map of the objects of one kind, in key order. */
public final class CatalogEntries extends AbstractMap<ObjectKey, Catalog.Entry> {
    static final CatalogEntries NONE = new CatalogEntries(BTree.empty(), 0);

    private final BTree<ObjectKey, CatalogPage> pages;
    private final int size;

    private CatalogEntries(BTree<ObjectKey, CatalogPage> pages, int size) {
        this.pages = pages;
        this.size = size;
    }

    /** This same map, if it has an equal entry already. */
    CatalogEntries plus(ObjectKey key, Catalog.Entry entry) {
        CatalogPage page = pageFor(key);
        CatalogPage changed = page.with(key, entry);
        if (changed.equals(page)) {
            return this;
        }
        int nextSize = size + changed.size() - page.size();
        if (changed.size() <= CatalogPage.MAX_SIZE) {
            return new CatalogEntries(pages.plus(changed), nextSize);
        }
        // A list arrives in key order. Splitting at the newest key leaves full pages behind.
        int split = Math.max(CatalogPage.MAX_SIZE / 2, changed.keys().search(key));
        return new CatalogEntries(pages.plus(changed.before(split)).plus(changed.from(split)), nextSize);
    }

    CatalogEntries minus(ObjectKey key) {
        CatalogPage page = pageFor(key);
        int index = page.keys().search(key);
        if (index < 0) {
            return this;
        }
        return new CatalogEntries(
                page.size() == 1 ? pages.minus(page.key()) : pages.plus(page.without(index)), size - 1);
    }

    private CatalogPage pageFor(ObjectKey key) {
        return Objects.requireNonNullElse(pages.floor(key), CatalogPage.FIRST);
    }

    public Stream<Map.Entry<ObjectKey, Catalog.Entry>> in(String namespace) {
        return streamOf(new Cursor<>(new ObjectKey(namespace, ""), namespace, CatalogEntries::keyAndEntry));
    }

    Stream<Catalog.Entry> valuesIn(String namespace) {
        return streamOf(new Cursor<>(new ObjectKey(namespace, ""), namespace, CatalogPage::entry));
    }

    /** The first key that is not before this one. */
    public Optional<ObjectKey> firstKeyFrom(ObjectKey key) {
        return streamOf(new Cursor<>(key, null, CatalogEntries::key)).findFirst();
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public Catalog.@Nullable Entry get(@Nullable Object key) {
        if (!(key instanceof ObjectKey name)) {
            return null;
        }
        CatalogPage page = pageFor(name);
        int index = page.keys().search(name);
        return index < 0 ? null : page.entry(index);
    }

    @Override
    public boolean containsKey(@Nullable Object key) {
        return key instanceof ObjectKey name && pageFor(name).keys().search(name) >= 0;
    }

    @Override
    public Set<ObjectKey> keySet() {
        return all(CatalogEntries::key);
    }

    @Override
    public Collection<Catalog.Entry> values() {
        return all(CatalogPage::entry);
    }

    @Override
    public Set<Map.Entry<ObjectKey, Catalog.Entry>> entrySet() {
        return all(CatalogEntries::keyAndEntry);
    }

    private <T> Set<T> all(PageReader<T> reader) {
        return new SetView<>(size, () -> new Cursor<>(CatalogPage.FIRST.key(), null, reader));
    }

    private static ObjectKey key(CatalogPage page, int index) {
        return page.keys().get(index);
    }

    private static Map.Entry<ObjectKey, Catalog.Entry> keyAndEntry(CatalogPage page, int index) {
        return Map.entry(key(page, index), page.entry(index));
    }

    private interface PageReader<T> {
        T read(CatalogPage page, int index);
    }

    /** Goes from a key to the end of a namespace, or to the very end if the namespace is null. */
    private final class Cursor<T> implements Iterator<T> {
        private final @Nullable String namespace;
        private final PageReader<T> reader;
        private CatalogPage page;
        private int at;

        Cursor(ObjectKey start, @Nullable String namespace, PageReader<T> reader) {
            this.namespace = namespace;
            this.reader = reader;
            page = pageFor(start);
            int found = page.keys().search(start);
            at = found < 0 ? -found - 1 : found;
        }

        @Override
        public boolean hasNext() {
            if (at == page.size()) {
                CatalogPage next = pages.higher(page.key());
                if (next == null) {
                    return false;
                }
                page = next;
                at = 0;
            }
            return namespace == null || namespace.equals(page.keys().namespace(at));
        }

        @Override
        public T next() {
            if (!hasNext()) {
                throw new NoSuchElementException();
            }
            return reader.read(page, at++);
        }
    }
}
