package memorymcp.memory;

import java.util.List;

/** Whether work on a task goes on. */
public enum TaskStatus implements Named {
    OPEN,
    DONE;

    public static final List<TaskStatus> ALL = List.of(values());

    public static TaskStatus stored(String text) {
        return Named.find(ALL, text).orElse(OPEN);
    }
}
