package memorymcp.project;

import org.jspecify.annotations.Nullable;

/** What a call says about its project. Any part may be missing. */
public record Locator(
        @Nullable String workspacePath,
        @Nullable String gitRoot,
        @Nullable String remoteUrl,
        @Nullable String projectId) {
    public static final Locator NONE = new Locator(null, null, null, null);

    public static Locator ofPath(String path) {
        return new Locator(path, null, null, null);
    }

    public static Locator ofRemote(String url) {
        return new Locator(null, null, url, null);
    }

    public static Locator ofId(String projectId) {
        return new Locator(null, null, null, projectId);
    }

    public boolean isEmpty() {
        return workspacePath == null && gitRoot == null && remoteUrl == null && projectId == null;
    }
}
