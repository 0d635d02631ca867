package io.plimsoll.settings;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import io.smallrye.config.WithName;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;

/** Each setting is described in docs/settings.md. */
@ConfigMapping(prefix = "plimsoll")
public interface Settings {
    Optional<Source> source();

    Optional<Path> snapshot();

    Optional<Auth> auth();

    NodeController nodeController();

    Kubelet kubelet();

    Placement placement();

    @WithName("scheduler.config-file")
    Optional<Path> schedulerConfigFile();

    @WithName("readiness.headroom-percent")
    @WithDefault("10")
    int headroomPercent();

    enum Source {
        cluster,
        snapshot,
        sample
    }

    enum Auth {
        kubernetes,
        none
    }

    /** The controller manager's flags, which no API reveals. */
    interface NodeController {
        @WithDefault("50s")
        Duration nodeMonitorGracePeriod();

        @WithDefault("0.1")
        BigDecimal nodeEvictionRate();

        @WithDefault("0.01")
        BigDecimal secondaryNodeEvictionRate();

        @WithDefault("50")
        int largeClusterSizeThreshold();

        @WithDefault("0.55")
        float unhealthyZoneThreshold();
    }

    interface Placement {
        @WithDefault("4")
        int concurrency();

        @WithDefault("20s")
        Duration timeBudget();
    }

    interface Kubelet {
        @WithDefault("proxy")
        Access access();

        Optional<Path> caFile();

        @WithDefault("false")
        boolean insecureSkipTlsVerify();

        @WithDefault("8")
        int concurrency();

        @WithDefault("5s")
        Duration timeout();

        @WithDefault("30m")
        Duration refresh();

        Map<String, Declared> declared();

        enum Access {
            proxy,
            direct,
            off
        }

        interface Declared {
            Optional<String> selector();

            Optional<Path> configFile();

            Optional<String> config();

            Optional<String> flags();
        }
    }
}
