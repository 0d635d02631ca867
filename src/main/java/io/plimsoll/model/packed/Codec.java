package io.plimsoll.model.packed;

import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Writes the values of one type, and reads them back. Equal values give equal bytes. */
interface Codec {
    void write(Object value, ByteWriter out);

    Object read(ByteReader in);

    static Codec of(Type type) {
        if (type instanceof Class<?> plain) {
            if (plain.isRecord()) {
                return new RecordCodec(plain);
            }
            return plain.isEnum() ? ScalarCodec.ofEnum(plain) : ScalarCodec.of(plain);
        }
        if (type instanceof ParameterizedType generic) {
            Type[] arguments = generic.getActualTypeArguments();
            if (generic.getRawType().equals(List.class)) {
                return new CollectionCodecs.OfList(of(arguments[0]));
            }
            if (generic.getRawType().equals(Set.class) && arguments[0].equals(String.class)) {
                return new CollectionCodecs.OfTextSet();
            }
            if (generic.getRawType().equals(Map.class) && arguments[0].equals(String.class)) {
                return new CollectionCodecs.OfMapByText(of(arguments[1]));
            }
        }
        throw new IllegalArgumentException("A value of type " + type + " cannot be packed");
    }
}
