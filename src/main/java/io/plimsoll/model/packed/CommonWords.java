package io.plimsoll.model.packed;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Text that most packed values have. Each takes one byte, and unpacking it makes no new string. */
final class CommonWords {
    static final List<String> ALL = List.of(
            "",
            "cpu",
            "memory",
            "ephemeral-storage",
            "default",
            "TCP",
            "exec",
            "Completed",
            "Error",
            "RuntimeDefault",
            "Deployment",
            "CronJob",
            "RollingUpdate",
            "app",
            "app.kubernetes.io/name",
            "app.kubernetes.io/instance",
            "app.kubernetes.io/component",
            "pod-template-hash");

    private static final Map<String, Integer> INDEXES = new HashMap<>();

    static {
        ALL.forEach(word -> INDEXES.put(word, INDEXES.size()));
    }

    private CommonWords() {}

    /** Negative for any other text. */
    static int indexOf(String text) {
        return INDEXES.getOrDefault(text, -1);
    }
}
