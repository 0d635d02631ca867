package io.plimsoll.model.collection;

import java.util.Iterator;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/** What the JDK's {@link Iterator} lacks. */
public final class Iterators {
    private Iterators() {}

    public static <T> Stream<T> streamOf(Iterator<T> values) {
        return StreamSupport.stream(Spliterators.spliteratorUnknownSize(values, Spliterator.ORDERED), false);
    }
}
