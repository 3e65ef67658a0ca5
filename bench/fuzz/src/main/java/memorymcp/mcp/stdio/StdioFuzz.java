package memorymcp.mcp.stdio;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.SequenceInputStream;
import java.util.UUID;
import memorymcp.fuzz.Fuzzing;
import memorymcp.fuzz.SharedCore;
import memorymcp.json.Json;

/** Whatever arrives on stdin, stdout holds only lines of JSON, and the next request is answered. */
public final class StdioFuzz {
    private static final SharedCore CORE = new SharedCore();

    private StdioFuzz() {}

    public static void fuzzerTestOneInput(byte[] input) {
        String text = Fuzzing.text(input);
        if (text.contains("workspace_path") || text.contains("git_root")) {
            // These would have the server look at folders outside the scratch folder. RemoteFuzz covers their syntax.
            return;
        }
        String id = UUID.randomUUID().toString();
        byte[] ping = ("\n{\"jsonrpc\":\"2.0\",\"method\":\"ping\",\"id\":\"" + id + "\"}").getBytes(UTF_8);
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        StdioServer.serve(
                CORE.forNextInput(),
                new SequenceInputStream(new ByteArrayInputStream(input), new ByteArrayInputStream(ping)),
                out);
        String replies = out.toString(UTF_8);
        replies.lines().forEach(Json::parse);
        CORE.checkNoFault(replies);
        Fuzzing.check(replies.contains(id), "the next request is answered");
    }
}
