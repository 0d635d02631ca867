package io.plimsoll.model.node;

import io.plimsoll.model.collection.BloomFilter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The images that a node has pulled. */
public final class Images {
    public static final Images NONE = new Images(List.of());

    public record Image(List<String> names, long sizeBytes) {}

    private final List<Image> images;
    private final BloomFilter names;

    public Images(List<Image> images) {
        this.images = images;
        List<String> all = new ArrayList<>();
        images.forEach(image -> all.addAll(image.names()));
        names = BloomFilter.of(all);
    }

    public List<Image> all() {
        return images;
    }

    /** Each placement looks for its images on every node, and most nodes lack them. Ask this before {@link #named}. */
    public BloomFilter names() {
        return names;
    }

    public Optional<Image> named(String name) {
        return images.stream().filter(image -> image.names().contains(name)).findFirst();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Images that && images.equals(that.images);
    }

    @Override
    public int hashCode() {
        return names.hashCode();
    }
}
