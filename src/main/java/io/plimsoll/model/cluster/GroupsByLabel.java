package io.plimsoll.model.cluster;

import io.plimsoll.model.collection.BTree;
import io.plimsoll.model.collection.SparseArray;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import jdk.internal.ValueBased;

/**
 * Narrows down the groups that have a label. Most label values belong to a single workload or pod, so an entry for each
 * would take more memory than the labels do. Labels share a fixed number of buckets instead.
 */
record GroupsByLabel(SparseArray<Bucket> buckets) {
    static final GroupsByLabel EMPTY = new GroupsByLabel(SparseArray.empty());

    /** Stands in for the label of a term that requires no particular value, and so may match any pod. */
    static final Map.Entry<String, String> ANY = Map.entry("", "");

    private static final int BUCKET_BITS = 14;

    @ValueBased
    record Bucket(BTree<LabelGroup, LabelGroup> groups, int size) {
        private static final Bucket EMPTY = new Bucket(BTree.empty(), 0);
    }

    /** The groups must be in order. */
    static GroupsByLabel of(List<LabelGroup> groups, Function<LabelGroup, List<Map.Entry<String, String>>> labels) {
        Map<Integer, List<LabelGroup>> byNumber = new HashMap<>();
        for (LabelGroup group : groups) {
            for (Map.Entry<String, String> label : labels.apply(group)) {
                byNumber.computeIfAbsent(numberOf(label.getKey(), label.getValue()), number -> new ArrayList<>())
                        .add(group);
            }
        }
        SparseArray<Bucket> buckets = SparseArray.empty();
        for (Map.Entry<Integer, List<LabelGroup>> bucket : byNumber.entrySet()) {
            // Two labels of one group can have the same number.
            List<LabelGroup> distinct = bucket.getValue().stream().distinct().toList();
            buckets = buckets.with(
                    bucket.getKey(),
                    new Bucket(BTree.ofSorted(distinct), bucket.getValue().size()));
        }
        return new GroupsByLabel(buckets);
    }

    /** Every group that was added under this label, and some that were not. */
    Bucket candidates(String key, String value) {
        return bucketAt(buckets, numberOf(key, value));
    }

    GroupsByLabel plus(LabelGroup group, List<Map.Entry<String, String>> labels) {
        return changed(labels, bucket -> new Bucket(bucket.groups().plus(group), bucket.size() + 1));
    }

    GroupsByLabel minus(LabelGroup group, List<Map.Entry<String, String>> labels) {
        return changed(labels, bucket -> new Bucket(bucket.groups().minus(group), bucket.size() - 1));
    }

    private GroupsByLabel changed(List<Map.Entry<String, String>> labels, UnaryOperator<Bucket> change) {
        SparseArray<Bucket> next = buckets;
        for (Map.Entry<String, String> label : labels) {
            int number = numberOf(label.getKey(), label.getValue());
            Bucket bucket = change.apply(bucketAt(next, number));
            next = next.with(number, bucket.size() == 0 ? null : bucket);
        }
        return new GroupsByLabel(next);
    }

    private static Bucket bucketAt(SparseArray<Bucket> buckets, int number) {
        Bucket bucket = buckets.get(number);
        return bucket == null ? Bucket.EMPTY : bucket;
    }

    private static int numberOf(String key, String value) {
        return ((key.hashCode() * 0x85EBCA6B + value.hashCode()) * 0x9E3779B9) >>> (Integer.SIZE - BUCKET_BITS);
    }
}
