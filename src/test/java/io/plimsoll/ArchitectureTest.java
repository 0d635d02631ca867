package io.plimsoll;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.time.Instant;
import java.util.stream.Stream;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;

/** Data flows one way: source, state, pure rules, API. */
class ArchitectureTest {
    private static final JavaClasses MAIN = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("io.plimsoll");
    private static final String[] PURE = ours(
            "quantity",
            "model",
            "allocatable",
            "swap",
            "readiness",
            "eviction",
            "enforcement",
            "pressure",
            "diagnosis",
            "audit",
            "simulation",
            "gate",
            "admission",
            "scheduling",
            "placement");

    @Test
    void quantitiesAndTheModelStandAlone() {
        onlyDependOn(ours("quantity"), ours("quantity"), "everything else is built on them");
        onlyDependOn(ours("model"), with(ours("quantity", "model"), "org.pcollections.."), "every rule reads it");
    }

    @Test
    void rulesKnowNoFramework() {
        onlyDependOn(PURE, with(PURE, "org.pcollections.."), "a rule takes a cluster and a time, and gives records");
    }

    @Test
    void rulesTakeTheTimeAsAnArgument() {
        noClasses()
                .that()
                .resideInAnyPackage(PURE)
                .should()
                .callMethod(Instant.class, "now")
                .orShould()
                .callMethod(System.class, "currentTimeMillis")
                .because("a snapshot has a time of its own")
                .check(MAIN);
    }

    @Test
    void readingManifestsNeedsNoRunningService() {
        onlyDependOn(
                ours("manifest"),
                with(ours("quantity", "model", "manifest"), "com.fasterxml.jackson..", "org.yaml.."),
                "watches, files and request bodies all go through it");
    }

    @Test
    void onlyKubeTalksToKubernetes() {
        noClasses()
                .that()
                .resideOutsideOfPackage("io.plimsoll.kube..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("io.fabric8..")
                .because("the client's traps are to stay in one place")
                .check(MAIN);
    }

    @Test
    void nothingDependsOnTheEdges() {
        noClasses()
                .that()
                .resideOutsideOfPackages(ours("api", "monitoring"))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(ours("api", "monitoring"))
                .because("they only present what the rules give")
                .check(MAIN);
        slices().matching("io.plimsoll.(**)").should().beFreeOfCycles().check(MAIN);
    }

    @Test
    void everyPackageIsNullMarked() {
        assertThat(MAIN).allMatch(type -> type.getPackage().isAnnotatedWith(NullMarked.class));
    }

    private static void onlyDependOn(String[] packages, String[] allowed, String reason) {
        classes()
                .that()
                .resideInAnyPackage(packages)
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage(with(allowed, "java..", "org.jspecify.."))
                .because(reason)
                .check(MAIN);
    }

    private static String[] ours(String... names) {
        return Stream.of(names).map(name -> "io.plimsoll." + name + "..").toArray(String[]::new);
    }

    private static String[] with(String[] packages, String... more) {
        return Stream.concat(Stream.of(packages), Stream.of(more)).toArray(String[]::new);
    }
}
