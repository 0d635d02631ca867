package io.plimsoll.web.monitoring;

import io.micrometer.core.instrument.MeterRegistry;
import io.plimsoll.service.view.ClusterView;
import io.plimsoll.service.view.ClusterViews;
import io.quarkus.vertx.http.runtime.filters.Filters;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Executors;

/** Computes the gauges from one view just before each scrape, so that they are current and cost nothing in between. */
@Singleton
final class ClusterGauges {
    /** Runs after access control. */
    private static final int PRIORITY = 500;

    private final Map<String, GaugeFamily> families = new HashMap<>();
    private final MeterRegistry registry;
    private final ClusterViews views;
    private final CacheMetrics cache;
    private final HeapMetrics heap;
    private final AnswerMetrics answers;
    private final SchedulingMetrics scheduling;
    private final ActionMetrics actions;
    private final WorkloadMetrics workloads;

    ClusterGauges(
            MeterRegistry registry,
            ClusterViews views,
            CacheMetrics cache,
            HeapMetrics heap,
            AnswerMetrics answers,
            SchedulingMetrics scheduling,
            ActionMetrics actions,
            WorkloadMetrics workloads) {
        this.registry = registry;
        this.views = views;
        this.cache = cache;
        this.heap = heap;
        this.answers = answers;
        this.scheduling = scheduling;
        this.actions = actions;
        this.workloads = workloads;
    }

    void install(@Observes Filters filters) {
        filters.register(this::refreshBeforeScrape, PRIORITY);
    }

    private void refreshBeforeScrape(RoutingContext context) {
        if (!context.normalizedPath().startsWith("/q/metrics")) {
            context.next();
            return;
        }
        context.vertx()
                .executeBlocking(Executors.callable(this::refresh), false)
                .onSuccess(done -> context.next())
                .onFailure(context::fail);
    }

    private synchronized void refresh() {
        ClusterView view = views.current();
        GaugeValues gauges = new GaugeValues();
        cache.addTo(gauges, view);
        heap.addTo(gauges);
        if (view.freshness().synced()) {
            answers.addTo(gauges, view);
            scheduling.addTo(gauges, view.cluster());
            actions.addTo(gauges, view);
            workloads.addTo(gauges, view);
            AutoscalerMetrics.addTo(gauges, view.cluster());
        }
        for (GaugeValues.Metric metric : gauges.metrics()) {
            families.computeIfAbsent(metric.name, name -> new GaugeFamily(metric, registry))
                    .set(metric.values);
        }
    }
}
