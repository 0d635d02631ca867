package io.plimsoll.service.kube;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.plimsoll.decode.ApiStream;
import io.plimsoll.decode.document.Field;
import io.plimsoll.decode.object.ModelReader;
import io.plimsoll.decode.protobuf.ProtobufStream;
import io.plimsoll.model.ObjectKey;
import io.plimsoll.model.cluster.Kind;
import java.io.IOException;
import java.io.InputStream;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** The API server's collection of one kind. Each list returns its resource version. */
record ResourceEndpoint(ApiServer server, Kind kind) {
    /** The API server may use most of its one-minute timeout before it sends the first byte of a large list. */
    private static final Duration LIST_SILENCE = Duration.ofSeconds(65);

    /** For the kinds that are most of the bytes. The server writes protobuf several times as fast as JSON. */
    private static final String PROTOBUF_OR_JSON = ProtobufStream.MEDIA_TYPE + ", " + ApiServer.JSON;

    private static final int PAGE_SIZE = 1000;
    private static final Duration TIMEOUT_MARGIN = Duration.ofSeconds(5);

    /** Lists in one response from the API server's watch cache, which is several times faster than pages from etcd. */
    String listNotOlderThan(String version, Consumer<Field> items) throws IOException {
        return list("?resourceVersionMatch=NotOlderThan&resourceVersion=" + encode(version), LIST_SILENCE, items);
    }

    String listLatest(Consumer<Field> items) throws IOException {
        return listLatest(LIST_SILENCE, items);
    }

    String listLatest(Duration maxSilence, Consumer<Field> items) throws IOException {
        return list("", maxSilence, items);
    }

    /** This is slower, but the API server's request timeout then applies to each page and not to the whole list. */
    String listInPages(Consumer<Field> items) throws IOException {
        String token = "";
        while (true) {
            Field page = page("?limit=" + PAGE_SIZE + "&continue=" + encode(token), LIST_SILENCE, items);
            token = page.get("continue").textOr("");
            if (token.isEmpty()) {
                return page.get("resourceVersion").text();
            }
        }
    }

    /** Fails if the server cannot reach etcd. */
    String latestVersion() throws IOException {
        return read(url("?limit=1"), ApiServer.JSON, TIMEOUT_MARGIN.multipliedBy(2), item -> {})
                .get("resourceVersion")
                .text();
    }

    /** The server ends the watch after {@code length}, so a longer silence means that the connection is dead. */
    InputStream watch(String version, Duration length) throws IOException {
        String query = "?watch=true&allowWatchBookmarks=true&timeoutSeconds=" + length.toSeconds();
        String accepted = kind == Kind.Pod ? PROTOBUF_OR_JSON : ApiServer.JSON;
        return server.get(url(query + "&resourceVersion=" + encode(version)), accepted, length.plus(TIMEOUT_MARGIN));
    }

    private String list(String query, Duration maxSilence, Consumer<Field> items) throws IOException {
        return page(query, maxSilence, items).get("resourceVersion").text();
    }

    private Field page(String query, Duration maxSilence, Consumer<Field> items) throws IOException {
        return switch (kind) {
            case ReplicaSet -> replicaSets(query, maxSilence, items);
            case Pod, Node -> read(url(query), PROTOBUF_OR_JSON, maxSilence, items);
            default -> read(url(query), ApiServer.JSON, maxSilence, items);
        };
    }

    /**
     * Deployments keep ten old ReplicaSets each, so these are listed as protobuf, without their pod templates. Only one that has
     * no controller needs its template, to be compared with a manifest. Those few are listed again as JSON.
     */
    private Field replicaSets(String query, Duration maxSilence, Consumer<Field> items) throws IOException {
        Set<ObjectKey> standalone = new HashSet<>();
        Field metadata = read(url(query), PROTOBUF_OR_JSON, maxSilence, item -> {
            if (ModelReader.hasController(item)) {
                items.accept(item);
            } else {
                standalone.add(ModelReader.keyOf(kind, item));
            }
        });
        for (String namespace :
                standalone.stream().map(ObjectKey::namespace).distinct().toList()) {
            read(path(Optional.of(namespace)), ApiServer.JSON, maxSilence, item -> {
                if (standalone.contains(ModelReader.keyOf(kind, item))) {
                    items.accept(item);
                }
            });
        }
        return metadata;
    }

    private Field read(String url, String accepted, Duration maxSilence, Consumer<Field> items) throws IOException {
        try (InputStream list = server.getCompressed(url, accepted, maxSilence)) {
            return ApiStream.readList(list, items);
        }
    }

    /** A role that names one object allows a list or a watch only if the request selects that name. */
    private String url(String query) {
        return path(kind.onlyNamespace())
                + query
                + kind.onlyName()
                        .map(name -> (query.isEmpty() ? "?" : "&") + "fieldSelector=" + encode("metadata.name=" + name))
                        .orElse("");
    }

    private String path(Optional<String> namespace) {
        String group = (kind.apiVersion().contains("/") ? "/apis/" : "/api/") + kind.apiVersion();
        return group + namespace.map(name -> "/namespaces/" + name).orElse("") + "/" + kind.plural();
    }

    private static String encode(String value) {
        return URLEncoder.encode(value, UTF_8);
    }
}
