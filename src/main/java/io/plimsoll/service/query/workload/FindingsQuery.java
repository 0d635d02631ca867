package io.plimsoll.service.query.workload;

import static io.plimsoll.service.query.ListFilters.allows;
import static io.plimsoll.service.query.ParameterValues.oneOf;
import static io.plimsoll.service.query.ParameterValues.text;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.plimsoll.analysis.audit.Audit;
import io.plimsoll.analysis.audit.AuditPolicy;
import io.plimsoll.analysis.audit.Finding;
import io.plimsoll.analysis.audit.FindingCode;
import io.plimsoll.analysis.audit.Findings;
import io.plimsoll.decode.document.Field;
import io.plimsoll.decode.document.InvalidInputException;
import io.plimsoll.engine.workloads.Placer;
import io.plimsoll.model.cluster.Kind;
import io.plimsoll.model.workload.Manifests;
import io.plimsoll.service.query.NamespaceQuery;
import io.plimsoll.service.query.Paging;
import io.plimsoll.service.query.PlacementRunner;
import io.plimsoll.service.source.EventSource;
import io.plimsoll.service.view.ClusterView;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What is set up to break later? An audit grows with the cluster, so it runs within the limits of a placement. */
@Singleton
public final class FindingsQuery {
    /** An empty namespace selects the findings about nodes and zones. */
    public record Filter(
            FindingCode.@Nullable Severity severity,
            @Nullable FindingCode code,
            @Nullable String namespace) {

        public static Filter of(@Nullable Field severity, @Nullable Field code, @Nullable Field namespace) {
            return new Filter(
                    oneOf(severity, FindingCode.Severity.values()), oneOf(code, FindingCode.values()), text(namespace));
        }
    }

    /** {@code skipped} is null unless manifests were audited, and {@code warnings} unless the namespace does not exist. */
    public record FindingList(
            List<Finding> items,
            int ignored,
            List<String> unchecked,
            @Nullable List<Manifests.Skipped> skipped,
            @Nullable List<String> warnings,
            @JsonProperty("continue") @Nullable String next) {}

    private final PlacementRunner runner;
    private final EventSource events;
    private final AuditPolicy policy;

    public FindingsQuery(PlacementRunner runner, EventSource events, AuditPolicy policy) {
        this.runner = runner;
        this.events = events;
        this.policy = policy;
    }

    public FindingList ofCluster(ClusterView view, Filter filter, Paging paging) {
        WorkloadEvents workloadEvents = new WorkloadEvents(events);
        Findings findings = runner.run(
                view, placer -> auditWith(placer).ofCluster(events.ofFirstNodes(), workloadEvents, view.now()));
        List<String> unchecked = Stream.concat(
                        findings.unchecked().stream(),
                        workloadEvents
                                .firstFailure()
                                .map(why -> "Some workloads lack pods, and it is unknown whether those are refused: "
                                        + why + ".")
                                .stream())
                .toList();
        Paging.Page<Finding> page = paging.page(
                "findings",
                findings.items().stream(),
                Finding::position,
                finding -> allows(filter.severity(), finding.severity())
                        && allows(filter.code(), finding.code())
                        && allows(filter.namespace(), Objects.requireNonNullElse(finding.namespace(), "")));
        return new FindingList(
                page.items(),
                findings.ignored(),
                unchecked,
                null,
                NamespaceQuery.filterWarning(view, filter.namespace())
                        .map(List::of)
                        .orElse(null),
                page.next());
    }

    public FindingList ofManifests(ClusterView view, Manifests manifests) {
        if (manifests.workloads().isEmpty() && manifests.budgets().isEmpty()) {
            throw new InvalidInputException(
                    "The manifests have no workload and no PodDisruptionBudget, so there is nothing to audit.");
        }
        Findings findings = runner.run(view, placer -> auditWith(placer).ofManifests(manifests, view.now()));
        List<Manifests.Skipped> skipped = manifests.skipped().stream()
                .filter(object -> !object.kind().equals(Kind.PodDisruptionBudget.name()))
                .toList();
        return new FindingList(findings.items(), findings.ignored(), findings.unchecked(), skipped, null, null);
    }

    private Audit auditWith(Placer placer) {
        return new Audit(policy, placer, false);
    }
}
