package io.plimsoll.model.cluster;

import io.plimsoll.model.ObjectKey;
import io.plimsoll.model.collection.BTree;
import io.plimsoll.model.collection.Keyed;
import io.plimsoll.model.collection.SetView;
import java.util.AbstractMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An immutable map of the objects of one kind, in key order. */
public final class CatalogEntries extends AbstractMap<ObjectKey, Catalog.Entry> {
    static final CatalogEntries NONE = new CatalogEntries(BTree.empty(), 0);

    /** It is its own key, which saves an object for each entry. One without an entry only serves to search. */
    private record Row(String namespace, String name, Catalog.@Nullable Entry stored)
            implements Keyed<Row>, Comparable<Row> {
        static Row at(ObjectKey key) {
            return new Row(key.namespace(), key.name(), null);
        }

        @Override
        public Row key() {
            return this;
        }

        @Override
        public int compareTo(Row other) {
            int byNamespace = namespace.equals(other.namespace) ? 0 : namespace.compareTo(other.namespace);
            return byNamespace != 0 ? byNamespace : name.compareTo(other.name);
        }

        ObjectKey objectKey() {
            return new ObjectKey(namespace, name);
        }

        Catalog.Entry entry() {
            return Objects.requireNonNull(stored);
        }
    }

    private final BTree<Row, Row> rows;
    private final int size;

    private CatalogEntries(BTree<Row, Row> rows, int size) {
        this.rows = rows;
        this.size = size;
    }

    CatalogEntries plus(ObjectKey key, Catalog.Entry entry) {
        Row wanted = Row.at(key);
        Row nearest = rows.nearest(wanted);
        boolean isNew = nearest == null || nearest.compareTo(wanted) != 0;
        // The old ReplicaSets of a Deployment are equal and next to each other, however far apart in time they arrive.
        Catalog.Entry shared = nearest != null && entry.equals(nearest.entry()) ? nearest.entry() : entry;
        return new CatalogEntries(rows.plus(new Row(key.namespace(), key.name(), shared)), isNew ? size + 1 : size);
    }

    CatalogEntries minus(ObjectKey key) {
        return containsKey(key) ? new CatalogEntries(rows.minus(Row.at(key)), size - 1) : this;
    }

    public Stream<Map.Entry<ObjectKey, Catalog.Entry>> in(String namespace) {
        return rowsIn(namespace).map(row -> Map.entry(row.objectKey(), row.entry()));
    }

    Stream<Catalog.Entry> valuesIn(String namespace) {
        return rowsIn(namespace).map(Row::entry);
    }

    private Stream<Row> rowsIn(String namespace) {
        return rows.streamFrom(new Row(namespace, "", null))
                .takeWhile(row -> row.namespace().equals(namespace));
    }

    /** The first key that is not before this one. */
    public Optional<ObjectKey> firstKeyFrom(ObjectKey key) {
        return rows.streamFrom(Row.at(key)).findFirst().map(Row::objectKey);
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public Catalog.@Nullable Entry get(@Nullable Object key) {
        Row row = size > 0 && key instanceof ObjectKey name ? rows.get(Row.at(name)) : null;
        return row == null ? null : row.entry();
    }

    @Override
    public boolean containsKey(@Nullable Object key) {
        return get(key) != null;
    }

    @Override
    public void forEach(BiConsumer<? super ObjectKey, ? super Catalog.Entry> visitor) {
        rows.forEach(row -> visitor.accept(row.objectKey(), row.entry()));
    }

    @Override
    public Set<Map.Entry<ObjectKey, Catalog.Entry>> entrySet() {
        return new SetView<>(
                size,
                () -> rows.stream()
                        .map(row -> Map.entry(row.objectKey(), row.entry()))
                        .iterator());
    }
}
