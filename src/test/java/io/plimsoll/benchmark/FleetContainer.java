package io.plimsoll.benchmark;

import static io.plimsoll.benchmark.StoredJson.hash;
import static io.plimsoll.benchmark.StoredJson.many;

import java.util.Random;

/**
 * A generated container.
 *
 * @param probeDelay in seconds; negative for a container without a port and probes
 */
record FleetContainer(String name, String image, int millicores, long memory, int probeDelay) {
    private static final long MI = 1 << 20;
    private static final int[] USUAL_MILLICORES = {50, 100, 250, 500};
    private static final int[] USUAL_MEBIBYTES = {128, 512, 1024};
    private static final int[] USUAL_DELAYS = {0, 5, 10, 30};
    private static final String[] PROBE_PATHS = {"/healthz", "/ready", "/status"};

    static FleetContainer serving(String name, String image, Random random) {
        return new FleetContainer(
                name,
                image,
                USUAL_MILLICORES[random.nextInt(USUAL_MILLICORES.length)],
                USUAL_MEBIBYTES[random.nextInt(USUAL_MEBIBYTES.length)] * MI,
                USUAL_DELAYS[random.nextInt(USUAL_DELAYS.length)]);
    }

    static FleetContainer small(String name, String image, boolean serves) {
        return new FleetContainer(name, image, 100, 128 * MI, serves ? 0 : -1);
    }

    FleetContainer withoutProbes() {
        return new FleetContainer(name, image, millicores, memory, -1);
    }

    FleetContainer withImage(String other) {
        return new FleetContainer(name, other, millicores, memory, probeDelay);
    }

    /** With requests that no other container has, as a vertical autoscaler sets them. */
    FleetContainer resized(Random random) {
        return new FleetContainer(
                name, image, random.nextInt(15, 600), random.nextLong(64 * MI, 2048 * MI), probeDelay);
    }

    String json() {
        String value = hash(image, 24);
        String probe =
                "{'httpGet':{'path':'%s','port':8080},'initialDelaySeconds':%d,'periodSeconds':10,'failureThreshold':3}"
                        .formatted(PROBE_PATHS[Math.floorMod(name.hashCode(), PROBE_PATHS.length)], probeDelay);
        return "{'name':'%s','image':'%s','env':[%s],'resources':{'requests':{'cpu':'%dm','memory':'%d'},'limits':{'memory':'2Gi'}}%s}"
                .formatted(
                        name,
                        image,
                        many(8, number -> "{'name':'OPTION_" + number + "','value':'" + value + "'}"),
                        millicores,
                        memory,
                        probeDelay < 0
                                ? ""
                                : ",'ports':[{'containerPort':8080}],'readinessProbe':" + probe + ",'livenessProbe':"
                                        + probe);
    }
}
