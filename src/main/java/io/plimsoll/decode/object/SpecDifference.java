package io.plimsoll.decode.object;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;
import java.util.function.BiPredicate;

/**
 * Finds the ways in which the specs of one workload's pods usually differ. A DaemonSet's pods differ in their affinity,
 * a StatefulSet's in their claims, and pods that an autoscaler sizes in their requests.
 */
final class SpecDifference {
    private static final String CLAIM = "persistentVolumeClaim";

    private boolean inAffinityOrClaims;
    private boolean inContainerResources;
    private boolean inAnythingElse;

    SpecDifference(JsonNode one, JsonNode other) {
        inAnythingElse = !areObjectsOfOneSize(one, other);
        for (Map.Entry<String, JsonNode> field : one.properties()) {
            JsonNode others = other.path(field.getKey());
            if (!inAnythingElse && !field.getValue().equals(others)) {
                compare(field.getKey(), field.getValue(), others);
            }
        }
    }

    boolean inAffinityOrClaims() {
        return inAffinityOrClaims;
    }

    boolean inContainerResources() {
        return inContainerResources;
    }

    /** The node's name and the name of the service account token's volume do not count. */
    boolean inAnythingElse() {
        return inAnythingElse;
    }

    private void compare(String name, JsonNode one, JsonNode other) {
        switch (other.isMissingNode() ? "" : name) {
            case "nodeName" -> {}
            case "affinity" -> inAffinityOrClaims = true;
            case "containers", "initContainers" -> {
                inContainerResources = true;
                inAnythingElse |= !allPairs(one, other, (a, b) -> areEqualExcept("resources", a, b));
            }
            case "volumes" -> inAnythingElse |= !allPairs(one, other, this::compareVolumes);
            default -> inAnythingElse = true;
        }
    }

    /** Returns whether they differ in the claim at most. The source of a token's volume is not decoded. */
    private boolean compareVolumes(JsonNode one, JsonNode other) {
        if (one.equals(other) || (hasOnlyAName(one) && hasOnlyAName(other))) {
            return true;
        }
        inAffinityOrClaims = true;
        return one.path(CLAIM).isObject() && other.path(CLAIM).isObject() && areEqualExcept(CLAIM, one, other);
    }

    private static boolean hasOnlyAName(JsonNode volume) {
        return volume.size() == 1 && volume.has("name");
    }

    private static boolean allPairs(JsonNode list, JsonNode other, BiPredicate<JsonNode, JsonNode> test) {
        boolean met = list.isArray() && other.isArray() && list.size() == other.size();
        for (int index = 0; met && index < list.size(); index++) {
            met = test.test(list.path(index), other.path(index));
        }
        return met;
    }

    private static boolean areEqualExcept(String name, JsonNode one, JsonNode other) {
        if (!areObjectsOfOneSize(one, other) || one.has(name) != other.has(name)) {
            return false;
        }
        for (Map.Entry<String, JsonNode> field : one.properties()) {
            if (!field.getKey().equals(name) && !field.getValue().equals(other.path(field.getKey()))) {
                return false;
            }
        }
        return true;
    }

    private static boolean areObjectsOfOneSize(JsonNode one, JsonNode other) {
        return one.isObject() && other.isObject() && one.size() == other.size();
    }
}
