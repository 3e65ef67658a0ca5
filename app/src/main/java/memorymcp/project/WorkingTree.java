package memorymcp.project;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A project's files on this machine.
 *
 * @param root a real path
 * @param current the folder that the call named: the root, or one below it
 */
public record WorkingTree(Path root, Path current, @Nullable String branch) {}
