package io.plimsoll.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;
import static picocli.CommandLine.ScopeType.INHERIT;

import io.plimsoll.cli.output.FlagNames;
import io.plimsoll.cli.output.Terminal;
import io.plimsoll.cli.source.CommandFailure;
import io.plimsoll.cli.source.ExitCode;
import io.plimsoll.decode.document.Field;
import jakarta.enterprise.inject.Vetoed;
import java.io.ByteArrayOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** The root of the command line. It is no bean, because it runs before the application starts, or without it. */
@Vetoed
@Command(
        name = "plimsoll",
        description = {
            "Answers questions about a Kubernetes cluster as its scheduler, kubelets and controllers would. It only reads from the cluster.",
            "The program plimsoll, with no arguments, is a service with a REST API and a dashboard."
        },
        synopsisSubcommandLabel = "COMMAND",
        subcommands = {
            GateCommand.class,
            FitCommand.class,
            AuditCommand.class,
            NodesCommand.class,
            ZonesCommand.class,
            EvictionsCommand.class,
            HistoryCommand.class,
            PodsCommand.class,
            WorkloadsCommand.class,
            ExplainCommand.class,
            SimulateCommand.class,
            PlanCommand.class,
            SnapshotCommand.class,
            CompletionCommand.class
        },
        footer = """
                %nExamples:
                  ${ROOT-COMMAND-NAME} nodes --sample
                  helm template shop ./chart -n shop | ${ROOT-COMMAND-NAME} gate -n shop -f -
                  ${ROOT-COMMAND-NAME} explain pod/web-0 -n shop

                Exit codes:
                  0   answered, or the gate passes
                  1   the gate fails, the manifests do not fit, or an upgrade does not survive
                  2   bad usage or input
                  3   the gate's verdict is Unknown, or the cluster cannot be read""")
public final class PlimsollCommand {
    @Mixin
    final CommonOptions options = new CommonOptions();

    final Terminal terminal;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = INHERIT,
            order = 200,
            description = "Show this help.")
    boolean help;

    @Option(
            names = {"-V", "--version"},
            versionHelp = true,
            order = 201,
            description = "Show the version.")
    boolean version;

    private PlimsollCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    /** Returns the exit code. {@code name} is how the user called the program. */
    @SuppressWarnings("SystemConsoleNull") // Where there is always a Console, picocli asks whether it is a terminal.
    public static int execute(String name, String... arguments) {
        ByteArrayOutputStream output = new ByteArrayOutputStream();
        PrintWriter out = new PrintWriter(output, false, UTF_8);
        PrintWriter err = new PrintWriter(new FileOutputStream(FileDescriptor.err), true, UTF_8);
        boolean isInteractive = System.console() != null && Ansi.AUTO.enabled();
        Terminal terminal = new Terminal(out, err, isInteractive);
        CommandLine commandLine = new CommandLine(new PlimsollCommand(terminal))
                .setCommandName(name)
                .setExpandAtFiles(false)
                .setOverwrittenOptionsAllowed(true)
                .setOut(out)
                .setErr(err)
                .setColorScheme(Help.defaultColorScheme(isInteractive ? Ansi.ON : Ansi.OFF))
                .setUsageHelpWidth(110)
                .setUsageHelpLongOptionsMaxWidth(30)
                .setParameterExceptionHandler((mistake, all) -> explainUsage(mistake, terminal))
                .setExecutionExceptionHandler((failure, command, parsed) -> explain(failure, terminal));
        commandLine.getCommandSpec().version("plimsoll " + version());
        withSubcommands(commandLine)
                .forEach(command -> command.getCommandSpec()
                        .usageMessage()
                        .abbreviateSynopsis(true)
                        .sortOptions(false)
                        .optionListHeading("%nOptions:%n")
                        .commandListHeading("%nCommands:%n"));
        int exitCode = commandLine.execute(arguments.length == 0 ? new String[] {"--help"} : arguments);
        out.flush();
        return isWritten(output, terminal) || exitCode != 0 ? exitCode : ExitCode.UNKNOWN.number();
    }

    private static Stream<CommandLine> withSubcommands(CommandLine command) {
        return Stream.concat(
                Stream.of(command),
                command.getSubcommands().values().stream().flatMap(PlimsollCommand::withSubcommands));
    }

    /** System.out would hide a full disk. A reader that stops early, as head does, has what it wanted. */
    private static boolean isWritten(ByteArrayOutputStream output, Terminal terminal) {
        try {
            output.writeTo(new FileOutputStream(FileDescriptor.out));
            return true;
        } catch (IOException failure) {
            if ("Broken pipe".equals(failure.getMessage())) {
                return true;
            }
            terminal.remark("error: cannot write to standard output: " + failure.getMessage());
            return false;
        }
    }

    private static int explainUsage(ParameterException mistake, Terminal terminal) {
        terminal.remark("error: "
                + (mistake instanceof UnmatchedArgumentException unmatched
                        ? describe(unmatched)
                        : mistake.getMessage()));
        terminal.remark("See '" + mistake.getCommandLine().getCommandSpec().qualifiedName() + " --help'.");
        return ExitCode.BAD_INPUT.number();
    }

    private static String describe(UnmatchedArgumentException mistake) {
        String word = mistake.getUnmatched().get(0);
        CommandLine command = mistake.getCommandLine();
        if (mistake.isUnknownOption()) {
            List<String> similar = mistake.getSuggestions();
            return "There is no flag " + Field.quote(word) + "."
                    + (similar.isEmpty() ? "" : " Similar flags: " + String.join(", ", similar) + ".");
        }
        if (!command.getSubcommands().isEmpty()) {
            return "There is no command " + Field.quote(word) + ". The commands are "
                    + String.join(", ", command.getSubcommands().keySet()) + ".";
        }
        return "The argument " + Field.quote(word) + " was not expected."
                + (command.getCommandSpec().findOption('f') == null ? "" : " Name manifests with -f.");
    }

    private static int explain(Exception thrown, Terminal terminal) {
        CommandFailure failure = CommandFailure.of(thrown);
        terminal.remark("error: " + FlagNames.inAdvice(String.valueOf(failure.getMessage())));
        return failure.exitCode().number();
    }

    private static String version() {
        try (InputStream text =
                Objects.requireNonNull(PlimsollCommand.class.getResourceAsStream("/plimsoll-version.txt"))) {
            return new String(text.readAllBytes(), UTF_8).strip();
        } catch (IOException unreadable) {
            throw new UncheckedIOException(unreadable);
        }
    }
}
