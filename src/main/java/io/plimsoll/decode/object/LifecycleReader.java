package io.plimsoll.decode.object;

import io.plimsoll.decode.document.Field;
import io.plimsoll.model.pod.Lifecycle;
import io.plimsoll.model.pod.Probe;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a pod's probes, hooks and policies. Commands are inspected but never stored. */
final class LifecycleReader {

    private static final List<String> ACTIONS = List.of("httpGet", "tcpSocket", "grpc", "exec", "sleep");
    static final List<String> MOUNTED =
            List.of("configMap", "secret", "persistentVolumeClaim", "ephemeral", "hostPath", "csi", "nfs");
    private static final Pattern FOR_MONITORING =
            Pattern.compile("health|probe|metric|prom\\b|telemetry|exporter|pprof|debug|jmx");
    private static final Pattern SLEEP = Pattern.compile("(?<![\\w-])sleep +(\\d{1,9})(?:\\.\\d+)?([smh]?)(?![\\w.])");

    /** After any of this shell syntax, a sleep may be skipped, interrupted or run in the background. */
    private static final Pattern BRANCH = Pattern.compile(
            "(?:^|[;&|(\\n]|-c)\\s{0,40}(?:while|until|for|if|case|timeout)\\s|\\|\\||(?:sleep [^;&\\n]{1,20})?(?<![&>])&(?![&>])");

    private LifecycleReader() {}

    static Lifecycle read(Field pod) {
        Field spec = pod.get("spec");
        Lifecycle.RestartPolicy policy = policy(spec, Lifecycle.RestartPolicy.Always);
        Lifecycle.RestartPolicy ofInit =
                policy == Lifecycle.RestartPolicy.Never ? policy : Lifecycle.RestartPolicy.OnFailure;
        Field grace = spec.get("terminationGracePeriodSeconds");
        List<Lifecycle.Checks> checks =
                new ArrayList<>(spec.get("initContainers").each(container -> checks(container, ofInit)));
        checks.addAll(spec.get("containers").each(container -> checks(container, policy)));
        return new Lifecycle(
                policy,
                grace.isPresent()
                        ? Math.max(0, Math.min(Integer.MAX_VALUE, grace.wholeNumber()))
                        : Lifecycle.DEFAULT_GRACE_SECONDS,
                List.copyOf(checks),
                spec.get("volumes").elements().stream().anyMatch(volume -> StorageReader.hasAny(volume, MOUNTED)),
                SharedValues.ignored(pod),
                ScaleDownRulesReader.read(pod),
                AdmissionSettingsReader.read(pod));
    }

    private static Lifecycle.RestartPolicy policy(Field owner, Lifecycle.RestartPolicy fallback) {
        Field policy = owner.get("restartPolicy");
        return policy.textOrNull() == null ? fallback : policy.oneOf(Lifecycle.RestartPolicy.values());
    }

    private static Lifecycle.Checks checks(Field container, Lifecycle.RestartPolicy podPolicy) {
        Field liveness = container.get("livenessProbe");
        Field readiness = container.get("readinessProbe");
        return new Lifecycle.Checks(
                container.get("name").textOr(""),
                policy(container, podPolicy),
                ports(container),
                container.get("startupProbe").ifPresent(LifecycleReader::probe),
                liveness.ifPresent(LifecycleReader::probe),
                readiness.ifPresent(LifecycleReader::probe),
                hasEqualProbes(container),
                container.get("lifecycle").get("postStart").ifPresent(LifecycleReader::hook),
                container.get("lifecycle").get("preStop").ifPresent(LifecycleReader::hook));
    }

    /** Whether the liveness and the readiness probe ask the same. */
    static boolean hasEqualProbes(Field container) {
        Field liveness = container.get("livenessProbe");
        Field readiness = container.get("readinessProbe");
        return liveness.isPresent()
                && readiness.isPresent()
                && question(liveness, container).equals(question(readiness, container));
    }

    private static Lifecycle.Ports ports(Field container) {
        List<Field> ports = container.get("ports").elements();
        if (ports.isEmpty()) {
            return Lifecycle.Ports.NONE;
        }
        boolean serves = ports.stream()
                .anyMatch(port -> port.get("protocol").textOr("TCP").equals("TCP")
                        && !FOR_MONITORING
                                .matcher(port.get("name").textOr("") + " "
                                        + container.get("name").textOr(""))
                                .find());
        return serves ? Lifecycle.Ports.SERVING : Lifecycle.Ports.OTHER;
    }

    /** The API server treats zero as not set. */
    private static Probe probe(Field probe) {
        return new Probe(
                action(probe),
                probe.get("initialDelaySeconds").countOr(0),
                positiveOr(probe.get("periodSeconds"), 10),
                positiveOr(probe.get("timeoutSeconds"), 1),
                positiveOr(probe.get("failureThreshold"), 3),
                probe.get("terminationGracePeriodSeconds")
                        .ifPresent(grace -> Math.min(Integer.MAX_VALUE, grace.wholeNumber())));
    }

    private static int positiveOr(Field count, int fallback) {
        return count.countOr(0) == 0 ? fallback : count.countOr(0);
    }

    static String kindOf(Field handler) {
        for (String kind : ACTIONS) {
            if (handler.has(kind)) {
                return kind;
            }
        }
        return "none";
    }

    /** A URL's query may hold a token. */
    static String withoutQuery(String path) {
        int query = path.indexOf('?');
        return query < 0 ? path : path.substring(0, query);
    }

    private static String action(Field handler) {
        String kind = kindOf(handler);
        Field target = handler.get(kind);
        String path = withoutQuery(target.get("path").textOr(""));
        return target.get("port").isPresent() ? kind + " :" + scalar(target.get("port")) + path : kind;
    }

    private static List<Object> question(Field probe, Field container) {
        String kind = kindOf(probe);
        Field target = probe.get(kind);
        String port = scalar(target.get("port"));
        String number = container.get("ports").elements().stream()
                .filter(declared -> port.equals(declared.get("name").textOrNull()))
                .map(declared -> scalar(declared.get("containerPort")))
                .findFirst()
                .orElse(port);
        return List.of(
                kind,
                number,
                target.get("host").textOr(""),
                target.get("path").textOr("/"),
                target.get("service").textOr(""),
                command(target),
                target.get("httpHeaders")
                        .each(header -> scalar(header.get("name")) + ":" + scalar(header.get("value"))));
    }

    private static Lifecycle.Hook hook(Field hook) {
        return new Lifecycle.Hook(sleepSeconds(hook));
    }

    /** Null if the hook is not known to sleep. */
    static @Nullable Long sleepSeconds(Field hook) {
        Field action = hook.get("sleep").get("seconds");
        Long seconds = action.isPresent() ? Long.valueOf(action.wholeNumber()) : sleepIn(command(hook.get("exec")));
        return seconds == null ? null : Long.valueOf(Math.min(Integer.MAX_VALUE, seconds));
    }

    private static @Nullable Long sleepIn(String script) {
        Matcher branch = BRANCH.matcher(script);
        return SLEEP.matcher(branch.find() ? script.substring(0, branch.start()) : script)
                .results()
                .map(sleep -> Long.parseLong(sleep.group(1))
                        * switch (sleep.group(2)) {
                            case "m" -> 60;
                            case "h" -> 3600;
                            default -> 1;
                        })
                .reduce(Long::sum)
                .orElse(null);
    }

    private static String command(Field exec) {
        Field command = exec.get("command");
        return command.isList() ? String.join(" ", command.each(LifecycleReader::scalar)) : "";
    }

    private static String scalar(Field value) {
        if (!value.isPresent()) {
            return "";
        }
        return value.isText() ? value.text() : value.describe();
    }
}
