package io.plimsoll.model.collection;

import java.util.AbstractSet;
import java.util.Iterator;
import java.util.Spliterator;
import java.util.Spliterators;

/** A read-only set of elements that are known to be distinct. It copies nothing. */
public final class SetView<T> extends AbstractSet<T> {
    private final int size;
    private final Iterable<T> elements;

    public SetView(int size, Iterable<T> elements) {
        this.size = size;
        this.elements = elements;
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public Spliterator<T> spliterator() {
        return Spliterators.spliterator(iterator(), size, Spliterator.ORDERED);
    }

    @Override
    public Iterator<T> iterator() {
        return elements.iterator();
    }
}
