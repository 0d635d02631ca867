package io.plimsoll.service.query.gate;

import io.plimsoll.analysis.gate.Check;
import io.plimsoll.analysis.gate.GateResult;
import io.plimsoll.model.Location;
import io.plimsoll.model.Note;
import io.plimsoll.model.Plural;
import io.plimsoll.model.workload.Manifests;
import io.plimsoll.service.cache.LogText;
import io.plimsoll.service.settings.Settings;
import io.quarkus.runtime.annotations.RegisterForReflection;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * The gate's answer.
 *
 * @param checks the one that decides the verdict first, so that a failure is in the first lines
 * @param skipped the checks that the caller skipped
 * @param warnings what a pipeline should know, although it fails nothing
 * @param notChecked what the verdict assumes to be in order
 * @param skippedObjects the manifests for which no pods were placed
 */
@RegisterForReflection(targets = {GateReport.class, Check.class, Note.class, Location.class, Manifests.Skipped.class})
public record GateReport(
        Check.Result verdict,
        Settings.Source source,
        List<Check> checks,
        List<Check.Name> skipped,
        List<Note> warnings,
        List<Note> notChecked,
        List<Manifests.Skipped> skippedObjects) {

    /** Data that cannot be trusted comes before a refusal, which may be based on that data. */
    private static final Comparator<Check> DECISIVE_FIRST = Comparator.comparing(
                    (Check check) -> check.name() != Check.Name.source || check.verdict() == Check.Result.Pass)
            .thenComparing(check -> !check.showsARefusal())
            .thenComparing(Check::verdict)
            .thenComparing(Check::name);

    static GateReport of(Settings.Source source, GateResult result, Set<Check.Name> skipped) {
        List<Check> sorted = result.checks().stream().sorted(DECISIVE_FIRST).toList();
        return new GateReport(
                sorted.get(0).verdict(),
                source,
                sorted,
                skipped.stream().sorted().toList(),
                result.warnings(),
                result.notChecked(),
                result.skipped());
    }

    /** No line starts with text from the cluster, so a CI system cannot mistake an object's name for a command. */
    public String text() {
        StringBuilder text = new StringBuilder(verdict + " (source: " + source + ")\n");
        for (Check check : checks) {
            text.append("%-7s %s: %s\n".formatted(check.verdict(), check.name(), LogText.oneLine(check.message())));
            check.details()
                    .forEach(detail -> text.append("        - ")
                            .append(LogText.oneLine(detail))
                            .append('\n'));
        }
        skipped.forEach(name -> text.append("Skipped ").append(name).append('\n'));
        remarks().forEach(remark -> text.append(LogText.oneLine(remark)).append('\n'));
        return text.toString();
    }

    /** What is said beside the checks, one line each. */
    List<String> remarks() {
        List<String> lines = new ArrayList<>();
        warnings.forEach(warning -> lines.add("Warning: " + warning.message()));
        notChecked.forEach(note -> lines.add("Not checked: " + note.message()));
        Map<String, List<String>> byReason = new LinkedHashMap<>();
        skippedObjects.stream()
                .filter(object -> !object.makesNoPods())
                .forEach(object -> byReason.computeIfAbsent(object.reason(), first -> new ArrayList<>())
                        .add(object.kind() + " " + object.name()));
        byReason.forEach(
                (reason, objects) -> lines.add("No pods placed for " + Plural.listed(objects) + ". " + reason));
        List<String> kinds = skippedObjects.stream()
                .filter(Manifests.Skipped::makesNoPods)
                .map(Manifests.Skipped::kind)
                .toList();
        if (!kinds.isEmpty()) {
            lines.add("Objects that make no pods: " + kinds.size() + " (" + Plural.listed(new TreeSet<>(kinds)) + ").");
        }
        return lines;
    }
}
