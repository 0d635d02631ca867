package io.plimsoll.model.device;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a ResourceClaim, or each claim from a ResourceClaimTemplate, asks for. */
public record DeviceClaim(List<Request> requests, List<MatchAttribute> constraints, Set<UnevaluatedField> unevaluated) {
    /** No allocation has more devices. */
    public static final int MAX_DEVICES = 32;

    /** The first alternative that can be met is used. A request with {@code exactly} has only one. */
    public record Request(String name, List<Alternative> alternatives) {}

    /**
     * Some devices of one class.
     *
     * @param name the request's name, or {@code request/alternative} under {@code firstAvailable}
     * @param selectors CEL expressions, all of which a device must pass
     * @param count ignored if it asks for {@code all}
     */
    public record Alternative(
            String name, String className, List<String> selectors, boolean all, int count, boolean adminAccess) {
        /** Without its request's name in front. */
        public String ownName() {
            return name.substring(name.indexOf('/') + 1);
        }
    }

    /** The devices of these requests must have one value of the attribute. An empty list means all requests. */
    public record MatchAttribute(String domain, String name, List<String> requests) {
        /** The attribute is written {@code domain/name}. */
        public static MatchAttribute of(String attribute, List<String> requests) {
            int slash = attribute.indexOf('/');
            return new MatchAttribute(
                    attribute.substring(0, Math.max(0, slash)), attribute.substring(slash + 1), requests);
        }

        public String attribute() {
            return domain.isEmpty() ? name : domain + "/" + name;
        }

        /** Null if the device lacks the attribute. */
        public @Nullable Object valueIn(Device device) {
            return device.attributes().getOrDefault(domain, Map.of()).get(name);
        }

        public boolean covers(Request request, Alternative alternative) {
            return requests.isEmpty() || requests.contains(request.name()) || requests.contains(alternative.name());
        }
    }

    public boolean hasLaterAlternative() {
        return requests.stream().anyMatch(request -> request.alternatives().size() > 1);
    }

    public boolean hasLaterAlternativeForAll() {
        return requests.stream()
                .anyMatch(request -> request.alternatives().stream().skip(1).anyMatch(Alternative::all));
    }

    public Stream<Alternative> alternatives() {
        return requests.stream().flatMap(request -> request.alternatives().stream());
    }
}
