package io.plimsoll.model.packed;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** A collection is its size, and then its elements. Sets and maps are sorted, so that equal ones give equal bytes. */
final class CollectionCodecs {
    private CollectionCodecs() {}

    record OfList(Codec elements) implements Codec {
        @Override
        public void write(Object value, ByteWriter out) {
            List<?> list = (List<?>) value;
            out.unsigned(list.size());
            for (int index = 0; index < list.size(); index++) {
                elements.write(list.get(index), out);
            }
        }

        @Override
        public Object read(ByteReader in) {
            Object[] list = new Object[in.count()];
            for (int index = 0; index < list.length; index++) {
                list[index] = elements.read(in);
            }
            return List.of(list);
        }
    }

    record OfTextSet() implements Codec {
        @Override
        public void write(Object value, ByteWriter out) {
            Object[] sorted = ((Set<?>) value).toArray();
            Arrays.sort(sorted);
            out.unsigned(sorted.length);
            for (Object text : sorted) {
                out.text((String) text);
            }
        }

        @Override
        public Object read(ByteReader in) {
            String[] set = new String[in.count()];
            for (int index = 0; index < set.length; index++) {
                set[index] = in.text();
            }
            return Set.of(set);
        }
    }

    record OfMapByText(Codec values) implements Codec {
        @Override
        public void write(Object value, ByteWriter out) {
            Map<?, ?> map = (Map<?, ?>) value;
            out.unsigned(map.size());
            if (!map.isEmpty()) {
                new TreeMap<Object, Object>(map).forEach((key, entry) -> {
                    out.text((String) key);
                    values.write(entry, out);
                });
            }
        }

        @Override
        public Object read(ByteReader in) {
            int size = in.count();
            if (size == 0) {
                return Map.of();
            }
            Map<String, Object> map = new HashMap<>();
            for (int index = 0; index < size; index++) {
                map.put(in.text(), values.read(in));
            }
            return Map.copyOf(map);
        }
    }
}
