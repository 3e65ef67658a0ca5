package memorymcp.service;

import memorymcp.memory.Card;
import memorymcp.memory.TaskStatus;
import org.jspecify.annotations.Nullable;

/**
 * A task as a tree shows it.
 *
 * @param parentId another task, or the project
 * @param depth 1 for a task right under its project
 * @param summary archived when the task is
 * @param memories the active memories right under it
 */
public record TaskInfo(
        String id,
        String parentId,
        TaskStatus status,
        @Nullable String branch,
        @Nullable String owner,
        int depth,
        Card summary,
        long memories) {}
