package memorymcp.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import memorymcp.config.Resources;
import memorymcp.terminal.CommandContext;
import memorymcp.terminal.Terminal;
import memorymcp.testing.Needs;
import memorymcp.testing.Sandbox;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;

/** Help, bad usage, completion and the manual. None of them opens the database. */
class UsageTest {
    private static final Path DOCS = Needs.checkout().resolve("docs");
    private static final Pattern FLAG = Pattern.compile("(?<![\\w-])--[a-z][a-z-]*");

    @RegisterExtension
    final Sandbox sandbox = new Sandbox();

    private final Shell shell = new Shell(sandbox, sandbox.root());

    @AfterEach
    void createsNoDatabase() {
        assertThat(sandbox.home()).isEmptyDirectory();
    }

    @Test
    void everyCommandHasHelpWithAnExample() {
        assertThat(shell.ok("--version").out()).isEqualTo("memory-mcp-lite " + Resources.version() + "\n");
        for (CommandSpec command : commands()) {
            String help = shell.ok((name(command) + " --help").split(" ", -1)).out();

            assertThat(help).contains("Usage: " + command.qualifiedName());
            assertThat(shell.ok(("help " + name(command)).split(" ", -1)).out()).isEqualTo(help);
            if (command.parent().parent() == null) {
                assertThat(help).containsSubsequence("\nExamples:\n", command.qualifiedName());
                assertThat(shell.ok("--help").out()).contains("\n  " + command.name() + " ");
            }
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            serach                      | There is no command "serach". Did you mean serve or search?
            help serach                 | There is no command "serach".
            --json list                 | A command's options go after its name.
            list --jsn                  | Did you mean --json?
            list --limit many           | "many" is not a whole number
            list --limit -1             | must be 0 or more
            list --type opinion         | "opinion" is not one of decision,
            search                      | Give a question or keywords
            search x --limit 21         | from 1 to 20
            add one                     | SUMMARY
            add one two three           | Put quotes around text that has spaces.
            add t s --importance 0,5    | "0,5" is not a number such as 0.5
            edit mem_0                  | Say what to change
            restore a b --revision 1    | --revision takes one ID.
            context --budget 499        | 500 or more
            tree --limit 201            | from 0 to 200
            completion fish             | bash and zsh
            add t s --content x --content-file y | not both
            """)
    void badUsageNamesTheCauseAndTheHelp(String line, String cause) {
        Shell.Run run = shell.exits(Subcommand.BAD_USAGE, line.split(" ", -1));

        assertThat(run.out()).isEmpty();
        assertThat(run.err()).contains(cause).endsWith(" --help`.\n");
    }

    @ParameterizedTest
    @DisabledOnOs(OS.WINDOWS)
    @CsvSource({"pru, prune", "prune --ap, --apply", "projects me, merge", "add --type got, gotcha"})
    void bashCompletes(String typed, String expected) throws Exception {
        Process bash = new ProcessBuilder(Needs.program("bash").toString(), "--norc", "-s", typed)
                .redirectErrorStream(true)
                .start();
        try (PrintStream script = new PrintStream(bash.getOutputStream(), true, UTF_8)) {
            script.print(shell.ok("completion").out() + """

                    COMP_LINE="memory-mcp-lite $1"; COMP_WORDS=($COMP_LINE); COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
                    _complete_memory-mcp-lite 2>/dev/null; echo "${COMPREPLY[@]}"
                    """);
        }

        assertThat(new String(bash.getInputStream().readAllBytes(), UTF_8).strip())
                .isEqualTo(expected);
    }

    @Test
    void theReferenceHasEveryCommandAndTheFlagsOfItsSections() throws IOException {
        String reference = Files.readString(DOCS.resolve("commands.md"));

        for (CommandSpec command : commands()) {
            String section = section(reference, command);
            if (!section.isEmpty()) {
                assertThat(section).contains("`" + name(command));
                assertThat(flagsIn(section + " --help")).as(name(command)).containsAll(flagsOf(command));
            } else if (command.parent().parent() == null) {
                assertThat(reference).contains("[`" + name(command) + "`](");
            }
        }
    }

    @Test
    void everySubcommandAndFlagIsOnSomePage() throws IOException {
        StringBuilder manual = new StringBuilder();
        try (Stream<Path> files = Files.walk(DOCS)) {
            for (Path page :
                    files.filter(file -> file.toString().endsWith(".md")).toList()) {
                manual.append(Files.readString(page));
            }
        }
        List<String> documented = flagsIn(manual);

        assertThat(commands().stream().map(UsageTest::name).filter(name -> manual.indexOf(name) < 0))
                .as("commands that docs/ lacks")
                .isEmpty();
        assertThat(commands().stream()
                        .flatMap(command -> flagsOf(command).stream()
                                .filter(flag -> !documented.contains(flag))
                                .map(flag -> name(command) + " " + flag)))
                .as("flags that docs/ lacks")
                .isEmpty();
    }

    @Test
    void theReferenceNamesNoFlagThatDoesNotExist() throws IOException {
        List<String> real = new ArrayList<>(List.of("--version"));
        commands().forEach(command -> real.addAll(flagsOf(command)));

        assertThat(real).containsAll(flagsIn(Files.readString(DOCS.resolve("commands.md"))));
    }

    /** The text under a command's heading; empty for a command that has a page of its own. */
    private static String section(String reference, CommandSpec command) {
        Matcher section = Pattern.compile("(?ms)^### `" + name(command).split(" ", -1)[0] + "`$(.*?)(?=^##|\\z)")
                .matcher(reference);
        return section.find() ? section.group(1) : "";
    }

    private static List<String> flagsIn(CharSequence text) {
        return FLAG.matcher(text).results().map(MatchResult::group).distinct().toList();
    }

    private static List<String> flagsOf(CommandSpec command) {
        return command.options().stream()
                .filter(option -> !option.hidden())
                .map(option -> option.longestName())
                .toList();
    }

    private static String name(CommandSpec command) {
        return command.qualifiedName().replaceFirst("^memory-mcp-lite ", "");
    }

    /** Every command and subcommand. */
    private List<CommandSpec> commands() {
        Terminal unused = new Terminal(InputStream.nullInputStream(), System.out, System.err, false, false, false);
        CommandContext context = new CommandContext(sandbox.server().core(), unused);
        return below(Cli.assemble(context, Cli.commands(context))).toList();
    }

    private static Stream<CommandSpec> below(CommandLine parent) {
        return parent.getSubcommands().values().stream()
                .distinct()
                .flatMap(command -> Stream.concat(Stream.of(command.getCommandSpec()), below(command)));
    }
}
