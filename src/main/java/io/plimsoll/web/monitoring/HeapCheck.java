package io.plimsoll.web.monitoring;

import io.plimsoll.service.memory.HeapMonitor;
import io.plimsoll.service.memory.HeapStatus;
import io.smallrye.health.api.AsyncHealthCheck;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.HealthCheckResponseBuilder;
import org.eclipse.microprofile.health.Readiness;

/** A replica whose cache does not fit is not ready. It stays live, because it would not fit after a restart either. */
@Readiness
@Singleton
final class HeapCheck implements AsyncHealthCheck {
    private final HeapMonitor heap;

    HeapCheck(HeapMonitor heap) {
        this.heap = heap;
    }

    @Override
    public Uni<HealthCheckResponse> call() {
        HeapStatus status = heap.status();
        HealthCheckResponseBuilder response =
                HealthCheckResponse.named("memory").status(status.state() != HeapStatus.State.Exceeded);
        if (status.message() != null) {
            response.withData("message", status.message());
        }
        return Uni.createFrom().item(response.build());
    }
}
