package memorymcp.service;

import memorymcp.memory.Timeline;
import memorymcp.project.Projects;
import memorymcp.search.LexicalSearch;
import memorymcp.search.SearchIndex;
import memorymcp.store.LegacyIndex;
import memorymcp.store.Store;

/** What all calls share once the database is open. */
public record Engine(
        Store store,
        Projects projects,
        SearchIndex index,
        Indexer indexer,
        LexicalSearch search,
        LegacyIndex legacyIndex,
        Timeline timeline,
        boolean redactsSecrets) {}
