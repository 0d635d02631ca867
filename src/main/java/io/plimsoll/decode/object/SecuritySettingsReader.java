package io.plimsoll.decode.object;

import io.plimsoll.decode.document.Field;
import io.plimsoll.decode.document.LenientField;
import io.plimsoll.model.pod.SecuritySettings;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Reads what Pod Security admission checks. A value of the wrong type counts as absent. */
final class SecuritySettingsReader {
    /** The volume types that every level allows. Without them, all replicas of a workload have equal settings. */
    private static final Set<String> ALWAYS_ALLOWED = Set.of(
            "configMap",
            "csi",
            "downwardAPI",
            "emptyDir",
            "ephemeral",
            "image",
            "persistentVolumeClaim",
            "projected",
            "secret");

    private SecuritySettingsReader() {}

    /** {@code template} is a Pod or a pod template, as it was written. */
    static SecuritySettings read(Field template) {
        LenientField pod = new LenientField(template);
        LenientField spec = pod.get("spec");
        Map<String, String> annotations = profileAnnotationsOf(template);
        return new SecuritySettings(
                isWindows(spec),
                spec.get("hostUsers").isFalse(),
                Stream.of("hostNetwork", "hostPID", "hostIPC")
                        .filter(name -> spec.get(name).isTrue())
                        .toList(),
                texts(spec.get("securityContext", "sysctls").elements().stream()
                        .map(sysctl -> sysctl.get("name"))
                        .toList()),
                annotations,
                spec.get("volumes").elements().stream()
                        .map(SecuritySettingsReader::volume)
                        .filter(volume -> !ALWAYS_ALLOWED.contains(volume.type()))
                        .toList(),
                context(spec.get("securityContext"), ""),
                Stream.of("initContainers", "containers")
                        .flatMap(list -> spec.get(list).elements().stream())
                        .map(container -> container(container, spec, annotations))
                        .toList());
    }

    static Map<String, String> profileAnnotationsOf(Field pod) {
        return profileAnnotations(new LenientField(pod).get("metadata", "annotations"));
    }

    private static boolean isWindows(LenientField spec) {
        return spec.get("os", "name").text().equals("windows");
    }

    private static Map<String, String> profileAnnotations(LenientField annotations) {
        Map<String, String> kept = new HashMap<>();
        annotations.entries().forEach((key, value) -> {
            if (SecuritySettings.isProfileAnnotation(key)) {
                kept.put(key, value.text());
            }
        });
        return Map.copyOf(kept);
    }

    private static SecuritySettings.Volume volume(LenientField volume) {
        return new SecuritySettings.Volume(
                volume.get("name").text(),
                volume.entries().entrySet().stream()
                        .filter(source -> source.getValue().isObject())
                        .map(Map.Entry::getKey)
                        .findFirst()
                        .orElse("emptyDir"));
    }

    private static SecuritySettings.ContainerSettings container(
            LenientField container, LenientField spec, Map<String, String> annotations) {
        String name = container.get("name").text();
        LenientField context = container.get("securityContext");
        boolean hostNetwork = spec.get("hostNetwork").isTrue();
        return new SecuritySettings.ContainerSettings(
                name,
                context(context, annotatedAppArmorType(name, spec, annotations)),
                context.get("privileged").isTrue(),
                !context.get("allowPrivilegeEscalation").isFalse(),
                texts(context.get("capabilities", "add").elements()),
                texts(context.get("capabilities", "drop").elements()).contains("ALL"),
                context.get("procMount").text(),
                container.get("ports").elements().stream()
                        .map(port -> port.get(hostNetwork ? "containerPort" : "hostPort")
                                .numberOr(0))
                        .filter(port -> port != 0)
                        .toList(),
                handlerHosts(container));
    }

    /** The API server copies the annotation into the container's field, unless the pod's field says the same. */
    private static String annotatedAppArmorType(String container, LenientField spec, Map<String, String> annotations) {
        boolean copied = "unconfined".equals(annotations.get(SecuritySettings.APP_ARMOR_ANNOTATION_PREFIX + container))
                && !isWindows(spec)
                && !spec.get("securityContext", "appArmorProfile", "type")
                        .text()
                        .equals("Unconfined");
        return copied ? "Unconfined" : "";
    }

    private static SecuritySettings.Context context(LenientField context, String defaultAppArmorType) {
        LenientField seLinux = context.get("seLinuxOptions");
        String appArmorType = context.get("appArmorProfile", "type").text();
        return new SecuritySettings.Context(
                context.get("runAsNonRoot").flag(),
                context.get("runAsUser").numberOr(-1) == 0,
                context.get("seccompProfile", "type").text(),
                appArmorType.isEmpty() ? defaultAppArmorType : appArmorType,
                new SecuritySettings.SeLinux(
                        seLinux.get("type").text(),
                        !seLinux.get("user").text().isEmpty(),
                        !seLinux.get("role").text().isEmpty()),
                context.get("windowsOptions", "hostProcess").isTrue());
    }

    private static List<String> handlerHosts(LenientField container) {
        List<LenientField> hosts = new ArrayList<>();
        for (LenientField handler : List.of(
                container.get("livenessProbe"),
                container.get("readinessProbe"),
                container.get("startupProbe"),
                container.get("lifecycle", "postStart"),
                container.get("lifecycle", "preStop"))) {
            if (handler.isPresent()) {
                hosts.add(handler.get("httpGet", "host"));
                hosts.add(handler.get("tcpSocket", "host"));
            }
        }
        return texts(hosts);
    }

    private static List<String> texts(List<LenientField> values) {
        List<String> texts = new ArrayList<>();
        for (LenientField value : values) {
            if (!value.text().isEmpty()) {
                texts.add(value.text());
            }
        }
        return List.copyOf(texts);
    }
}
