package io.plimsoll.service.kube;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.Ticker;
import io.plimsoll.decode.schema.Lookup;
import io.plimsoll.decode.schema.ServedKinds;
import io.plimsoll.model.cluster.Kind;
import java.time.Duration;
import java.util.List;

/**
 * Remembers for a moment that the cluster serves one of the built-in kinds that Plimsoll watches, because asking takes as
 * long as placing a pod. Those change only when an API server restarts. Any other kind is always asked for, since a
 * pipeline may have just changed its CustomResourceDefinition.
 */
final class BuiltInKindCache {
    static final Duration TTL = Duration.ofSeconds(10);

    private final Cache<List<String>, Lookup> served;

    BuiltInKindCache(Ticker clock) {
        served = Caffeine.newBuilder()
                .executor(Runnable::run)
                .ticker(clock)
                .expireAfterWrite(TTL)
                .maximumSize(100)
                .build();
    }

    ServedKinds before(ServedKinds cluster) {
        return (apiVersion, kind) -> {
            List<String> key = List.of(apiVersion, kind);
            Lookup lookup = served.getIfPresent(key);
            if (lookup == null) {
                lookup = cluster.find(apiVersion, kind);
                if (lookup instanceof Lookup.Served found && found.schema() != null && isBuiltIn(apiVersion, kind)) {
                    served.put(key, lookup);
                }
            }
            return lookup;
        };
    }

    private static boolean isBuiltIn(String apiVersion, String kind) {
        return Kind.of(apiVersion, kind).filter(known -> !known.isCustom()).isPresent();
    }
}
