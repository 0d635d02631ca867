package io.plimsoll.engine.workloads;

import io.plimsoll.engine.admission.Admission;
import io.plimsoll.model.Note;
import io.plimsoll.model.ObjectKey;
import io.plimsoll.model.Plural;
import io.plimsoll.model.cluster.Kind;
import io.plimsoll.model.workload.Manifest;
import io.plimsoll.model.workload.Workload;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Names what a release's pods need in order to exist and to start, but Plimsoll cannot see. */
record PodDependencies(Release release, Admission admission) {
    List<Note> notChecked() {
        Map<String, List<Manifest>> byName =
                release.objects().stream().collect(Collectors.groupingBy(Manifest::toString));
        List<Note> notes = new ArrayList<>();
        for (Workload workload : release.workloads()) {

            List<String> missing = workload.stated().references().stream()
                    .map(reference -> reference.kind() + " "
                            + new ObjectKey(workload.key().namespace(), reference.name()))
                    .filter(name -> byName.getOrDefault(name, List.of()).stream()
                            .noneMatch(object -> release.isCreatedInTime(object, workload)))
                    .toList();
            if (!missing.isEmpty()) {
                notes.add(new Note(
                        "The %s needs %s, which the manifests do not create%s. Plimsoll may not read ConfigMaps and Secrets, so it assumes that the cluster has what is needed."
                                .formatted(
                                        workload.manifest(),
                                        Plural.listed(missing),
                                        release.runsWithTheRest(workload) ? "" : " before this hook runs"),
                        workload.manifest().location()));
            }
            if (!admission.knows(Kind.ServiceAccount) && !admission.hasServiceAccount(workload)) {
                notes.add(new Note(
                        "The cluster's ServiceAccounts are unknown, so the ServiceAccount %s of the %s is assumed to exist."
                                .formatted(workload.stated().serviceAccountName(), workload.manifest()),
                        workload.placeOf("serviceAccountName").location()));
            }
        }
        if (!admission.knows(Kind.Namespace)) {
            notes.add(
                    Note.of(
                            "The cluster's Namespaces are unknown, so it was not checked whether they exist, and which Pod Security level they enforce."));
        }
        return notes;
    }
}
