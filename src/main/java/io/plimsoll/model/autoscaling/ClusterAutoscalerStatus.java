package io.plimsoll.model.autoscaling;

import io.plimsoll.model.ObjectKey;
import io.plimsoll.model.cluster.Catalog;
import io.plimsoll.model.cluster.Kind;
import java.util.List;
import java.util.Optional;

/** What cluster-autoscaler writes into its status ConfigMap. It has no labels, taints or machine sizes. */
public record ClusterAutoscalerStatus(State state, List<NodeGroup> groups) implements Catalog.Entry {

    public static final ObjectKey KEY = new ObjectKey("kube-system", "cluster-autoscaler-status");

    public enum State {
        HEALTHY,
        /** Too many nodes are unready, so it neither adds nor removes any. */
        UNHEALTHY,
        /** It is still starting, or writes a format that Plimsoll does not know. */
        UNKNOWN
    }

    /**
     * One node group.
     *
     * @param target the size that the cloud provider has been asked for
     * @param scaleUp such as {@code InProgress} or {@code Backoff}
     * @param backoffError the cloud provider's message; empty if there is none
     */
    public record NodeGroup(
            String name, boolean isHealthy, int target, int minSize, int maxSize, String scaleUp, String backoffError) {

        public boolean isTooUnhealthyToGrow() {
            return !isHealthy || scaleUp.equals("Unhealthy");
        }

        /** A scale-up has failed, and the next one has to wait. */
        public boolean isInBackoff() {
            return scaleUp.equals("Backoff");
        }

        /** GKE names a group by its URL. */
        public String shortName() {
            return name.substring(name.lastIndexOf('/') + 1);
        }
    }

    public static Optional<ClusterAutoscalerStatus> in(Catalog catalog) {
        return catalog.find(Kind.ConfigMap, KEY, ClusterAutoscalerStatus.class);
    }
}
