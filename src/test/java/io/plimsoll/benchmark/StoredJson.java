package io.plimsoll.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.plimsoll.lab.Etcd.Write;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Builds objects as etcd stores them. All JSON is written with single quotes, which are replaced at the end. */
final class StoredJson {

    /** One time for the whole run, so that a pod that is written again keeps its own times. */
    @SuppressWarnings("TimeInStaticInitializer")
    private static final Instant START = Instant.now().truncatedTo(ChronoUnit.SECONDS);

    private static final int MONTH_IN_SECONDS = 30 * 24 * 3600;
    private static final Map<String, String> IRREGULAR_FOLDERS = Map.of(
            "Node", "minions",
            "Service", "services/specs",
            "IPAddress", "ipaddresses",
            "PriorityClass", "priorityclasses",
            "StorageClass", "storageclasses");

    private StoredJson() {}

    /** The namespace is empty for a kind that has none. {@code metadata} and {@code body} are lists of fields. */
    static Write object(String apiVersion, String kind, String namespace, String name, String metadata, String body) {
        String key = keyOf(kind, namespace, name);
        String json = "{'apiVersion':'%s','kind':'%s','metadata':{%s},%s}"
                .formatted(
                        apiVersion,
                        kind,
                        fields(
                                "'name':'%s','uid':'%s','creationTimestamp':'%s'"
                                        .formatted(name, uid(key), timeOf(name)),
                                namespace.isEmpty() ? "" : "'namespace':'" + namespace + "'",
                                metadata),
                        body);
        return new Write(key, json.replace('\'', '"'));
    }

    static String keyOf(String kind, String namespace, String name) {
        String folder = IRREGULAR_FOLDERS.getOrDefault(kind, kind.toLowerCase(Locale.ROOT) + "s");
        return folder + "/" + (namespace.isEmpty() ? "" : namespace + "/") + name;
    }

    static String ownedBy(String apiVersion, String kind, String namespace, String name) {
        return "'ownerReferences':[{'apiVersion':'%s','kind':'%s','name':'%s','uid':'%s','controller':true}]"
                .formatted(apiVersion, kind, name, uid(keyOf(kind, namespace, name)));
    }

    static UUID uid(String seed) {
        return UUID.nameUUIDFromBytes(seed.getBytes(UTF_8));
    }

    /** Up to 32 digits that look random, and are the same for the same seed. */
    static String hash(String seed, int digits) {
        return uid(seed).toString().replace("-", "").substring(0, digits);
    }

    /** Some time in the last month, but not in the last hour. */
    static Instant timeOf(String seed) {
        return START.minusSeconds(3600L + Math.floorMod(seed.hashCode() * 7919, MONTH_IN_SECONDS));
    }

    /** Some time in the last hour. */
    static Instant recentTimeOf(String seed) {
        return START.minusSeconds(Math.floorMod(seed.hashCode() * 7919, 3000));
    }

    static String conditions(String status, Instant since, String... types) {
        return Stream.of(types)
                .map(type -> "{'type':'" + type + "','status':'" + status + "','lastTransitionTime':'" + since + "'}")
                .collect(joining(","));
    }

    /** Joins those that are not empty. */
    static String fields(String... fields) {
        return Stream.of(fields).filter(field -> !field.isEmpty()).collect(joining(","));
    }

    static String many(int count, IntFunction<String> item) {
        return IntStream.range(0, count).mapToObj(item).collect(joining(","));
    }
}
