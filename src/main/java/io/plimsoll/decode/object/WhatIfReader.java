package io.plimsoll.decode.object;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.plimsoll.decode.document.Field;
import io.plimsoll.decode.document.InputLimits;
import io.plimsoll.decode.document.InputTooLargeException;
import io.plimsoll.decode.kubelet.SettingsPatch;
import io.plimsoll.decode.schema.ServedKinds;
import io.plimsoll.model.NodeShape;
import io.plimsoll.model.Selector;
import io.plimsoll.model.WhatIf;
import io.plimsoll.model.node.Taint;
import io.plimsoll.model.quantity.ResourceList;
import io.plimsoll.model.quantity.ResourceNames;
import io.plimsoll.model.workload.Manifests;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads the body of a simulation. An unknown field is refused, since ignoring it would look like success. */
public final class WhatIfReader {

    private static final int MAX_NEW_NODES = 2000;

    private static final int MAX_RECONFIGURATIONS = 100;
    private static final int MAX_TRAITS = 200;
    private static final Pattern STANDARD_RESOURCE =
            Pattern.compile("cpu|memory|pods|ephemeral-storage|hugepages-\\w+");
    private static final List<String> CHANGES =
            List.of("loseNodes", "loseZones", "drainNodes", "addNodes", "reconfigure");

    private WhatIfReader() {}

    /** The manifests in it are read without a cluster's schemas. */
    public static WhatIf read(Field body) {
        return read(
                body,
                (bytes, namespace) -> ManifestStream.read(
                        bytes,
                        new ManifestStream.Options(
                                namespace,
                                ModelReader.DEFAULT_NAMESPACE,
                                ServedKinds.withoutCluster("no cluster was asked"),
                                false)));
    }

    /** {@code manifests} reads a stream of manifests, given the namespace for those that name none. */
    public static WhatIf read(Field body, BiFunction<byte[], Optional<Field>, Manifests> manifests) {
        allowOnly(
                body,
                Stream.concat(
                                CHANGES.stream(),
                                Stream.of("manifests", "namespace", "autoscale", "nodesDeleted", "outOfService"))
                        .toList());
        if (CHANGES.stream().allMatch(change -> body.get(change).elements().isEmpty())) {
            throw body.invalid("must have at least one of " + String.join(", ", CHANGES));
        }
        List<WhatIf.Addition> additions = body.get("addNodes").each(WhatIfReader::addition);
        if (additions.stream().mapToLong(WhatIf.Addition::count).sum() > MAX_NEW_NODES) {
            throw new InputTooLargeException("addNodes asks for more than " + MAX_NEW_NODES + " nodes");
        }
        if (body.get("reconfigure").elements().size() > MAX_RECONFIGURATIONS) {
            throw new InputTooLargeException("reconfigure has more than " + MAX_RECONFIGURATIONS + " entries");
        }
        Optional<Field> namespace = Optional.of(body.get("namespace")).filter(Field::isPresent);
        if (namespace.isPresent() && !body.get("manifests").isPresent()) {
            throw namespace.get().invalid("is only for manifests, and there are none");
        }
        boolean nodesDeleted = body.get("nodesDeleted").flagOr(false);
        boolean outOfService = body.get("outOfService").flagOr(false);
        if (nodesDeleted && outOfService) {
            throw body.get("outOfService")
                    .invalid("cannot be combined with nodesDeleted: a deleted Node has no taints");
        }
        List<String> warnings = new ArrayList<>();
        return new WhatIf(
                names(body.get("loseNodes")),
                names(body.get("loseZones")),
                names(body.get("drainNodes")),
                additions,
                body.get("reconfigure").each(entry -> reconfiguration(entry, warnings)),
                body.get("manifests").ifPresent(field -> manifests.apply(streamOf(field), namespace)),
                body.get("autoscale").flagOr(false),
                nodesDeleted,
                outOfService,
                warnings);
    }

    private static Set<String> names(Field list) {
        return new TreeSet<>(list.each(Field::text));
    }

    private static WhatIf.Addition addition(Field entry) {
        allowOnly(entry, List.of("like", "count", "allocatable", "labels", "taints"));
        int count = entry.get("count").integerOr(1);
        if (count < 1) {
            throw entry.get("count").invalid("must be 1 or more, not " + count);
        }
        return new WhatIf.Addition(shape(entry), count);
    }

    private static NodeShape shape(Field entry) {
        Field allocatable = entry.get("allocatable");
        allocatable.entries().forEach((name, amount) -> {
            if (!STANDARD_RESOURCE.matcher(name).matches() && !(name.contains("/") && NameSyntax.isLabelKey(name))) {
                throw amount.invalid("is not a resource of a node, such as cpu, memory, pods or nvidia.com/gpu");
            }
            amount.required();
        });
        ResourceList amounts = SharedValues.resources(allocatable);
        if (!entry.get("like").isPresent() && !(amounts.has(ResourceNames.CPU) && amounts.has(ResourceNames.MEMORY))) {
            throw entry.invalid("must have like, or allocatable with cpu and memory");
        }
        NameSyntax.checkLabels(entry.get("labels"));
        if (amounts.quantities().size()
                        + entry.get("labels").entries().size()
                        + entry.get("taints").elements().size()
                > MAX_TRAITS) {
            throw new InputTooLargeException(
                    "an entry of addNodes has more than " + MAX_TRAITS + " resources, labels and taints");
        }
        return new NodeShape(
                entry.get("like").ifPresent(Field::text),
                amounts,
                SharedValues.labels(entry.get("labels")),
                entry.get("taints").ifPresent(taints -> taints.each(WhatIfReader::taint)));
    }

    private static Taint taint(Field taint) {
        allowOnly(taint, List.of("key", "value", "effect"));
        NameSyntax.checkLabelKey(taint.get("key"));
        NameSyntax.checkLabelValue(taint.get("value"));
        return NodeReader.taint(taint);
    }

    /** The field is a file's text, or a list of objects. */
    private static byte[] streamOf(Field manifests) {
        if (manifests.isText()) {
            return manifests.text().getBytes(UTF_8);
        }
        if (!manifests.isList()) {
            throw manifests.invalid(
                    "must be the text of a YAML or JSON file, or a list of objects, not " + manifests.describe());
        }
        StringBuilder stream = new StringBuilder();
        for (Field object : manifests.elements()) {
            stream.append(object.asKubectlReadsIt()).append('\n');
            if (stream.length() > InputLimits.BODY_BYTES) {
                throw new InputTooLargeException("with their aliases expanded, the manifests are larger than "
                        + (InputLimits.BODY_BYTES >> 20) + " MiB");
            }
        }
        return stream.toString().getBytes(UTF_8);
    }

    private static WhatIf.Reconfiguration reconfiguration(Field entry, List<String> warnings) {
        allowOnly(entry, List.of("labelSelector", "kubeletConfig", "flags"));
        SettingsPatch patch = SettingsPatch.of(entry.get("kubeletConfig"), entry.get("flags"));
        if (patch.isEmpty()) {
            throw entry.invalid(("does not change any reservation, eviction threshold, pod limit or swap setting. "
                            + String.join(" ", patch.warnings()))
                    .strip());
        }
        warnings.addAll(patch.warnings());
        Field selector = entry.get("labelSelector");
        return new WhatIf.Reconfiguration(
                selector.isPresent() ? selector.parsedWith(SelectorParser::parse) : Selector.EVERYTHING, patch);
    }

    static void allowOnly(Field object, List<String> known) {
        object.entries().forEach((name, value) -> {
            if (!known.contains(name)) {
                throw value.invalid("is not a known field. The fields here are " + String.join(", ", known));
            }
        });
    }
}
