package io.plimsoll.benchmark;

import static io.plimsoll.benchmark.StoredJson.fields;
import static io.plimsoll.benchmark.StoredJson.hash;
import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/**
 * A generated pod template. The strings are JSON fields or elements, and may be empty.
 *
 * @param spec the fields other than containers and volumes
 */
record FleetTemplate(
        String labels,
        List<FleetContainer> initContainers,
        List<FleetContainer> containers,
        String volumes,
        String spec) {

    private static final String DEFAULT_TOLERATIONS = """
            'tolerations':[{'key':'node.kubernetes.io/not-ready','operator':'Exists','effect':'NoExecute','tolerationSeconds':300},\
            {'key':'node.kubernetes.io/unreachable','operator':'Exists','effect':'NoExecute','tolerationSeconds':300}]""";

    /**
     * As a Helm chart makes it. Of all applications, 30% have a priority, 20% an init container, 10% required and 15%
     * preferred anti-affinity, and 20% prefer to spread over the zones.
     */
    static FleetTemplate ofApplication(String app, Random random) {
        String labels = """
                'app':'%1$s','app.kubernetes.io/name':'%1$s','app.kubernetes.io/instance':'%1$s-live',\
                'app.kubernetes.io/managed-by':'Helm','helm.sh/chart':'%1$s-2.%2$d'""".formatted(app, random.nextInt(16));
        FleetContainer main = FleetContainer.serving(app, "example.test/" + app + ":1", random);
        return new FleetTemplate(
                labels,
                random.nextInt(100) < 20 ? List.of(FleetContainer.small("setup", main.image(), false)) : List.of(),
                List.of(main),
                "{'name':'settings','configMap':{'name':'%s-%s'}}".formatted(app, hash(app, 10)),
                fields(
                        "'serviceAccountName':'" + app + "'",
                        DEFAULT_TOLERATIONS,
                        random.nextInt(100) < 30 ? "'priorityClassName':'important','priority':1000" : "'priority':0",
                        placementOf(app, random.nextInt(100))));
    }

    static FleetTemplate ofAgent(String name) {
        return new FleetTemplate(
                "'app':'" + name + "'",
                List.of(),
                List.of(FleetContainer.small(name, "example.test/" + name + ":1", true)),
                "",
                "'priority':0,'tolerations':[{'operator':'Exists'}]");
    }

    static FleetTemplate ofTask(String labels, FleetContainer container) {
        return new FleetTemplate(
                labels,
                List.of(),
                List.of(container),
                "",
                "'priority':0,'restartPolicy':'Never'," + DEFAULT_TOLERATIONS);
    }

    private static String placementOf(String app, int percentile) {
        String own = "'labelSelector':{'matchLabels':{'app':'" + app + "'}}";
        String apart = "{'topologyKey':'" + Fleet.HOSTNAME + "'," + own + "}";
        if (percentile < 10) {
            return "'affinity':{'podAntiAffinity':{'requiredDuringSchedulingIgnoredDuringExecution':[" + apart + "]}}";
        }
        if (percentile < 25) {
            return "'affinity':{'podAntiAffinity':{'preferredDuringSchedulingIgnoredDuringExecution':[{'weight':10,'podAffinityTerm':"
                    + apart + "}]}}";
        }
        return percentile < 45
                ? "'topologySpreadConstraints':[{'topologyKey':'%s','maxSkew':1,'whenUnsatisfiable':'ScheduleAnyway',%s}]"
                        .formatted(Fleet.ZONE, own)
                : "";
    }

    FleetContainer main() {
        return containers.get(0);
    }

    FleetTemplate withMain(FleetContainer other) {
        return new FleetTemplate(
                labels,
                initContainers,
                Stream.concat(Stream.of(other), containers.stream().skip(1)).toList(),
                volumes,
                spec);
    }

    FleetTemplate withSidecar(FleetContainer sidecar) {
        return new FleetTemplate(
                labels,
                initContainers,
                Stream.concat(containers.stream(), Stream.of(sidecar)).toList(),
                volumes,
                spec);
    }

    FleetTemplate withLabels(String more) {
        return new FleetTemplate(fields(labels, more), initContainers, containers, volumes, spec);
    }

    FleetTemplate withVolume(String volume) {
        return new FleetTemplate(labels, initContainers, containers, fields(volumes, volume), spec);
    }

    FleetTemplate withSpec(String more) {
        return new FleetTemplate(labels, initContainers, containers, volumes, fields(spec, more));
    }

    String metadata() {
        return "'labels':{%s},'annotations':{'checksum/settings':'%s'}"
                .formatted(labels, hash(main().name(), 32).repeat(2));
    }

    String wholeSpec() {
        return "'spec':{%s,'initContainers':[%s],'containers':[%s],'volumes':[%s]}"
                .formatted(spec, json(initContainers), json(containers), volumes);
    }

    private static String json(List<FleetContainer> containers) {
        return containers.stream().map(FleetContainer::json).collect(joining(","));
    }
}
