package io.plimsoll.engine.cel;

import java.util.AbstractMap;
import java.util.Collections;
import java.util.Map;
import java.util.Set;

/** {@code device.attributes} or {@code device.capacity}, in which looking up an unknown domain gives an empty map. */
final class Domains extends AbstractMap<String, Object> {
    private final Map<String, Object> byDomain;

    Domains(Map<String, ?> byDomain) {
        this.byDomain = Collections.unmodifiableMap(byDomain);
    }

    @Override
    public Set<Entry<String, Object>> entrySet() {
        return byDomain.entrySet();
    }

    @Override
    public Object get(Object domain) {
        return byDomain.getOrDefault(domain, Map.of());
    }
}
