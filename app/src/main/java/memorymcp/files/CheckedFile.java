package memorymcp.files;

import java.util.List;
import memorymcp.memory.FileAnchor;

/** A memory's file and its state in some working tree. */
public record CheckedFile(FileAnchor anchor, FileState state) {
    public static boolean anyStale(List<CheckedFile> files) {
        for (CheckedFile file : files) {
            if (file.state().isStale()) {
                return true;
            }
        }
        return false;
    }
}
