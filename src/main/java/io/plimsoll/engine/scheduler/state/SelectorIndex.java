package io.plimsoll.engine.scheduler.state;

import io.plimsoll.model.Selector;
import io.plimsoll.model.pod.Pod;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the Services or the PodDisruptionBudgets that select a pod. A namespace is read once, when it is first asked about. */
public final class SelectorIndex<T> {
    /** Testing so few is as quick as an index. */
    private static final int FEW = 16;

    /** By their positions in a namespace's list: those that require a label value, and all others. */
    private record Index(Map<String, List<Integer>> byValue, BitSet others) {}

    private final Function<String, Stream<T>> inNamespace;
    private final Function<T, @Nullable Selector> selectorOf;
    private final Map<String, List<T>> objects = new HashMap<>();
    private final Map<String, Index> indexes = new HashMap<>();

    /** A null selector selects no pod. */
    public SelectorIndex(Function<String, Stream<T>> inNamespace, Function<T, @Nullable Selector> selectorOf) {
        this.inNamespace = inNamespace;
        this.selectorOf = selectorOf;
    }

    /** In the namespace's order. */
    public List<T> selecting(Pod pod) {
        return selecting(pod.key().namespace(), pod.labels());
    }

    public List<T> selecting(String namespace, Map<String, String> labels) {
        List<T> all = objects.computeIfAbsent(
                namespace, first -> List.copyOf(inNamespace.apply(first).toList()));
        if (all.isEmpty()) {
            return all;
        }
        List<T> selecting = new ArrayList<>(1);
        for (T object : all.size() <= FEW ? all : candidatesFor(namespace, labels, all)) {
            Selector selector = selectorOf.apply(object);
            if (selector != null && selector.matches(labels)) {
                selecting.add(object);
            }
        }
        return selecting;
    }

    private List<T> candidatesFor(String namespace, Map<String, String> labels, List<T> all) {
        Index index = indexes.computeIfAbsent(namespace, first -> indexOf(all));
        BitSet positions = (BitSet) index.others().clone();
        labels.values()
                .forEach(value -> index.byValue().getOrDefault(value, List.of()).forEach(positions::set));
        return positions.stream().mapToObj(all::get).toList();
    }

    /** Each object goes under the requirement whose values the fewest before it have. */
    private Index indexOf(List<T> all) {
        Index index = new Index(new HashMap<>(), new BitSet());
        Comparator<Selector.Requirement> rarestFirst =
                Comparator.comparingInt(requirement -> requirement.values().stream()
                        .mapToInt(value ->
                                index.byValue().getOrDefault(value, List.of()).size())
                        .sum());
        IntStream.range(0, all.size())
                .forEach(position -> Stream.ofNullable(selectorOf.apply(all.get(position)))
                        .flatMap(selector -> selector.requirements().stream())
                        .filter(requirement -> requirement.operator() == Selector.Operator.In)
                        .min(rarestFirst)
                        .ifPresentOrElse(
                                rarest -> rarest.values()
                                        .forEach(value -> index.byValue()
                                                .computeIfAbsent(value, first -> new ArrayList<>(1))
                                                .add(position)),
                                () -> index.others().set(position)));
        return index;
    }
}
