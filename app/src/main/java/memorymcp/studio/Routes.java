package memorymcp.studio;

import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Every address of the studio. A GET never changes a memory. */
final class Routes {
    /** Null where the method is not taken. */
    record Route(
            @Nullable Function<Visit, Answer> get, @Nullable Function<Visit, Answer> post) {
        String methods() {
            return get == null ? "POST" : post == null ? "GET" : "GET, POST";
        }
    }

    private static final Map<String, Route> BY_PATH = Map.ofEntries(
            page("/", ProjectPages::list),
            page("/search", SearchPages::search),
            page("/project", ProjectPages::tree),
            page("/project/context", ProjectPages::agentContext),
            form("/project/new-memory", Forms::newMemory, Forms::addMemory),
            form("/project/new-task", Forms::newTask, Forms::addTask),
            form("/project/new-summary", Forms::newSummary, Forms::addSummary),
            page("/project/review", ReviewPages::stale),
            page("/project/review/duplicates", ReviewPages::duplicates),
            form("/project/review/prune", ReviewPages::proposals, ReviewPages::prune),
            change("/project/review/unprune", ReviewPages::undoPrune),
            page("/memory", MemoryPages::show),
            page("/memory/text", MemoryPages::wholeText),
            page("/memory/history", MemoryPages::history),
            form("/memory/edit", Forms::edit, Forms::saveEdit),
            form("/memory/link", SearchPages::chooseLink, Changes::link),
            form("/memory/delete", MemoryPages::confirmDeletion, Changes::delete),
            change("/memory/unlink", Changes::unlink),
            change("/memory/archive", Changes::archive),
            change("/memory/restore", Changes::restore),
            change("/memory/verify", Changes::verify),
            change("/memory/revert", Changes::revert),
            change("/memory/task-status", Changes::setTaskStatus));

    private Routes() {}

    static Optional<Route> at(String path) {
        return Optional.ofNullable(BY_PATH.get(path));
    }

    static Set<String> paths() {
        return BY_PATH.keySet();
    }

    private static Map.Entry<String, Route> page(String path, Function<Visit, Answer> get) {
        return Map.entry(path, new Route(get, null));
    }

    private static Map.Entry<String, Route> change(String path, Function<Visit, Answer> post) {
        return Map.entry(path, new Route(null, post));
    }

    private static Map.Entry<String, Route> form(
            String path, Function<Visit, Answer> get, Function<Visit, Answer> post) {
        return Map.entry(path, new Route(get, post));
    }
}
