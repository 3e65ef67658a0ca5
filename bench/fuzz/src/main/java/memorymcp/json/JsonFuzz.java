package memorymcp.json;

import memorymcp.fuzz.Fuzzing;

/** Text is refused as malformed, or gives a value that is written on one line and read back the same. */
public final class JsonFuzz {
    private JsonFuzz() {}

    public static void fuzzerTestOneInput(byte[] input) {
        String written;
        try {
            written = Json.write(Json.parseMessage(Fuzzing.text(input)));
        } catch (MalformedJsonException e) {
            return;
        }
        Fuzzing.check(written.lines().count() == 1, "JSON is written on one line");
        Fuzzing.checkEqual(Json.write(Json.parse(written)), written, "written JSON reads back the same");
    }
}
