package io.plimsoll.engine.admission;

import io.plimsoll.model.ObjectKey;
import io.plimsoll.model.cluster.Cluster;
import io.plimsoll.model.cluster.Kind;
import io.plimsoll.model.cluster.Namespace;
import io.plimsoll.model.pod.SecuritySettings;
import io.plimsoll.model.policy.LimitRange;
import io.plimsoll.model.policy.ServiceAccount;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a namespace demands of every new pod. */
final class NamespaceChecks {
    private record Rules(String name, Namespace namespace, List<LimitRange> limitRanges) {}

    private final Cluster cluster;
    private final PodSecurityVerdicts podSecurity;

    /** The pods of a simulation come one namespace after another. */
    private @Nullable Rules last;

    NamespaceChecks(Cluster cluster) {
        this.cluster = cluster;
        podSecurity = new PodSecurityVerdicts(cluster.platform());
    }

    List<LimitRange> limitRanges(String namespace) {
        return rulesOf(namespace).limitRanges();
    }

    Optional<Refusal> terminating(String namespace) {
        return rulesOf(namespace).namespace().terminating()
                ? Optional.of(new Refusal(
                        "unable to create new content in namespace " + namespace + " because it is being terminated",
                        "Wait until the namespace is gone, and create it again."))
                : Optional.empty();
    }

    Optional<Refusal> podSecurity(String namespace, SecuritySettings settings) {
        return podSecurity
                .refusal(settings, rulesOf(namespace).namespace().labels())
                .map(violations -> new Refusal(
                        violations, "Meet the Pod Security level that the namespace " + namespace + " enforces."));
    }

    boolean hasServiceAccount(ObjectKey account) {
        return account.name().equals(ServiceAccount.DEFAULT_NAME) || Kind.ServiceAccount.existsIn(cluster, account);
    }

    /** The API server's message for a ServiceAccount that does not exist. */
    static String notFound(ObjectKey account) {
        return "error looking up service account %s: serviceaccount \"%s\" not found"
                .formatted(account, account.name());
    }

    private Rules rulesOf(String namespace) {
        if (last == null || !last.name().equals(namespace)) {
            last = new Rules(
                    namespace,
                    cluster.namespace(namespace),
                    cluster.catalog().limitRanges(namespace).toList());
        }
        return last;
    }
}
