package memorymcp.vectors;

import java.nio.file.Path;

/** What the add-on offers through {@link java.util.ServiceLoader}. */
public interface EmbeddingProvider {
    /**
     * Loads a model, or throws a {@link memorymcp.memory.Refusal} that names the cause and the way out.
     *
     * @param addOn the add-on's own folder
     */
    EmbeddingModel load(Path addOn, Path modelFolder);
}
