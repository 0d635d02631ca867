package io.plimsoll;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import io.plimsoll.service.cache.ClusterStore;
import io.plimsoll.service.cache.Inputs;
import java.time.Instant;
import java.util.stream.Stream;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;

/** Data flows one way: model, decode, engine, analysis, service, and then the fronts. docs/design.md has the picture. */
class ArchitectureTest {
    private static final JavaClasses MAIN = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("io.plimsoll");
    private static final String PERSISTENT_MAPS = "org.pcollections..";

    @Test
    void everyClassIsInALayer() {
        classes()
                .should()
                .resideInAnyPackage(ours("model", "decode", "engine", "analysis", "service", "web", "cli"))
                .because("the first level of folders is the design, and the other rules go by it")
                .check(MAIN);
    }

    @Test
    void theModelStandsAlone() {
        onlyDependOn("model", with(ours("model"), PERSISTENT_MAPS), "every other layer reads it");
    }

    @Test
    void decodingNeedsNoRunningService() {
        onlyDependOn(
                "decode",
                with(ours("model", "decode"), "com.fasterxml.jackson..", "org.yaml..", "org.apache.commons.io.."),
                "watches, files and request bodies must all give the same model");
    }

    @Test
    void theEngineKnowsOnlyTheModel() {
        onlyDependOn(
                "engine",
                with(ours("model", "engine"), PERSISTENT_MAPS),
                "it is compared with the real Kubernetes, so no opinion of Plimsoll's and no framework belongs in it");
    }

    @Test
    void theAnalysisKnowsNoFramework() {
        onlyDependOn(
                "analysis",
                with(ours("model", "engine", "analysis"), PERSISTENT_MAPS),
                "a rule takes a cluster and a time and returns records, so a unit test needs nothing else");
    }

    @Test
    void rulesTakeTheTimeAsAnArgument() {
        noClasses()
                .that()
                .resideInAnyPackage(ours("model", "engine", "analysis"))
                .should()
                .callMethod(Instant.class, "now")
                .orShould()
                .callMethod(System.class, "currentTimeMillis")
                .because("a snapshot has a time of its own")
                .check(MAIN);
    }

    @Test
    void onlyKubeTalksToKubernetes() {
        onlyUsedIn("service.kube", "the client's traps must stay in one place", "io.fabric8..");
    }

    @Test
    void nothingDependsOnAFront() {
        onlyUsedIn("web", "a command must be able to answer without the HTTP server", ours("web"));
        onlyUsedIn("cli", "the service must be able to answer without the command line", ours("cli"));
    }

    @Test
    void onlyWebKnowsHttp() {
        onlyUsedIn(
                "web",
                "a route and a command must be able to share each answer",
                "jakarta.ws.rs..",
                "org.jboss.resteasy..",
                "io.vertx.ext.web..",
                "io.quarkus.vertx.http..");
        noClasses()
                .that()
                .resideOutsideOfPackages(ours("web", "service.kube.transport"))
                .should()
                .dependOnClassesThat()
                .resideInAPackage("io.vertx.core.http..")
                .because("only the routes serve HTTP, and only the transport sets up a client")
                .check(MAIN);
    }

    @Test
    void answersComeFromAView() {
        noClasses()
                .that()
                .resideInAnyPackage(ours("service.query", "web.api", "web.http"))
                .should()
                .dependOnClassesThat()
                .belongToAnyOf(ClusterStore.class, Inputs.class)
                .because("reading the cache twice for one answer can mix two moments")
                .check(MAIN);
    }

    /** The model is one unit here: a pod names claims, and a volume has node affinity. */
    @Test
    void packagesFormNoCycle() {
        slices().matching("io.plimsoll.(**)")
                .should()
                .beFreeOfCycles()
                .ignoreDependency(resideInAPackage("io.plimsoll.model.."), resideInAPackage("io.plimsoll.model.."))
                .because("a package can then be read after those that it uses")
                .check(MAIN);
    }

    @Test
    void everyPackageIsNullMarked() {
        assertThat(MAIN).allMatch(type -> type.getPackage().isAnnotatedWith(NullMarked.class));
    }

    private static void onlyDependOn(String layer, String[] allowed, String reason) {
        classes()
                .that()
                .resideInAnyPackage(ours(layer))
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage(with(allowed, "java..", "jdk.internal", "org.jspecify.."))
                .because(reason)
                .check(MAIN);
    }

    private static void onlyUsedIn(String user, String reason, String... packages) {
        noClasses()
                .that()
                .resideOutsideOfPackages(ours(user))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(packages)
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
