package io.plimsoll.decode.object;

import static io.plimsoll.decode.object.Interner.shared;
import static io.plimsoll.decode.object.SharedValues.word;
import static io.plimsoll.decode.object.SharedValues.words;

import io.plimsoll.decode.document.Field;
import io.plimsoll.model.ObjectKey;
import io.plimsoll.model.Selector;
import io.plimsoll.model.device.Device;
import io.plimsoll.model.device.DeviceClaim;
import io.plimsoll.model.device.DeviceClass;
import io.plimsoll.model.device.DeviceId;
import io.plimsoll.model.device.NodeReach;
import io.plimsoll.model.device.PodResourceClaim;
import io.plimsoll.model.device.ResourceClaim;
import io.plimsoll.model.device.ResourceSlice;
import io.plimsoll.model.device.Semver;
import io.plimsoll.model.device.UnevaluatedField;
import io.plimsoll.model.pod.Constraints;
import io.plimsoll.model.pod.Pod;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the kinds of {@code resource.k8s.io}. A file may also have them in the beta versions. */
final class DeviceReader {
    private DeviceReader() {}

    static DeviceClass deviceClass(String name, Field object) {
        Field spec = object.get("spec");
        return new DeviceClass(
                name,
                selectors(spec),
                spec.get("extendedResourceName").textOrNull(),
                object.get("metadata").get("creationTimestamp").timeOrNull());
    }

    static ResourceSlice slice(String name, Field spec) {
        String driver = word(spec.get("driver").required());
        Field pool = spec.get("pool");
        String poolName = word(pool.get("name").required());
        NodeReach reach = reach(spec);
        return new ResourceSlice(
                name,
                driver,
                poolName,
                pool.get("generation").isPresent() ? pool.get("generation").wholeNumber() : 0,
                pool.get("resourceSliceCount").integerOr(1),
                reach,
                spec.get("devices")
                        .each(device -> device(
                                new DeviceId(
                                        driver,
                                        poolName,
                                        word(device.get("name").required())),
                                device.get("basic").isPresent() ? device.get("basic") : device,
                                reach)));
    }

    private static Device device(DeviceId id, Field device, NodeReach ofSlice) {
        Set<UnevaluatedField> unevaluated = EnumSet.noneOf(UnevaluatedField.class);
        Stream.of(UnevaluatedField.taints, UnevaluatedField.consumesCounters, UnevaluatedField.bindingConditions)
                .filter(field -> !device.get(field.name()).elements().isEmpty())
                .forEach(unevaluated::add);
        if (device.get("allowMultipleAllocations").flagOr(false)) {
            unevaluated.add(UnevaluatedField.allowMultipleAllocations);
        }
        Map<String, Map<String, Object>> attributes = byDomain(id.driver(), device.get("attributes"), attribute -> {
            Optional<Object> value = attribute(attribute);
            if (value.isEmpty()) {
                unevaluated.add(UnevaluatedField.listAttributes);
            }
            return value;
        });
        return new Device(
                id,
                attributes,
                byDomain(
                        id.driver(),
                        device.get("capacity"),
                        amount -> Optional.of((amount.isObject() ? amount.get("value") : amount).quantity())),
                ofSlice.equals(NodeReach.ALL) ? reach(device) : ofSlice,
                shared(Set.copyOf(unevaluated)));
    }

    /** A name without a domain is in the driver's. */
    private static <T> Map<String, Map<String, T>> byDomain(
            String driver, Field values, Function<Field, Optional<T>> reader) {
        Map<String, Map<String, T>> domains = new HashMap<>();
        values.entries()
                .forEach((name, field) -> reader.apply(field).ifPresent(value -> {
                    int slash = name.indexOf('/');
                    domains.computeIfAbsent(
                                    slash < 0 ? driver : shared(name.substring(0, slash)), domain -> new HashMap<>())
                            .put(shared(name.substring(slash + 1)), shared(value));
                }));
        domains.replaceAll((domain, ofDomain) -> shared(Map.copyOf(ofDomain)));
        return shared(Map.copyOf(domains));
    }

    private static Optional<Object> attribute(Field attribute) {
        Field version = attribute.get("version");
        if (version.isPresent()) {
            return Optional.of(Semver.parse(version.text())
                    .orElseThrow(() ->
                            version.invalid("must be a semantic version such as 1.2.3, not " + version.describe())));
        }
        return Optional.<Object>ofNullable(attribute.get("int").ifPresent(Field::wholeNumber))
                .or(() -> Optional.ofNullable(attribute.get("bool").ifPresent(flag -> flag.flagOr(false))))
                .or(() -> Optional.ofNullable(attribute.get("string").ifPresent(Field::text)));
    }

    /** An allocation names its node in a selector, and a slice in {@code nodeName}. */
    private static NodeReach reach(Field owner) {
        List<Constraints.NodeTerm> terms = owner.get("nodeSelector").ifPresent(ConstraintsReader::nodeTerms);
        Optional<String> named =
                Optional.ofNullable(owner.get("nodeName").textOrNull()).or(() -> onlyNodeOf(terms));
        return shared(named.map(name -> new NodeReach(shared(name), null)).orElseGet(() -> new NodeReach(null, terms)));
    }

    private static Optional<String> onlyNodeOf(@Nullable List<Constraints.NodeTerm> terms) {
        if (terms == null || terms.size() != 1 || !terms.get(0).labels().isEmpty()) {
            return Optional.empty();
        }
        Selector fields = terms.get(0).fields();
        return fields.requirements().stream()
                .flatMap(field -> field.values().stream())
                .findFirst()
                .filter(name -> fields.equals(Selector.of(Map.of(Constraints.NodeTerm.NAME_FIELD, name))));
    }

    static ResourceClaim claim(ObjectKey key, Field object) {
        Field metadata = object.get("metadata");
        Field status = object.get("status");
        Pod.Owner owner = PodReader.controller(metadata);
        return new ResourceClaim(
                key,
                devices(object.get("spec")),
                owner != null && owner.kind().equals("Pod"),
                metadata.get("deletionTimestamp").isPresent(),
                status.get("allocation").ifPresent(DeviceReader::allocation),
                status.get("reservedFor")
                        .each(consumer -> new ResourceClaim.Consumer(
                                word(consumer.get("resource")),
                                consumer.get("name").textOr(""))));
    }

    private static ResourceClaim.Allocation allocation(Field allocation) {
        return new ResourceClaim.Allocation(
                allocation
                        .get("devices")
                        .get("results")
                        .each(result -> new ResourceClaim.Result(
                                new DeviceId(
                                        word(result.get("driver")),
                                        word(result.get("pool")),
                                        word(result.get("device"))),
                                result.get("adminAccess").flagOr(false))),
                reach(allocation));
    }

    /** {@code spec} is that of a ResourceClaim. */
    static DeviceClaim devices(Field spec) {
        Field devices = spec.get("devices");
        Set<UnevaluatedField> unevaluated = EnumSet.noneOf(UnevaluatedField.class);
        List<DeviceClaim.MatchAttribute> constraints = new ArrayList<>();
        for (Field constraint : devices.get("constraints").elements()) {
            if (constraint.get("distinctAttribute").isPresent()) {
                unevaluated.add(UnevaluatedField.distinctAttribute);
            } else {
                constraints.add(DeviceClaim.MatchAttribute.of(
                        word(constraint.get("matchAttribute")), words(constraint.get("requests"))));
            }
        }
        if (devices.get("requests").elements().stream()
                .flatMap(request -> alternativesOf(request).stream())
                .anyMatch(each -> each.get("capacity").isPresent())) {
            unevaluated.add(UnevaluatedField.capacity);
        }
        return shared(new DeviceClaim(
                devices.get("requests").each(DeviceReader::request),
                List.copyOf(constraints),
                Set.copyOf(unevaluated)));
    }

    /** In v1beta1, the fields of {@code exactly} are in the request itself. */
    static List<Field> alternativesOf(Field request) {
        List<Field> listed = request.get("firstAvailable").elements();
        return listed.isEmpty()
                ? List.of(request.get("exactly").isPresent() ? request.get("exactly") : request)
                : listed;
    }

    private static DeviceClaim.Request request(Field request) {
        String name = word(request.get("name"));
        boolean isListed = !request.get("firstAvailable").elements().isEmpty();
        return new DeviceClaim.Request(
                name,
                alternativesOf(request).stream()
                        .map(each -> new DeviceClaim.Alternative(
                                isListed ? name + "/" + word(each.get("name")) : name,
                                word(each.get("deviceClassName")),
                                selectors(each),
                                each.get("allocationMode").textOr("").equals("All"),
                                count(each.get("count")),
                                each.get("adminAccess").flagOr(false)))
                        .toList());
    }

    /** The API server stores zero as one. */
    private static int count(Field count) {
        return count.isPresent() ? (int) Math.max(1, Math.min(Integer.MAX_VALUE, count.wholeNumber())) : 1;
    }

    private static List<String> selectors(Field owner) {
        return owner.get("selectors").each(selector -> word(selector.get("cel").get("expression")));
    }

    static List<PodResourceClaim> podClaims(Field spec) {
        return shared(spec.get("resourceClaims").each(claim -> {
            Field template = claim.get("resourceClaimTemplateName");
            boolean isFromTemplate = template.textOrNull() != null;
            return new PodResourceClaim(
                    word(claim.get("name")),
                    word(isFromTemplate ? template : claim.get("resourceClaimName")),
                    isFromTemplate);
        }));
    }

    static Map<String, String> generatedClaims(Field podStatus) {
        Field statuses = podStatus.get("resourceClaimStatuses");
        return !statuses.isPresent()
                ? Map.of()
                : statuses.elements().stream()
                        .filter(claim -> claim.get("resourceClaimName").isPresent())
                        .collect(Collectors.toUnmodifiableMap(
                                claim -> word(claim.get("name")),
                                claim -> claim.get("resourceClaimName").text(),
                                (first, second) -> first));
    }
}
