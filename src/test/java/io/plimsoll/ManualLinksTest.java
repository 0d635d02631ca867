package io.plimsoll;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ManualLinksTest {
    private static final Path README = Path.of("README.md");
    private static final Pattern LINK = Pattern.compile("]\\((?!https?:)([^)]+)\\)");
    private static final Pattern MENTION = Pattern.compile("(?<![\\w/])(docs/[\\w-]+\\.md(#[\\w-]+)?)");
    private static final Pattern HEADING = Pattern.compile("(?m)^#+ (.+)");

    @Test
    void everyLinkLeadsToAFileAndAHeading() throws IOException {
        List<String> broken = new ArrayList<>();
        for (Path page : Stream.concat(Stream.of(README), pages().stream()).toList()) {
            for (String link : all(LINK, prose(page))) {
                String target = link.startsWith("#") ? page.getFileName() + link : link;
                if (!exists(page.resolveSibling(target).toString())) {
                    broken.add(page + ": " + link);
                }
            }
        }
        assertThat(broken).isEmpty();
    }

    @Test
    void everyPageThatTheCodeOrTheManifestsNameExists() throws IOException {
        List<String> broken = new ArrayList<>();
        for (String folder : List.of("src", "kubernetes", "scripts")) {
            for (Path file : files(folder)) {
                for (String mention : all(MENTION, new String(Files.readAllBytes(file), UTF_8))) {
                    if (!exists(mention)) {
                        broken.add(file + ": " + mention);
                    }
                }
            }
        }
        assertThat(broken).isEmpty();
    }

    @Test
    void theReadmeLeadsToEveryPage() throws IOException {
        assertThat(all(LINK, prose(README)))
                .containsAll(pages().stream().map(Path::toString).toList());
    }

    /** With two headings of one name, a link to the second would lead to the first. */
    @Test
    void noPageRepeatsAHeading() throws IOException {
        for (Path page : pages()) {
            assertThat(anchors(page)).as("%s", page).doesNotHaveDuplicates();
        }
    }

    private static boolean exists(String target) throws IOException {
        String[] parts = target.split("#", 2);
        Path file = Path.of(parts[0]);
        return Files.exists(file) && (parts.length == 1 || anchors(file).contains(parts[1]));
    }

    /** As GitHub makes them from the headings. */
    private static List<String> anchors(Path page) throws IOException {
        return all(HEADING, prose(page)).stream()
                .map(heading -> heading.toLowerCase(Locale.ROOT)
                        .replaceAll("[^\\w -]", "")
                        .replace(' ', '-'))
                .toList();
    }

    private static String prose(Path page) throws IOException {
        return Files.readString(page).replaceAll("(?ms)^```.*?^```", "");
    }

    private static List<String> all(Pattern pattern, String text) {
        return pattern.matcher(text).results().map(match -> match.group(1)).toList();
    }

    private static List<Path> pages() throws IOException {
        return files("docs").stream()
                .filter(file -> file.toString().endsWith(".md"))
                .toList();
    }

    private static List<Path> files(String folder) throws IOException {
        try (Stream<Path> paths = Files.walk(Path.of(folder))) {
            return paths.filter(Files::isRegularFile).toList();
        }
    }
}
