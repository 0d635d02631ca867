package io.plimsoll.model;

import io.plimsoll.model.Constraints.PodAffinity;
import java.util.Collection;
import java.util.Comparator;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.pcollections.HashTreePMap;
import org.pcollections.HashTreePSet;
import org.pcollections.PMap;
import org.pcollections.PSet;
import org.pcollections.PSortedMap;
import org.pcollections.TreePMap;

/**
 * Finds unfinished pods without a scan. Bound pods that no selector or affinity term can tell apart form a cohort, and
 * only cohorts are filed by label, so a replica costs one entry however many labels it has.
 */
public record PodIndex(
        PMap<Cohort, PSortedMap<ObjectKey, Pod>> cohorts,
        PMap<Label, PSet<Cohort>> byLabel,
        PSet<Cohort> withAffinity,
        PSortedMap<ObjectKey, Pod> unbound) {
    static final PodIndex EMPTY =
            new PodIndex(HashTreePMap.empty(), HashTreePMap.empty(), HashTreePSet.empty(), TreePMap.empty());

    public record Label(String key, String value) {}

    public record Cohort(String namespace, Map<String, String> labels, PodAffinity affinity, PodAffinity antiAffinity) {
        public static Cohort of(Pod pod) {
            return new Cohort(
                    pod.key().namespace(),
                    pod.labels(),
                    pod.constraints().podAffinity(),
                    pod.constraints().podAntiAffinity());
        }

        /** A map's own hash is a sum, under which the labels of numbered replicas collide in droves. */
        @Override
        public int hashCode() {
            int hash = namespace.hashCode();
            for (String value : labels.values()) {
                hash += Integer.rotateLeft(value.hashCode() * 0x9E3779B9, 15) * 0x85EBCA6B;
            }
            return hash;
        }
    }

    /** The bound pods that a selector matches in the wanted namespaces. */
    public Stream<Pod> matching(Selector selector, Predicate<String> namespaces) {
        return candidatesFor(selector)
                .filter(cohort -> namespaces.test(cohort.namespace()) && selector.matches(cohort.labels()))
                .flatMap(cohort -> members(cohort).stream());
    }

    public Collection<Pod> members(Cohort cohort) {
        return cohorts.getOrDefault(cohort, TreePMap.empty()).values();
    }

    /** The shortest list that holds every match. A selector that asks for no label's value has to see every cohort. */
    private Stream<Cohort> candidatesFor(Selector selector) {
        return selector.requirements().stream()
                .filter(requirement -> requirement.operator() == Selector.Operator.In)
                .map(requirement -> requirement.values().stream()
                        .map(value -> labelled(new Label(requirement.key(), value)))
                        .toList())
                .min(Comparator.comparingInt(
                        sets -> sets.stream().mapToInt(Set::size).sum()))
                .map(sets -> sets.stream().flatMap(Set::stream))
                .orElseGet(() -> cohorts.keySet().stream());
    }

    private PSet<Cohort> labelled(Label label) {
        return byLabel.getOrDefault(label, HashTreePSet.empty());
    }

    PodIndex plus(Pod pod) {
        if (pod.isFinished()) {
            return this;
        }
        if (pod.nodeName() == null) {
            return new PodIndex(cohorts, byLabel, withAffinity, unbound.plus(pod.key(), pod));
        }
        Cohort cohort = Cohort.of(pod);
        PSortedMap<ObjectKey, Pod> members = cohorts.get(cohort);
        if (members != null) {
            return new PodIndex(cohorts.plus(cohort, members.plus(pod.key(), pod)), byLabel, withAffinity, unbound);
        }
        boolean hasTerms =
                !cohort.affinity().isEmpty() || !cohort.antiAffinity().isEmpty();
        return new PodIndex(
                cohorts.plus(cohort, TreePMap.singleton(pod.key(), pod)),
                refiled(cohort, filed -> filed.plus(cohort)),
                hasTerms ? withAffinity.plus(cohort) : withAffinity,
                unbound);
    }

    PodIndex minus(Pod pod) {
        if (pod.isFinished()) {
            return this;
        }
        if (pod.nodeName() == null) {
            return new PodIndex(cohorts, byLabel, withAffinity, unbound.minus(pod.key()));
        }
        Cohort cohort = Cohort.of(pod);
        PSortedMap<ObjectKey, Pod> rest =
                Objects.requireNonNull(cohorts.get(cohort)).minus(pod.key());
        if (!rest.isEmpty()) {
            return new PodIndex(cohorts.plus(cohort, rest), byLabel, withAffinity, unbound);
        }
        return new PodIndex(
                cohorts.minus(cohort),
                refiled(cohort, filed -> filed.minus(cohort)),
                withAffinity.minus(cohort),
                unbound);
    }

    private PMap<Label, PSet<Cohort>> refiled(Cohort cohort, UnaryOperator<PSet<Cohort>> change) {
        PMap<Label, PSet<Cohort>> next = byLabel;
        for (Map.Entry<String, String> entry : cohort.labels().entrySet()) {
            Label label = new Label(entry.getKey(), entry.getValue());
            PSet<Cohort> filed = change.apply(labelled(label));
            next = filed.isEmpty() ? next.minus(label) : next.plus(label, filed);
        }
        return next;
    }
}
