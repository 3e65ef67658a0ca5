package memorymcp.terminal;

import java.util.List;
import java.util.Map;
import memorymcp.memory.Texts;

/** The services advise in terms of tools and their arguments. This gives the same advice in commands and options. */
public final class TerminalWording {
    private static final List<Map.Entry<String, String>> PHRASES = List.of(
            Map.entry("Use an id from search_memory_light.", "`memory-mcp-lite search` and `list` show ids."),
            Map.entry(
                    "get_task_summary lists the open ones; leave task_id out to do without.",
                    "`memory-mcp-lite tree` lists its tasks."),
            Map.entry(
                    "project_id is not known. Pass the id that a summary or search returned, or workspace_path instead.",
                    "That is no folder, remote or known project id. `memory-mcp-lite projects` lists the projects."),
            Map.entry("remove that link with link_memories (remove: true).", "restore it once more."),
            Map.entry("update_memory changes it.", "`memory-mcp-lite edit` changes it."),
            Map.entry("Pass workspace_path.", "Run this in the project's folder."),
            Map.entry(
                    "query is required. Pass a question or keywords, or pass file",
                    "Give a question or keywords, or --file"),
            Map.entry("Leave out task_id or scope.", "Leave out --task or --project."),
            Map.entry("display_name is", "The name is"),
            Map.entry("put the detail in content.", "put the detail in --content."),
            Map.entry("Those are being made; search again shortly.", "`memory-mcp-lite reindex` makes them."),
            Map.entry("task_id \"", "--task \""),
            Map.entry("files has \"", "--file has \""));

    private TerminalWording() {}

    /** Also makes the message safe to print. */
    public static String of(String message) {
        String reworded = message;
        for (Map.Entry<String, String> phrase : PHRASES) {
            reworded = reworded.replace(phrase.getKey(), phrase.getValue());
        }
        return Texts.printable(reworded);
    }
}
