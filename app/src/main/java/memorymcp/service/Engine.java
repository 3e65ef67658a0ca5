package memorymcp.service;

import memorymcp.memory.Timeline;
import memorymcp.project.Projects;
import memorymcp.search.LexicalSearch;
import memorymcp.search.SearchIndex;
import memorymcp.store.LegacyIndex;
import memorymcp.store.Store;
import memorymcp.vectors.SemanticSearch;
import org.jspecify.annotations.Nullable;

/** What all calls share once the database is open. {@code semantic} is null unless that is switched on. */
public record Engine(
        Store store,
        Projects projects,
        SearchIndex index,
        Indexer indexer,
        LexicalSearch search,
        @Nullable SemanticSearch semantic,
        LegacyIndex legacyIndex,
        Timeline timeline,
        boolean redactsSecrets) {}
