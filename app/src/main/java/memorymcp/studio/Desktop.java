package memorymcp.studio;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.util.List;
import java.util.concurrent.TimeUnit;
import memorymcp.config.Settings;

/** Opens an address in the person's browser, without loading AWT. */
final class Desktop {
    private static final int SECONDS_TO_FAIL = 2;

    private Desktop() {}

    /** False when the opener is missing or gave up. One that is still running is taken to be the browser itself. */
    static boolean open(String address, Settings settings) throws InterruptedException {
        ProcessBuilder builder = new ProcessBuilder(settings.variable("BROWSER")
                        .map(List::of)
                        .orElseGet(Desktop::systemOpener)
                        .toArray(String[]::new))
                .redirectOutput(Redirect.DISCARD)
                .redirectError(Redirect.DISCARD);
        builder.command().add(address);
        builder.environment().keySet().removeIf(name -> name.startsWith("MEMORY_"));
        try {
            Process opener = builder.start();
            opener.getOutputStream().close();
            return !opener.waitFor(SECONDS_TO_FAIL, TimeUnit.SECONDS) || opener.exitValue() == 0;
        } catch (IOException e) {
            return false;
        }
    }

    private static List<String> systemOpener() {
        String system = System.getProperty("os.name");
        if (system.startsWith("Windows")) {
            return List.of("rundll32", "url.dll,FileProtocolHandler");
        }
        return List.of(system.startsWith("Mac") ? "open" : "xdg-open");
    }
}
