package io.plimsoll.decode.kubelet;

import io.plimsoll.decode.document.Documents;
import io.plimsoll.decode.document.Field;
import io.plimsoll.decode.document.InputTooLargeException;
import io.plimsoll.decode.document.InvalidInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Finds the kubelet's settings in the files that set up a node. Either field may hold any of them. */
final class NodeFiles {
    private static final int MAX_COMMAND_CHARS = 65_536;
    private static final int MAX_NESTING = 4;
    private static final Pattern JSON_ARRAY = Pattern.compile("\\s*+\\[\\s*+[\"'\\]]");
    private static final Pattern DOCUMENT = Pattern.compile(
            "(?m)^(#cloud-config|- op:|node: |(\\{\\s*+)?[\"']?(apiVersion|kind|machine|kubelet-arg\\+?|nodeRegistration|kubeletExtraArgs|kubeletconfig)[\"']?:)");
    private static final Pattern COMMANDS = Pattern.compile(
            "\\s*+(--\\w|(export )?\\w++=|(\\$ )?(sudo|curl|cat|set|kubelet|k3s|rke2)\\s++[^:\\s]|\\.?/)");

    private final StatedSettings stated = new StatedSettings();

    private NodeFiles() {}

    /** @throws InvalidInputException if there is text, but it says nothing about a kubelet */
    static StatedSettings read(Field config, Field flags) {
        NodeFiles files = new NodeFiles();
        List<String> unread = new ArrayList<>();
        files.read(config, true).ifPresent(unread::add);
        files.read(flags, false).ifPresent(unread::add);
        if (!unread.isEmpty() && files.stated.size() == 0) {
            throw new InvalidInputException(String.join(" ", unread));
        }
        unread.forEach(files.stated::warn);
        return files.stated;
    }

    /** Says where settings were expected, if the field has content and none was read from it. */
    private Optional<String> read(Field field, boolean expectsDocuments) {
        if (!field.isPresent()
                || (field.isText() && field.text().isBlank())
                || (field.isList() && field.elements().isEmpty())) {
            return Optional.empty();
        }
        int before = stated.size();
        String expected;
        try {
            if (field.isList() && !expectsDocuments) {
                arguments(field);
                return Optional.empty();
            } else if (!expectsDocuments
                    && !field.isObject()
                    && JSON_ARRAY.matcher(field.text()).lookingAt()) {
                limit(field, field.text().length());
                arguments(Documents.embeddedIn(field).get(0));
                return Optional.empty();
            } else if (field.isText() || !(expectsDocuments || field.isObject())) {
                expected = text(field.text().replace("\uFEFF", ""), field, expectsDocuments, 0);
            } else {
                expected = documents(List.of(field), field, 0);
            }
        } catch (IllegalArgumentException malformed) {
            throw new InvalidInputException(field.place() + ": " + malformed.getMessage());
        }
        return stated.size() > before
                ? Optional.empty()
                : Optional.of(field.place() + " has no kubelet settings. They were expected " + expected + ".");
    }

    private void arguments(Field list) {
        List<String> words = list.each(Field::text);
        limit(list, words.stream().mapToLong(word -> word.length() + 1).sum());
        CommandLine.read(words, list, stated);
    }

    /** Returns where settings are expected in text of this kind. */
    private String text(String text, Field source, boolean expectsDocuments, int depth) {
        if (UserData.isMultipart(text)) {
            UserData.parts(text).forEach(part -> embedded(part, source, depth));
            return "in a part of the user data: " + Distribution.EKS.settingsAt;
        }
        if (!isCommands(text) && (expectsDocuments || DOCUMENT.matcher(text).find())) {
            return documents(Documents.embeddedIn(source, text), source, depth);
        }
        limit(source, text.length());
        UserData.ScriptAndFiles parts = UserData.withoutHereDocuments(text);
        parts.files().forEach(file -> embedded(file, source, depth));
        CommandLine.read(parts.script(), source, stated);
        return stated.distribution() == Distribution.NONE
                ? "as flags such as --kube-reserved: in a kubelet's command, in ExecStart=, or in a variable such as KUBELET_EXTRA_ARGS"
                : stated.distribution().settingsAt;
    }

    private String documents(List<Field> documents, Field source, int depth) {
        return new NodeDocuments(stated, (text, place) -> embedded(text, place, depth))
                .read(documents, source, depth == 0);
    }

    /** A file inside another. Most such files have nothing to do with the kubelet, and need not even be readable. */
    private void embedded(String text, Field source, int depth) {
        boolean namesASetting = Setting.namedIn(text).isPresent();
        if (depth >= MAX_NESTING || !(namesASetting || text.contains("ubelet") || text.contains("bootstrap.sh"))) {
            return;
        }
        int before = stated.size();
        if (isCommands(text) || DOCUMENT.matcher(text).find()) {
            text(text, source, false, depth + 1);
        }
        if (namesASetting && stated.size() == before) {
            stated.warn("A file inside %s names %s, but is in no form that Plimsoll reads, so it is not counted."
                    .formatted(source.place(), Setting.namedIn(text).orElseThrow()));
        }
    }

    private static boolean isCommands(String text) {
        String firstLine = text.lines()
                .map(String::strip)
                .filter(line -> !line.isEmpty() && (!line.startsWith("#") || line.startsWith("#!/")))
                .findFirst()
                .orElse("");
        return firstLine.startsWith("#!/")
                || Script.isUnit(firstLine)
                || COMMANDS.matcher(firstLine).lookingAt();
    }

    private static void limit(Field source, long length) {
        if (length > MAX_COMMAND_CHARS) {
            throw new InputTooLargeException(source.place() + " is longer than " + MAX_COMMAND_CHARS + " characters");
        }
    }
}
