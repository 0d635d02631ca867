package io.plimsoll.decode.document;

/** Limits on the time and memory that wrong or hostile input can use. */
public final class InputLimits {
    public static final int BODY_BYTES = 8 << 20;

    /** How much of a file is examined to choose between JSON and YAML. It covers every request body in full. */
    static final int LOOK_AHEAD_BYTES = BODY_BYTES;

    static final int DEPTH = 200;

    /** In one body of manifests. */
    static final int FILES = 10_000;
    /** The YAML scanner may hold a whole line, at several bytes for each character. No object in etcd is this long. */
    static final int YAML_LINE_CHARS = 2 << 20;
    /** In a file of settings, or in a reply that is read whole. */
    static final int FILE_VALUES = 250_000;

    /** In one list or map of a request's body. The items of a List are objects, and count as those. */
    static final int ENTRIES = 10_000;

    /** In one object of a request's body, with its aliases expanded. */
    static final int OBJECT_VALUES = 100_000;

    /** In all of a request's body, with its aliases expanded. */
    static final int BODY_VALUES = 1_000_000;

    /** In one body of manifests. */
    static final int OBJECTS = 10_000;

    /** How often the template or the release may change in a body. Each of Helm's documents takes two. */
    static final int HELM_CONTEXTS = 200_000;

    /** How many values the aliases in one object may expand to. */
    static final int ALIASED_VALUES = 1_000_000;
    /** A whole input may have this many more aliased values for each value that is written out. */
    static final int ALIAS_RATIO = 100;

    /** Long text counts as one more value for each so many characters. */
    static final int CHARS_PER_VALUE = 32;

    private InputLimits() {}

    static InputTooLargeException tooDeep(int line) {
        return new InputTooLargeException("line " + line + ": nested more than " + DEPTH + " levels deep");
    }
}
