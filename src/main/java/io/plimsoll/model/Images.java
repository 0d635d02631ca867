package io.plimsoll.model;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The images that a node has pulled. Every placement looks one up on every node, so their names' hashes lie side by side. */
public final class Images {
    public static final Images NONE = new Images(List.of());

    public record Image(List<String> names, long sizeBytes) {}

    private final List<Image> images;
    private final int[] nameHashes;

    public Images(List<Image> images) {
        this.images = images;
        nameHashes = names().mapToInt(String::hashCode).sorted().toArray();
    }

    public Stream<String> names() {
        return images.stream().flatMap(image -> image.names().stream()).distinct();
    }

    public boolean has(String name) {
        return find(name) != null;
    }

    /** Zero for an image that the node lacks. */
    public long sizeOf(String name) {
        Image image = find(name);
        return image == null ? 0 : image.sizeBytes();
    }

    private @Nullable Image find(String name) {
        if (Arrays.binarySearch(nameHashes, name.hashCode()) >= 0) {
            for (Image image : images) {
                if (image.names().contains(name)) {
                    return image;
                }
            }
        }
        return null;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Images that && images.equals(that.images);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(nameHashes);
    }
}
