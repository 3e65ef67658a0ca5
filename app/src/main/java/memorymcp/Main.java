package memorymcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.time.Clock;
import memorymcp.app.Core;
import memorymcp.config.Settings;
import memorymcp.mcp.stdio.StdioServer;

/** The entry point. With no arguments it serves MCP on stdio. */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        PrintStream stderr = new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8);
        // Whatever a library prints must not end up in the protocol.
        System.setOut(stderr);
        Settings settings = Settings.ofThisProcess();
        try (Core core = new Core(settings, Clock.systemUTC(), settings.log(stderr))) {
            StdioServer.serve(core, new FileInputStream(FileDescriptor.in), new FileOutputStream(FileDescriptor.out));
        }
        System.exit(0);
    }
}
