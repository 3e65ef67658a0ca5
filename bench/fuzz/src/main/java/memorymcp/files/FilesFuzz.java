package memorymcp.files;

import java.util.List;
import memorymcp.fuzz.Fuzzing;
import memorymcp.memory.FileAnchor;
import memorymcp.memory.Refusal;
import memorymcp.memory.Warnings;

/** A file reference on the first line, and the file's text after it. */
public final class FilesFuzz {
    private FilesFuzz() {}

    public static void fuzzerTestOneInput(byte[] input) {
        Fuzzing.Parts parts = Fuzzing.Parts.of(input);
        FileAnchor anchor;
        try {
            anchor = new Anchors(null, new Warnings())
                    .take(List.of(parts.first()))
                    .get(0);
        } catch (Refusal e) {
            return;
        }
        Fuzzing.check(
                !anchor.path().startsWith("/") && !("/" + anchor.path() + "/").contains("/../"),
                "a stored path stays inside the project");
        FileReference reference = FileReference.of(anchor);
        Fuzzing.checkEqual(reference.anchor(null), anchor, "a stored reference reads back the same");

        SourceText text = new SourceText(parts.rest());
        text.mentions(reference.symbol().isEmpty() ? anchor.path() : reference.symbol());
        text.fingerprint(reference.firstLine(), reference.lastLine())
                .ifPresent(fingerprint -> Fuzzing.check(
                        new SourceText("moved\r\n\r\n" + parts.rest().replace("\n", "\r\n  "))
                                .find(fingerprint, 1)
                                .isPresent(),
                        "lines are found again after moving and indenting"));
    }
}
