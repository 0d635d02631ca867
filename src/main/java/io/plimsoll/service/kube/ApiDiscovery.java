package io.plimsoll.service.kube;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.Ticker;
import io.plimsoll.decode.schema.OpenApiDocument;
import io.plimsoll.decode.schema.ServedKinds;
import jakarta.inject.Singleton;
import java.time.Duration;

/** Asks the cluster which kinds it serves, and for their schemas. Every authenticated account may read both. */
@Singleton
public final class ApiDiscovery {
    private static final int MAX_DOCUMENTS = 48;
    private static final Duration DOCUMENT_TTL = Duration.ofMinutes(30);

    private final ApiServer server;

    /** By URL. That holds a hash of the document, so an entry is never out of date. */
    private final Cache<String, OpenApiDocument> documents = Caffeine.newBuilder()
            .executor(Runnable::run)
            .expireAfterWrite(DOCUMENT_TTL)
            .maximumSize(MAX_DOCUMENTS)
            .build();

    private final BuiltInKindCache builtIn = new BuiltInKindCache(Ticker.systemTicker());

    ApiDiscovery(ApiServer server) {
        this.server = server;
    }

    /** The result is for one thread, and blocks it. It asks nothing until it is used, and nothing twice. */
    public ServedKinds forOneRequest() {
        return builtIn.before(new DiscoveredKinds(new DiscoveryRequests(server), documents));
    }
}
