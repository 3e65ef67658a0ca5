package memorymcp.project;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The project that a call means.
 *
 * @param ids where its memories are: its own id, and those of projects that are one with it but not merged yet
 * @param exists false until its first write
 * @param foundBy in words, for people who wonder why a folder is this project
 */
public record Project(
        String id,
        List<String> ids,
        boolean exists,
        @Nullable WorkingTree tree,
        String foundBy) {
    public Project {
        ids = List.copyOf(ids);
    }

    public @Nullable String branch() {
        return tree == null ? null : tree.branch();
    }
}
