package io.plimsoll.model.pod;

import static java.util.stream.Collectors.joining;

import io.plimsoll.model.Selector;
import io.plimsoll.model.device.PodResourceClaim;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.node.Taint;
import io.plimsoll.model.storage.PersistentVolumeClaim;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import jdk.internal.ValueBased;
import org.jspecify.annotations.Nullable;

/**
 * What a pod's spec says about where and when it may run. The replicas of a workload share one instance.
 */
@ValueBased
public record Constraints(
        String schedulerName,
        Priority priority,
        List<String> gates,
        List<Toleration> tolerations,
        Map<String, String> nodeSelector,
        NodeAffinity nodeAffinity,
        PodAffinity podAffinity,
        PodAffinity podAntiAffinity,
        List<Spread> spread,
        Volumes volumes,
        List<PodResourceClaim> resourceClaims,
        Set<Use> uses) {

    /** The parts of a spec of which only the presence matters. */
    public enum Use {

        /** {@code activeDeadlineSeconds}, which a quota's scope can ask for. */
        ACTIVE_DEADLINE,
        /** A container's restart rule with the action {@code RestartAllContainers}. */
        RESTART_ALL_CONTAINERS,
        /** It is scheduled together with other pods, as a gang. */
        SCHEDULING_GROUP
    }

    public boolean uses(Use use) {
        return uses.contains(use);
    }

    public boolean claimsDevices() {
        return !resourceClaims.isEmpty();
    }

    public record Priority(String className, int value, boolean preempts) {
        /** The values of the two built-in classes. No other class may reach them. */
        public static final int CLUSTER_CRITICAL = 2_000_000_000;

        public static final int NODE_CRITICAL = CLUSTER_CRITICAL + 1000;

        public static Optional<Priority> builtIn(String className) {
            return switch (className) {
                case "system-node-critical" -> Optional.of(new Priority(className, NODE_CRITICAL, true));
                case "system-cluster-critical" -> Optional.of(new Priority(className, CLUSTER_CRITICAL, true));
                default -> Optional.empty();
            };
        }
    }

    /**
     * One toleration.
     *
     * @param key empty to match every key
     * @param value null to match every value
     * @param effect null to match every effect
     * @param seconds null if there is no time limit
     */
    public record Toleration(
            String key,
            @Nullable String value,
            Taint.@Nullable Effect effect,
            @Nullable Long seconds,
            Comparison comparison) {

        /** How the taint's value must compare with the toleration's. */
        public enum Comparison {
            Equal("="),
            Gt(">"),
            Lt("<");

            private final String sign;

            Comparison(String sign) {
                this.sign = sign;
            }

            /** Gt and Lt match only if both values are integers without a plus sign or leading zeros. */
            boolean holds(String ofTaint, String own) {
                if (this == Equal) {
                    return own.equals(ofTaint);
                }
                if (!INTEGER.matcher(ofTaint).matches() || !INTEGER.matcher(own).matches()) {
                    return false;
                }
                return new BigInteger(ofTaint).compareTo(new BigInteger(own)) == (this == Gt ? 1 : -1);
            }
        }

        private static final Pattern INTEGER = Pattern.compile("0|-?[1-9]\\d{0,18}");

        public Toleration(String key, @Nullable String value, Taint.@Nullable Effect effect, @Nullable Long seconds) {
            this(key, value, effect, seconds, Comparison.Equal);
        }

        public static boolean anyTolerates(List<Toleration> tolerations, Taint taint) {
            for (Toleration toleration : tolerations) {
                if (toleration.tolerates(taint)) {
                    return true;
                }
            }
            return false;
        }

        public boolean tolerates(Taint taint) {
            return (effect == null || effect == taint.effect())
                    && (key.isEmpty() || key.equals(taint.key()))
                    && (value == null || comparison.holds(taint.value(), value));
        }

        @Override
        public String toString() {
            return (key.isEmpty() ? "*" : key)
                    + (value == null || value.isEmpty() ? "" : comparison.sign + value)
                    + (effect == null ? "" : ":" + effect)
                    + (seconds == null ? " for ever" : " for " + seconds + " s");
        }
    }

    /**
     * Node affinity.
     *
     * @param required terms of which one must match; null if the pod requires nothing, because an empty list matches no
     *     node
     */
    public record NodeAffinity(@Nullable List<NodeTerm> required, List<Weighted<NodeTerm>> preferred) {}

    public record NodeTerm(Selector labels, Selector fields) {
        public static final String NAME_FIELD = "metadata.name";

        /** True if {@code alternatives} is null, which means that nothing is required. */
        public static boolean anyMatches(@Nullable List<NodeTerm> alternatives, Node node) {
            return alternatives == null || alternatives.stream().anyMatch(term -> term.matches(node));
        }

        /** An empty term matches no node. */
        public boolean matches(Node node) {
            if (fields.isEmpty()) {
                return !labels.isEmpty() && labels.matches(node.labels());
            }
            return labels.matches(node.labels()) && fields.matches(Map.of(NAME_FIELD, node.name()));
        }

        @Override
        public String toString() {
            return Stream.of(labels, fields)
                    .filter(part -> !part.isEmpty())
                    .map(Selector::toString)
                    .collect(joining(","));
        }
    }

    public record PodAffinity(List<PodTerm> required, List<Weighted<PodTerm>> preferred) {
        public boolean isEmpty() {
            return required.isEmpty() && preferred.isEmpty();
        }

        public Stream<PodTerm> terms() {
            return Stream.concat(required.stream(), preferred.stream().map(Weighted::term));
        }
    }

    /**
     * A null selector matches nothing, and an empty one matches everything. In an existing pod, the API server has
     * already merged matchLabelKeys into the selector.
     */
    public record PodTerm(
            @Nullable Selector pods,
            List<String> namespaces,
            @Nullable Selector namespaceSelector,
            String topologyKey,
            List<String> matchLabelKeys,
            List<String> mismatchLabelKeys) {}

    public record Weighted<T>(int weight, T term) {}

    public record Spread(
            String topologyKey,
            int maxSkew,
            int minDomains,
            boolean required,
            @Nullable Selector pods,
            List<String> matchLabelKeys,
            boolean honoursNodeAffinity,
            boolean honoursTaints) {
        public Spread honouringTaints() {
            return new Spread(
                    topologyKey, maxSkew, minDomains, required, pods, matchLabelKeys, honoursNodeAffinity, true);
        }

        public Spread over(@Nullable Selector selector) {
            return new Spread(
                    topologyKey,
                    maxSkew,
                    minDomains,
                    required,
                    selector,
                    matchLabelKeys,
                    honoursNodeAffinity,
                    honoursTaints);
        }
    }

    /** An in-tree disk is one that is declared directly in the pod's spec, such as an awsElasticBlockStore. */
    @ValueBased
    public record Volumes(List<String> claims, List<PersistentVolumeClaim.Template> ephemeral, boolean hasInTreeDisk) {
        public int claimCount() {
            return claims.size() + ephemeral.size();
        }
    }

    public boolean tolerates(Taint taint) {
        return Toleration.anyTolerates(tolerations, taint);
    }

    /** Whether no taint keeps the pod off the node. */
    public boolean toleratesTaintsOf(Node node) {
        for (Taint taint : node.taints()) {
            if (taint.effect() != Taint.Effect.PreferNoSchedule && !tolerates(taint)) {
                return false;
            }
        }
        return true;
    }

    /** The node selector and the required node affinity, which is null if the pod has none. */
    public record NodeCriteria(
            Map<String, String> selector, @Nullable List<NodeTerm> required) {
        public boolean matches(Node node) {
            return (selector.isEmpty() || node.labels().entrySet().containsAll(selector.entrySet()))
                    && NodeTerm.anyMatches(required, node);
        }
    }

    public NodeCriteria nodeCriteria() {
        return new NodeCriteria(nodeSelector, nodeAffinity.required());
    }

    public boolean selects(Node node) {
        return nodeCriteria().matches(node);
    }

    public Stream<PodTerm> podTerms() {
        return Stream.concat(podAffinity.terms(), podAntiAffinity.terms());
    }

    public Constraints withPriority(Priority other) {
        return new Constraints(
                schedulerName,
                other,
                gates,
                tolerations,
                nodeSelector,
                nodeAffinity,
                podAffinity,
                podAntiAffinity,
                spread,
                volumes,
                resourceClaims,
                uses);
    }

    public Constraints alsoTolerating(List<Toleration> more) {
        List<Toleration> all =
                Stream.concat(tolerations.stream(), more.stream()).toList();
        return new Constraints(
                schedulerName,
                priority,
                gates,
                all,
                nodeSelector,
                nodeAffinity,
                podAffinity,
                podAntiAffinity,
                spread,
                volumes,
                resourceClaims,
                uses);
    }

    public Constraints withNodes(Map<String, String> selector, NodeAffinity affinity) {
        return new Constraints(
                schedulerName,
                priority,
                gates,
                tolerations,
                selector,
                affinity,
                podAffinity,
                podAntiAffinity,
                spread,
                volumes,
                resourceClaims,
                uses);
    }

    public Constraints withPodAffinity(PodAffinity affinity, PodAffinity antiAffinity) {
        return new Constraints(
                schedulerName,
                priority,
                gates,
                tolerations,
                nodeSelector,
                nodeAffinity,
                affinity,
                antiAffinity,
                spread,
                volumes,
                resourceClaims,
                uses);
    }

    public Constraints withVolumes(Volumes other) {
        return new Constraints(
                schedulerName,
                priority,
                gates,
                tolerations,
                nodeSelector,
                nodeAffinity,
                podAffinity,
                podAntiAffinity,
                spread,
                other,
                resourceClaims,
                uses);
    }

    public Constraints withSpread(List<Spread> other) {
        return new Constraints(
                schedulerName,
                priority,
                gates,
                tolerations,
                nodeSelector,
                nodeAffinity,
                podAffinity,
                podAntiAffinity,
                other,
                volumes,
                resourceClaims,
                uses);
    }
}
