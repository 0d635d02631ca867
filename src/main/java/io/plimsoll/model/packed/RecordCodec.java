package io.plimsoll.model.packed;

import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A record is one bit for each component that is null, and then the other components. */
final class RecordCodec implements Codec {
    private final Constructor<?> constructor;
    private final Method[] accessors;
    private final Codec[] codecs;

    RecordCodec(Class<?> type) {
        RecordComponent[] components = type.getRecordComponents();
        if (components.length > Long.SIZE) {
            throw new IllegalArgumentException(type + " has too many components to be packed");
        }
        accessors = Arrays.stream(components).map(RecordComponent::getAccessor).toArray(Method[]::new);
        codecs = Arrays.stream(components)
                .map(component -> Codec.of(component.getGenericType()))
                .toArray(Codec[]::new);
        try {
            constructor = type.getDeclaredConstructor(
                    Arrays.stream(components).map(RecordComponent::getType).toArray(Class<?>[]::new));
        } catch (NoSuchMethodException impossible) {
            throw new IllegalStateException(impossible);
        }
        constructor.setAccessible(true);
        AccessibleObject.setAccessible(accessors, true);
    }

    @Override
    public void write(Object value, ByteWriter out) {
        @Nullable Object[] components = new Object[accessors.length];
        long nulls = 0;
        try {
            for (int index = 0; index < components.length; index++) {
                components[index] = accessors[index].invoke(value);
                nulls |= components[index] == null ? 1L << index : 0;
            }
        } catch (ReflectiveOperationException failure) {
            throw new IllegalStateException("Cannot pack a " + constructor.getName(), failure);
        }
        out.unsigned(nulls);
        for (int index = 0; index < components.length; index++) {
            Object component = components[index];
            if (component != null) {
                codecs[index].write(component, out);
            }
        }
    }

    @Override
    public Object read(ByteReader in) {
        long nulls = in.unsigned();
        @Nullable Object[] components = new Object[codecs.length];
        for (int index = 0; index < components.length; index++) {
            components[index] = (nulls & 1L << index) == 0 ? codecs[index].read(in) : null;
        }
        try {
            return constructor.newInstance(components);
        } catch (ReflectiveOperationException failure) {
            throw new IllegalStateException("Cannot unpack a " + constructor.getName(), failure);
        }
    }
}
