package memorymcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.time.Clock;
import memorymcp.app.Core;
import memorymcp.cli.Cli;
import memorymcp.config.Settings;
import memorymcp.mcp.stdio.StdioServer;
import memorymcp.terminal.CommandContext;
import memorymcp.terminal.Terminal;

/** The entry point. With no arguments it serves MCP on stdio. */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        PrintStream stderr = new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8);
        // Whatever a library prints must not end up in the protocol, or in a command's result.
        System.setOut(stderr);
        Settings settings = Settings.ofThisProcess();
        int code = 0;
        try (Core core = new Core(settings, Clock.systemUTC(), settings.log(stderr))) {
            if (arguments.length == 0) {
                StdioServer.serve(
                        core, new FileInputStream(FileDescriptor.in), new FileOutputStream(FileDescriptor.out));
            } else {
                code = Cli.run(new CommandContext(core, Terminal.ofThisProcess(settings, stderr)), arguments);
            }
        }
        System.exit(code);
    }
}
