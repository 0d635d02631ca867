package io.plimsoll.decode.kubelet;

import java.util.Arrays;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The kubelet settings that affect our answers, with their names in the config file and on the command line. */
enum Setting {
    KUBE_RESERVED("kubeReserved", "kube-reserved", Syntax.PAIRS),
    SYSTEM_RESERVED("systemReserved", "system-reserved", Syntax.PAIRS),
    RESERVED_CPUS("reservedSystemCPUs", "reserved-cpus", Syntax.TEXT),
    KUBE_RESERVED_CGROUP("kubeReservedCgroup", "kube-reserved-cgroup", Syntax.TEXT),
    SYSTEM_RESERVED_CGROUP("systemReservedCgroup", "system-reserved-cgroup", Syntax.TEXT),
    EVICTION_HARD("evictionHard", "eviction-hard", Syntax.THRESHOLDS),
    EVICTION_SOFT("evictionSoft", "eviction-soft", Syntax.THRESHOLDS),
    SOFT_GRACE_PERIOD("evictionSoftGracePeriod", "eviction-soft-grace-period", Syntax.PAIRS),
    MINIMUM_RECLAIM("evictionMinimumReclaim", "eviction-minimum-reclaim", Syntax.PAIRS),
    MERGE_DEFAULTS("mergeDefaultEvictionSettings", null, Syntax.SWITCH),
    IGNORE_EVICTION(null, "experimental-allocatable-ignore-eviction", Syntax.SWITCH),
    MAX_PODS("maxPods", "max-pods", Syntax.INTEGER),
    PODS_PER_CORE("podsPerCore", "pods-per-core", Syntax.INTEGER),
    STORAGE_ISOLATION("localStorageCapacityIsolation", "local-storage-capacity-isolation", Syntax.SWITCH),
    FAIL_SWAP_ON("failSwapOn", "fail-swap-on", Syntax.SWITCH),
    MEMORY_SWAP("memorySwap", null, Syntax.PAIRS),
    TOPOLOGY_POLICY("topologyManagerPolicy", "topology-manager-policy", Syntax.TEXT),
    TOPOLOGY_SCOPE("topologyManagerScope", "topology-manager-scope", Syntax.TEXT),
    CPU_POLICY("cpuManagerPolicy", "cpu-manager-policy", Syntax.TEXT),
    TOPOLOGY_OPTIONS("topologyManagerPolicyOptions", "topology-manager-policy-options", Syntax.PAIRS),
    CPU_OPTIONS("cpuManagerPolicyOptions", "cpu-manager-policy-options", Syntax.PAIRS),
    MEMORY_POLICY("memoryManagerPolicy", "memory-manager-policy", Syntax.TEXT),
    SHUTDOWN_GRACE("shutdownGracePeriod", null, Syntax.TEXT),
    SHUTDOWN_CRITICAL("shutdownGracePeriodCriticalPods", null, Syntax.TEXT),
    SHUTDOWN_BY_PRIORITY("shutdownGracePeriodByPodPriority", null, Syntax.TEXT);

    /** How the value is written in a flag. */
    enum Syntax {
        TEXT,
        INTEGER,
        SWITCH,
        PAIRS,
        THRESHOLDS
    }

    final @Nullable String field;
    final @Nullable String flag;
    final Syntax syntax;

    Setting(@Nullable String field, @Nullable String flag, Syntax syntax) {
        this.field = field;
        this.flag = flag;
        this.syntax = syntax;
    }

    static Optional<Setting> withFlag(String flag) {
        return Arrays.stream(values())
                .filter(setting -> flag.equals(setting.flag))
                .findFirst();
    }

    /** The first field or flag of a setting that occurs anywhere in the text. */
    static Optional<String> namedIn(String text) {
        return Arrays.stream(values())
                .flatMap(setting -> Stream.of(setting.field, setting.flag))
                .filter(name -> name != null && text.contains(name))
                .findFirst();
    }

    /** The setting that a name was probably meant for, in either of its spellings. */
    static Optional<Setting> resembling(String name) {
        String letters = letters(name);
        int tolerance = Math.min(3, letters.length() / 4);
        return Arrays.stream(values())
                .filter(setting -> setting.distanceTo(letters) <= tolerance)
                .min(Comparator.comparingInt(setting -> setting.distanceTo(letters)));
    }

    private int distanceTo(String letters) {
        return Stream.of(field, flag)
                .filter(name -> name != null && letters.length() < 2 * name.length())
                .mapToInt(name -> editDistance(letters, letters(name)))
                .min()
                .orElse(Integer.MAX_VALUE);
    }

    private static String letters(String name) {
        return name.toLowerCase(Locale.ROOT).replace("-", "").replace("_", "");
    }

    private static int editDistance(String left, String right) {
        int[] row = new int[right.length() + 1];
        Arrays.setAll(row, column -> column);
        for (int i = 0; i < left.length(); i++) {
            int diagonal = row[0]++;
            for (int j = 0; j < right.length(); j++) {
                int replaced = diagonal + (left.charAt(i) == right.charAt(j) ? 0 : 1);
                diagonal = row[j + 1];
                row[j + 1] = Math.min(replaced, Math.min(row[j], row[j + 1]) + 1);
            }
        }
        return row[right.length()];
    }
}
