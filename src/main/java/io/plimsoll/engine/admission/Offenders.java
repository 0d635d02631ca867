package io.plimsoll.engine.admission;

import static java.util.stream.Collectors.joining;

import io.plimsoll.model.pod.SecuritySettings;
import io.plimsoll.model.pod.SecuritySettings.ContainerSettings;
import io.plimsoll.model.pod.SecuritySettings.Context;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The parts of a pod that fail one Pod Security check, and the API server's wording for them.
 *
 * @param pod whether the pod's own securityContext is one of them
 * @param values what they set that is not allowed, sorted
 */
record Offenders(boolean pod, List<String> containers, List<String> values) {
    private static final Offenders NONE = new Offenders(false, List.of(), List.of());

    static Offenders containers(SecuritySettings pod, Predicate<ContainerSettings> fails) {
        return containersWith(pod, container -> fails.test(container) ? Stream.of("") : Stream.empty());
    }

    static Offenders containersWith(SecuritySettings pod, Function<ContainerSettings, Stream<String>> forbidden) {
        List<String> names = new ArrayList<>();
        List<String> values = new ArrayList<>();
        for (ContainerSettings container : pod.containers()) {
            int before = values.size();
            forbidden.apply(container).forEach(values::add);
            if (values.size() > before) {
                names.add(container.name());
            }
        }
        return names.isEmpty() ? NONE : new Offenders(false, names, sorted(values.stream()));
    }

    static Offenders contexts(SecuritySettings pod, Predicate<Context> fails) {
        return contextsWith(pod, context -> fails.test(context) ? Stream.of("") : Stream.empty());
    }

    static Offenders contextsWith(SecuritySettings pod, Function<Context, Stream<String>> forbidden) {
        Offenders containers = containersWith(pod, container -> forbidden.apply(container.context()));
        List<String> ofPod = forbidden.apply(pod.context()).toList();
        return ofPod.isEmpty()
                ? containers
                : new Offenders(
                        true,
                        containers.containers(),
                        sorted(Stream.concat(ofPod.stream(), containers.values().stream())));
    }

    boolean isEmpty() {
        return !pod && containers.isEmpty();
    }

    /** Such as {@code pod and containers "a", "b"}. */
    String subject() {
        if (containers.isEmpty()) {
            return "pod";
        }
        return (pod ? "pod and " : "") + named("container", containers);
    }

    /** The subject and this predicate, if there is any offender. */
    Optional<String> sentence(String predicate) {
        return isEmpty() ? Optional.empty() : Optional.of(subject() + " " + predicate);
    }

    /** As {@link #sentence}, with the values after the predicate. */
    Optional<String> sentenceWithValues(String predicate) {
        return isEmpty() ? Optional.empty() : sentence(predicate + " " + quoted(values));
    }

    static Stream<String> violation(String check, Optional<String> detail) {
        return detail.map(text -> check + " (" + text + ")").stream();
    }

    static Optional<String> joined(String separator, Stream<String> parts) {
        return Optional.of(parts.collect(joining(separator))).filter(text -> !text.isEmpty());
    }

    /** Such as {@code volumes "a", "b"}. */
    static String named(String noun, List<String> names) {
        return plural(noun, names) + " " + quoted(names);
    }

    static String plural(String noun, List<?> items) {
        return items.size() == 1 ? noun : noun + "s";
    }

    static String use(List<?> subjects) {
        return subjects.size() == 1 ? "uses " : "use ";
    }

    static String quoted(List<String> values) {
        return '"' + String.join("\", \"", values) + '"';
    }

    static List<String> sorted(Stream<String> values) {
        return values.distinct().sorted().toList();
    }
}
