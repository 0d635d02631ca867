package io.plimsoll.service.query;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.plimsoll.decode.document.Field;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Which page of a list is wanted. A continue token holds only the last key that was sent, so it works on any replica and
 * never expires. Each page shows the cluster as it is when that page is asked for.
 *
 * @param token null for the first page
 */
public record Paging(int limit, @Nullable Field token) {
    public static final Paging ALL = new Paging(Integer.MAX_VALUE, null);
    private static final int SHORT_PAGE = 200;

    /** {@code next} is the token for the next page, and null on the last one. */
    public record Page<T>(List<T> items, @Nullable String next) {}

    /** Whether the page starts the list, and is long enough that it is worth preparing for all of the list. */
    public boolean isLongFirstPage() {
        return token == null && limit > SHORT_PAGE;
    }

    /** The items must be sorted by key. {@code wanted} is not called for the items of earlier pages. */
    public <T> Page<T> page(String list, Stream<T> items, Function<T, String> key, Predicate<T> wanted) {
        String prefix = list + "/";
        String after = token == null ? null : lastKeyIn(token, prefix);
        List<T> taken = items.dropWhile(item -> after != null && key.apply(item).compareTo(after) <= 0)
                .filter(wanted)
                .limit(limit + 1L)
                .toList();
        if (taken.size() <= limit) {
            return new Page<>(taken, null);
        }
        byte[] next = (prefix + key.apply(taken.get(limit - 1))).getBytes(UTF_8);
        return new Page<>(
                taken.subList(0, limit), Base64.getUrlEncoder().withoutPadding().encodeToString(next));
    }

    /** The key of the last item that was sent, for a list that can skip ahead. Empty on the first page. */
    public Optional<String> lastKey(String list) {
        return Optional.ofNullable(token).map(given -> lastKeyIn(given, list + "/"));
    }

    private static String lastKeyIn(Field token, String prefix) {
        String decoded;
        try {
            decoded = new String(Base64.getUrlDecoder().decode(token.text()), UTF_8);
        } catch (IllegalArgumentException malformed) {
            decoded = "";
        }
        if (!decoded.startsWith(prefix)) {
            throw token.invalid("is not a token that this list gave");
        }
        return decoded.substring(prefix.length());
    }
}
