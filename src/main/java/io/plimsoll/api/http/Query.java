package io.plimsoll.api.http;

import com.fasterxml.jackson.databind.node.TextNode;
import io.plimsoll.manifest.Field;
import io.plimsoll.manifest.SelectorParser;
import io.plimsoll.model.Selector;
import jakarta.ws.rs.core.UriInfo;
import java.util.Optional;

/** A request's query parameters. Unlike {@code @QueryParam}, it tells an empty value from none: {@code ?zone=}. */
public record Query(UriInfo uri) {
    public Optional<Field> get(String name) {
        return Optional.ofNullable(uri.getQueryParameters().getFirst(name))
                .map(value -> Field.root(TextNode.valueOf(value), () -> "the query parameter " + name));
    }

    public Optional<String> text(String name) {
        return get(name).map(Field::text);
    }

    public Selector labelSelector() {
        return get("labelSelector")
                .map(selector -> selector.parsedWith(SelectorParser::parse))
                .orElse(Selector.EVERYTHING);
    }
}
