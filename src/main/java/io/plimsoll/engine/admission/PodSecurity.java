package io.plimsoll.engine.admission;

import static java.util.stream.Collectors.joining;

import io.plimsoll.model.cluster.Platform;
import io.plimsoll.model.pod.SecuritySettings;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The PodSecurity admission plugin, as a namespace's labels set it. The defaults and exemptions in the API server's
 * own configuration cannot be read, so none are assumed.
 */
public final class PodSecurity {
    private static final String LEVEL_LABEL = "pod-security.kubernetes.io/enforce";
    private static final String VERSION_LABEL = "pod-security.kubernetes.io/enforce-version";
    private static final Pattern VERSION = Pattern.compile("v1\\.(0|[1-9]\\d{0,8})");

    private PodSecurity() {}

    static boolean isEnforced(Map<String, String> namespaceLabels) {
        return !namespaceLabels.getOrDefault(LEVEL_LABEL, "privileged").equals("privileged");
    }

    /** All that {@link #refusal} reads of a namespace. */
    static List<String> policyOf(Map<String, String> namespaceLabels) {
        return List.of(
                namespaceLabels.getOrDefault(LEVEL_LABEL, "privileged"),
                namespaceLabels.getOrDefault(VERSION_LABEL, ""));
    }

    /** What the API server says after {@code is forbidden: }, or empty if it admits the pod. */
    public static Optional<String> refusal(
            SecuritySettings pod, Map<String, String> namespaceLabels, Platform platform) {
        if (!isEnforced(namespaceLabels)) {
            return Optional.empty();
        }
        Matcher pinned = VERSION.matcher(namespaceLabels.getOrDefault(VERSION_LABEL, ""));
        boolean isPinned = pinned.matches();
        int version =
                Math.min(platform.version().minor(), isPinned ? Integer.parseInt(pinned.group(1)) : Integer.MAX_VALUE);
        // A level that Kubernetes does not know is enforced as the strictest one.
        boolean restricted = !"baseline".equals(namespaceLabels.get(LEVEL_LABEL));
        String violations = Stream.concat(
                        new BaselineChecks(pod, version)
                                .violations(restricted, platform.has(Platform.Feature.ProcMountType)),
                        restricted ? new RestrictedChecks(pod, version).violations() : Stream.empty())
                .collect(joining(", "));
        return violations.isEmpty()
                ? Optional.empty()
                : Optional.of("violates PodSecurity \"%s:%s\": %s"
                        .formatted(
                                restricted ? "restricted" : "baseline",
                                isPinned ? pinned.group() : "latest",
                                violations));
    }
}
