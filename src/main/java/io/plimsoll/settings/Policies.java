package io.plimsoll.settings;

import static io.plimsoll.settings.StartupException.require;

import io.plimsoll.eviction.EvictionPolicy;
import io.plimsoll.readiness.ReadinessPolicy;
import io.quarkus.runtime.Startup;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.time.Duration;

/** Checks the settings at start-up, and hands them to the rules as plain records. */
final class Policies {

    @Produces
    @Singleton
    @Startup
    static ReadinessPolicy readiness(Settings settings) {
        Duration grace = settings.nodeController().nodeMonitorGracePeriod();
        int headroom = settings.headroomPercent();
        require(grace.toMillis() > 0, "node-controller.node-monitor-grace-period", "above zero");
        require(headroom >= 0 && headroom <= 100, "readiness.headroom-percent", "from 0 to 100");
        return new ReadinessPolicy(grace, headroom);
    }

    @Produces
    @Singleton
    @Startup
    static EvictionPolicy eviction(Settings settings) {
        Settings.NodeController flags = settings.nodeController();
        require(flags.nodeEvictionRate().signum() >= 0, "node-controller.node-eviction-rate", "zero or more");
        require(
                flags.secondaryNodeEvictionRate().signum() >= 0,
                "node-controller.secondary-node-eviction-rate",
                "zero or more");
        require(
                flags.unhealthyZoneThreshold() >= 0 && flags.unhealthyZoneThreshold() <= 1,
                "node-controller.unhealthy-zone-threshold",
                "a fraction from 0 to 1");
        return new EvictionPolicy(
                flags.nodeEvictionRate(),
                flags.secondaryNodeEvictionRate(),
                flags.largeClusterSizeThreshold(),
                flags.unhealthyZoneThreshold());
    }
}
