package io.plimsoll.analysis.workload;

import io.plimsoll.analysis.workload.ObservedWorkload.Controller;
import io.plimsoll.analysis.workload.WorkloadProblem.Code;
import io.plimsoll.engine.admission.Quotas;
import io.plimsoll.engine.admission.Refusal;
import io.plimsoll.engine.admission.ReplacementChecks;
import io.plimsoll.model.ObjectKey;
import io.plimsoll.model.ObjectReference;
import io.plimsoll.model.Plural;
import io.plimsoll.model.Sentence;
import io.plimsoll.model.cluster.Cluster;
import io.plimsoll.model.cluster.Event;
import io.plimsoll.model.cluster.Events;
import io.plimsoll.model.cluster.Kind;
import io.plimsoll.model.pod.Lifecycle;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.policy.ResourceQuota;
import io.plimsoll.model.workload.DaemonSet;
import io.plimsoll.model.workload.Job;
import io.plimsoll.model.workload.ReplicatedWorkload;
import io.plimsoll.model.workload.Workload;
import io.plimsoll.model.workload.WorkloadStatus;
import io.plimsoll.model.workload.WorkloadStatus.Report;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Finds why a workload's pods are not created. Pod templates are not kept, so the controller's own report comes first.
 *
 * @param events is asked only about a workload that lacks pods, and whose conditions do not say why
 */
public record PodCreation(
        ObservedWorkload workload,
        Cluster cluster,
        Set<Kind> unknownKinds,
        BiFunction<Kind, ObjectKey, Events> events) {

    static final String FAILED_DELETE = "FailedDelete";

    private static final String FAILED_CREATE = "FailedCreate";
    private static final int MAX_LOOKUPS = 3;

    /** What stands before the API server's reason. It names one pod, and that name changes with each attempt. */
    private static final Pattern PREAMBLE = Pattern.compile(
            "^(?:\\(combined from similar events\\): )?(?:Error creating: |[cC]reate (?:Pod|Claim) .{1,800}? failed error: )?(?:pods \"[^\"]*\" is forbidden: )?");

    /** A refusal that a controller has reported. Only ReplicaSets and ReplicationControllers keep one in a condition. */
    public Optional<WorkloadProblem> reportedRefusal() {
        return fromCondition().or(this::fromEvents);
    }

    /** For pods that are missing although no refusal was reported, and that the controller has no reason to hold back. */
    Optional<WorkloadProblem> unreported() {
        return lacksPods() && !waitsForOtherPods() ? fromAdmission().or(this::unexplained) : Optional.empty();
    }

    boolean knowsPods() {
        return !unknownKinds.contains(Kind.Pod) || !workload.pods().isEmpty();
    }

    private boolean lacksPods() {
        return knowsPods() && workload.missingPods() > 0;
    }

    private Optional<WorkloadProblem> fromCondition() {
        return workload.activeControllers()
                .flatMap(controller -> controller
                        .object()
                        .status()
                        .find(Report.ReplicaFailure)
                        .filter(condition -> !condition.reason().equals(FAILED_DELETE))
                        .map(condition -> refused(controller, condition.message(), quoted(controller, condition)))
                        .stream())
                .findFirst();
    }

    static String quoted(Controller controller, WorkloadStatus.Condition condition) {
        return "%s reports %s%s%s"
                .formatted(
                        controller.asOwner(),
                        condition.reason().isEmpty() ? condition.report() : condition.reason(),
                        condition.since() == null ? "" : " since " + condition.since(),
                        condition.message().isEmpty() ? "." : ": " + condition.message());
    }

    private Optional<WorkloadProblem> fromEvents() {
        // A DaemonSet that surges keeps all its old pods while the new ones are refused.
        Workload.Strategy strategy = workload.strategy();
        boolean surges = workload.object() instanceof DaemonSet set
                && set.hasOutdatedPods()
                && strategy != null
                && strategy.maxSurge().amount() > 0;
        if (!lacksPods() && !surges) {
            return Optional.empty();
        }
        return creators()
                .flatMap(controller ->
                        lastFailure(controller)
                                .map(event -> refused(controller, event.message(), event.quoted()))
                                .stream())
                .findFirst();
    }

    private Stream<Controller> creators() {
        return workload.activeControllers()
                .filter(controller -> controller.kind() != Kind.Deployment && controller.kind() != Kind.Rollout)
                .limit(MAX_LOOKUPS);
    }

    /** A failure is over if a pod was created after it, or if it befell an earlier Job of the same name. */
    private Optional<Event> lastFailure(Controller controller) {
        Events own = events.apply(controller.kind(), controller.key());
        Optional<Event> success = own.latest(event ->
                event.reason().equals("SuccessfulCreate") && !event.message().contains("reate Claim"));
        long createdAt = controller.object() instanceof Job job ? job.createdAtSeconds() : 0;
        return own.latest(event -> event.reason().equals(FAILED_CREATE))
                .filter(failure -> success.isEmpty() || Event.IN_TIME.compare(failure, success.get()) >= 0)
                .filter(failure -> failure.lastAt() == null || failure.lastAt().getEpochSecond() >= createdAt);
    }

    private WorkloadProblem refused(Controller controller, String report, String evidence) {
        String reason = PREAMBLE.matcher(report).replaceFirst("");
        RefusalAdvice advice = RefusalAdvice.of(reason, workload.key().namespace(), cluster);
        Stream<ObjectReference> child = Stream.of(controller)
                .filter(workload.children()::contains)
                .map(named -> ObjectReference.to(named.kind().name(), named.key()));
        return new WorkloadProblem(
                Code.PodsRefused,
                shortfall()
                        + Sentence.ended("The API server refuses to create its "
                                + (reason.startsWith("Failed to create new replica set") ? "ReplicaSet" : "pods")
                                + (reason.isEmpty() ? "" : ": " + reason)),
                false,
                List.of(evidence),
                advice.fix(),
                Stream.concat(advice.references().stream(), child).toList());
    }

    private String shortfall() {
        return lacksPods()
                ? "The %s has %d of %s. "
                        .formatted(
                                workload.kind(), workload.activePods().count(), Plural.count(workload.desired(), "pod"))
                : "";
    }

    /** The newest pod stands in for the template, which may have changed since. */
    private Optional<WorkloadProblem> fromAdmission() {
        ReplacementChecks admission = new ReplacementChecks(cluster, kind -> !unknownKinds.contains(kind));
        return workload.pods().stream()
                .max(Comparator.comparing(Pod::createdAt, Comparator.nullsFirst(Comparator.naturalOrder())))
                .flatMap(newest -> {
                    Pod next = admission.withDefaults(newest.replacement(newest.key()));
                    return admission
                            .refusal(next)
                            .map(Refusal::message)
                            .or(() -> new Quotas(cluster).refusal(next))
                            .map(reason -> likelyRefused(newest, reason));
                });
    }

    private WorkloadProblem likelyRefused(Pod like, String reason) {
        RefusalAdvice advice = RefusalAdvice.of(reason, workload.key().namespace(), cluster);
        return new WorkloadProblem(
                Code.PodsRefused,
                shortfall()
                        + Sentence.ended("The API server would refuse another pod like "
                                + like.key().name() + ": " + reason),
                true,
                List.of(whyUnreported()),
                advice.fix(),
                Stream.concat(advice.references().stream(), Stream.of(ObjectReference.to(Kind.Pod.name(), like.key())))
                        .toList());
    }

    /** An old pod must stop first, a StatefulSet starts one pod after another, and a Job backs off after a failure. */
    private boolean waitsForOtherPods() {
        boolean isOrdered = workload.object() instanceof ReplicatedWorkload set && set.orderedFrom() != null;
        return workload.pods().stream()
                .anyMatch(pod -> pod.isFinished()
                        ? pod.status().phase() == Pod.Phase.Failed && !isReplacedAtOnce(pod)
                        : pod.deletedAt() != null || (isOrdered && !pod.isReady()));
    }

    private static boolean isReplacedAtOnce(Pod failed) {
        return failed.lifecycle().restartPolicy() == Lifecycle.RestartPolicy.Always;
    }

    /** While a Deployment reports progress, a gap is part of its rollout. Its deadline ends that. */
    private Optional<WorkloadProblem> unexplained() {
        if (workload.condition(Report.Progressing).isPresent()) {
            return Optional.empty();
        }
        List<ResourceQuota> full = cluster.catalog()
                .quotas(workload.key().namespace())
                .filter(quota -> quota.hard().quantities().keySet().stream()
                        .anyMatch(name -> limitsPods(name)
                                && quota.used().has(name)
                                && quota.used().get(name).compareTo(quota.hard().get(name)) >= 0))
                .toList();
        boolean paused = workload.object() instanceof ReplicatedWorkload replicated && replicated.paused();
        String fix = paused
                ? "It is paused, so it creates no new ReplicaSet. Resume it: " + workload.kubectl("rollout resume")
                : "If it was not changed just now, check that its controller is running, and read its Events: "
                        + workload.kubectl("describe");
        return Optional.of(new WorkloadProblem(
                Code.PodsMissing,
                shortfall() + "No controller reports why."
                        + (full.isEmpty()
                                ? ""
                                : " These ResourceQuotas have run out of a resource, and may be the cause: "
                                        + Plural.listed(full.stream()
                                                .map(quota -> quota.key().name())
                                                .toList()) + "."),
                true,
                List.of(whyUnreported()),
                fix,
                full.stream()
                        .map(quota -> ObjectReference.to(Kind.ResourceQuota.name(), quota.key()))
                        .toList()));
    }

    private static boolean limitsPods(String resource) {
        return resource.matches("(count/)?pods|cpu|memory|(requests|limits)\\.(?!storage$).+");
    }

    private String whyUnreported() {
        return creators()
                .map(controller ->
                        events.apply(controller.kind(), controller.key()).unavailable())
                .filter(Objects::nonNull)
                .findFirst()
                .map(why -> "Its Events are unknown: " + why + ".")
                .orElse("There is no current " + FAILED_CREATE + " Event.");
    }
}
