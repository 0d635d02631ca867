package io.plimsoll.model.cluster;

import io.plimsoll.model.Selector;
import io.plimsoll.model.collection.Keyed;
import io.plimsoll.model.pod.Constraints.PodAffinity;
import io.plimsoll.model.pod.Pod;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import jdk.internal.ValueBased;

/** What bound pods have in common if no selector or affinity term can tell them apart. */
@ValueBased
public record LabelGroup(
        int hash, String namespace, Map<String, String> labels, PodAffinity affinity, PodAffinity antiAffinity)
        implements Comparable<LabelGroup>, Keyed<LabelGroup> {

    static LabelGroup of(Pod pod) {
        // A map's own hash is a plain sum, which collides very often for the labels of numbered replicas.
        int hash = pod.key().namespace().hashCode();
        for (String value : pod.labels().values()) {
            hash += Integer.rotateLeft(value.hashCode() * 0x9E3779B9, 15) * 0x85EBCA6B;
        }
        return new LabelGroup(
                hash,
                pod.key().namespace(),
                pod.labels(),
                pod.constraints().podAffinity(),
                pod.constraints().podAntiAffinity());
    }

    @Override
    public LabelGroup key() {
        return this;
    }

    /** The order has no meaning. Only different groups with the same hash need the slow comparison. */
    @Override
    public int compareTo(LabelGroup other) {
        if (hash != other.hash) {
            return Integer.compare(hash, other.hash);
        }
        return equals(other) ? 0 : asText().compareTo(other.asText());
    }

    private String asText() {
        return List.of(namespace, new TreeMap<>(labels), affinity, antiAffinity).toString();
    }

    @Override
    public int hashCode() {
        return hash;
    }

    List<Map.Entry<String, String>> ownLabels() {
        return List.copyOf(labels.entrySet());
    }

    /** A pod can match the group's terms only if it has one of these labels, or if one is {@link GroupsByLabel#ANY}. */
    List<Map.Entry<String, String>> affinityTargets() {
        if (affinity.isEmpty() && antiAffinity.isEmpty()) {
            return List.of();
        }
        return Stream.concat(affinity.terms(), antiAffinity.terms())
                .flatMap(term -> Stream.ofNullable(term.pods()))
                .flatMap(selector -> selector.requirements().stream()
                        .filter(requirement -> requirement.operator() == Selector.Operator.In)
                        .findFirst()
                        .map(requirement ->
                                requirement.values().stream().map(value -> Map.entry(requirement.key(), value)))
                        .orElseGet(() -> Stream.of(GroupsByLabel.ANY)))
                .toList();
    }
}
