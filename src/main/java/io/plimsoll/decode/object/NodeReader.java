package io.plimsoll.decode.object;

import static io.plimsoll.decode.object.Interner.shared;
import static io.plimsoll.decode.object.SharedValues.word;

import io.plimsoll.decode.document.Field;
import io.plimsoll.model.node.Condition;
import io.plimsoll.model.node.Images;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.node.NodeAnnotations;
import io.plimsoll.model.node.Taint;
import io.plimsoll.model.pod.ScaleDownRules;
import io.plimsoll.model.quantity.Resources;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

final class NodeReader {
    private static final List<String> ADDRESS_PREFERENCE =
            List.of("InternalIP", "InternalDNS", "Hostname", "ExternalIP", "ExternalDNS");

    private NodeReader() {}

    static Node read(String name, Field object) {
        Field metadata = object.get("metadata");
        Field spec = object.get("spec");
        Field status = object.get("status");
        Resources capacity = resources(status.get("capacity"));
        return new Node(
                name,
                metadata.get("uid").textOr(""),
                metadata.get("resourceVersion").isText()
                        ? metadata.get("resourceVersion").text()
                        : "",
                metadata.get("creationTimestamp").timeOrNull(),
                metadata.get("deletionTimestamp").timeOrNull(),
                SharedValues.nodeLabels(metadata.get("labels")),
                shared(annotations(object)),
                spec.get("unschedulable").flagOr(false),
                spec.get("taints").each(NodeReader::taint),
                podCidrs(spec),
                capacity,
                status.get("allocatable").isPresent() ? resources(status.get("allocatable")) : capacity,
                status.get("conditions").each(NodeReader::condition),
                machine(status),
                shared(new Images(status.get("images").each(NodeReader::image))));
    }

    private static Resources resources(Field field) {
        return shared(Resources.of(SharedValues.resources(field)));
    }

    private static NodeAnnotations annotations(Field node) {
        Field annotations = node.get("metadata").get("annotations");
        return new NodeAnnotations(
                SharedValues.listed(annotations.get(NodeAnnotations.BOOTSTRAPPED)),
                SharedValues.listed(annotations.get(NodeAnnotations.RULE_TAINTS)),
                annotations.entries().keySet().stream()
                        .filter(key -> key.startsWith(NodeAnnotations.COMPLETED_UPSTREAM))
                        .map(key -> key.substring(NodeAnnotations.COMPLETED_UPSTREAM.length()))
                        .collect(Collectors.toUnmodifiableSet()),
                SharedValues.ignored(node),
                annotations
                        .get(ScaleDownRules.DO_NOT_DISRUPT)
                        .content()
                        .asText()
                        .equals("true"),
                annotations
                        .get(NodeAnnotations.SCALE_DOWN_DISABLED)
                        .content()
                        .asText()
                        .equals("true"));
    }

    static Taint taint(Field taint) {
        return new Taint(
                word(taint.get("key").required()),
                word(taint.get("value")),
                taint.get("effect").oneOf(Taint.Effect.values()),
                taint.get("timeAdded").timeOrNull());
    }

    private static List<String> podCidrs(Field spec) {
        List<String> all = spec.get("podCIDRs").each(Field::text);
        String first = spec.get("podCIDR").textOrNull();
        return all.isEmpty() && first != null ? List.of(first) : all;
    }

    static Condition condition(Field condition) {
        // The API server stores any word here, and the controller treats any other as neither True nor False.
        Condition.Status status = switch (condition.get("status").textOr("")) {
            case "True" -> Condition.Status.True;
            case "False" -> Condition.Status.False;
            default -> Condition.Status.Unknown;
        };
        return new Condition(
                word(condition.get("type")),
                status,
                word(condition.get("reason")),
                word(condition.get("message")),
                condition.get("lastHeartbeatTime").timeOrNull(),
                condition.get("lastTransitionTime").timeOrNull());
    }

    private static Node.Machine machine(Field status) {
        Field info = status.get("nodeInfo");
        Node.Versions versions = new Node.Versions(
                word(info.get("kubeletVersion")),
                word(info.get("containerRuntimeVersion")),
                word(info.get("kernelVersion")),
                word(info.get("osImage")),
                word(info.get("operatingSystem")),
                word(info.get("architecture")));
        return new Node.Machine(
                shared(versions),
                info.get("bootID").textOr(""),
                address(status.get("addresses").elements()),
                status.get("daemonEndpoints").get("kubeletEndpoint").get("Port").integerOr(0),
                info.get("swap")
                        .get("capacity")
                        .ifPresent(swap -> swap.quantity().units()),
                shared(Set.copyOf(SharedValues.words(status.get("declaredFeatures")))));
    }

    private static String address(List<Field> addresses) {
        return ADDRESS_PREFERENCE.stream()
                .flatMap(type -> addresses.stream()
                        .filter(address -> address.get("type").textOr("").equals(type)))
                .map(address -> address.get("address").textOr(""))
                .findFirst()
                .orElse("");
    }

    private static Images.Image image(Field image) {
        Field size = image.get("sizeBytes");
        return shared(
                new Images.Image(image.get("names").each(Field::text), size.isPresent() ? size.wholeNumber() : 0));
    }
}
