package io.plimsoll.source;

import io.plimsoll.kube.ApiServer;
import io.plimsoll.settings.Settings;
import io.plimsoll.settings.Settings.Source;

/** Where this process takes its cluster from. */
public record Origin(Source source) {
    /** A source that was named is used even if it is broken: the sample must never stand in for it. */
    static Origin chosenBy(Settings settings) {
        return new Origin(settings.source().orElseGet(() -> {
            if (settings.snapshot().isPresent()) {
                return Source.snapshot;
            }
            return ApiServer.isConfigured() ? Source.cluster : Source.sample;
        }));
    }
}
