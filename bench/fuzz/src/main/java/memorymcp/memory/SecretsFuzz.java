package memorymcp.memory;

import java.util.List;
import memorymcp.fuzz.Fuzzing;

/** Masking leaves no secret that it knows, changes nothing in silence, and cannot be distracted from a token. */
public final class SecretsFuzz {
    private static final String TOKEN = "ghp_" + "Ab3".repeat(12);

    private SecretsFuzz() {}

    public static void fuzzerTestOneInput(byte[] input) {
        String text = Fuzzing.text(input);
        Secrets.Masked masked = Secrets.mask(text);
        Fuzzing.check(!masked.kinds().isEmpty() || masked.text().equals(text), "a change is reported");
        // A stray header and a stray footer may pair up once the key between them is gone.
        Fuzzing.check(
                List.of("private key").containsAll(Secrets.mask(masked.text()).kinds()), "one pass is enough");

        Fuzzing.Parts parts = Fuzzing.Parts.of(input);
        String around =
                Secrets.mask(parts.first() + " " + TOKEN + " " + parts.rest()).text();
        Fuzzing.check(text.contains("Ab3Ab3") || !around.contains("Ab3Ab3"), "a token between spaces goes");
    }
}
