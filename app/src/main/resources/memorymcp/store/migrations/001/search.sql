-- The search index: derived data, which `reindex` makes afresh. Triggers touch plain tables only, so any SQLite can
-- write to the file.

CREATE VIRTUAL TABLE memory_search_terms USING fts5(
  terms, content = '', contentless_delete = 1, detail = none, tokenize = "ascii tokenchars '!#$%*+-./:@_'"
);
-- A search looks up dozens of keys, and each look-up scans one page of every segment, so both are kept small.
INSERT INTO memory_search_terms (memory_search_terms, rank) VALUES ('pgsz', 960);
INSERT INTO memory_search_terms (memory_search_terms, rank) VALUES ('automerge', 2);
INSERT INTO memory_search_terms (memory_search_terms, rank) VALUES ('crisismerge', 4);
CREATE VIRTUAL TABLE memory_search_lists USING fts5vocab(memory_search_terms, 'row');
CREATE VIRTUAL TABLE memory_search_postings USING fts5vocab(memory_search_terms, 'instance');
-- End of the FTS5 tables, which IndexSchema makes again from the text above.

-- One row for each indexed node. `parts` lists what to add to `id` to get its rows in memory_search_terms.
CREATE TABLE memory_search_documents (
  id INTEGER PRIMARY KEY,
  node_id TEXT NOT NULL UNIQUE,
  scope TEXT NOT NULL,
  analysis INTEGER NOT NULL,
  parts TEXT NOT NULL,
  title_length INTEGER NOT NULL,
  body_length INTEGER NOT NULL,
  outline BLOB NOT NULL
);
CREATE INDEX memory_search_documents_analysis ON memory_search_documents (analysis);

-- Totals for each project, so that other projects do not affect its ranking.
CREATE TABLE memory_search_scopes (
  scope TEXT NOT NULL PRIMARY KEY,
  documents INTEGER NOT NULL,
  title_length INTEGER NOT NULL,
  body_length INTEGER NOT NULL
) WITHOUT ROWID;

CREATE TRIGGER memory_search_document_added AFTER INSERT ON memory_search_documents BEGIN
  INSERT INTO memory_search_scopes SELECT NEW.scope, 0, 0, 0
  WHERE NOT EXISTS (SELECT 1 FROM memory_search_scopes WHERE scope = NEW.scope);
  UPDATE memory_search_scopes
  SET documents = documents + 1, title_length = title_length + NEW.title_length,
    body_length = body_length + NEW.body_length
  WHERE scope = NEW.scope;
END;

CREATE TRIGGER memory_search_document_removed AFTER DELETE ON memory_search_documents BEGIN
  UPDATE memory_search_scopes
  SET documents = documents - 1, title_length = title_length - OLD.title_length,
    body_length = body_length - OLD.body_length
  WHERE scope = OLD.scope;
  DELETE FROM memory_search_scopes WHERE scope = OLD.scope AND documents <= 0;
END;

-- Nodes whose index rows are missing or out of date. Each change draws a new ticket, which tells an indexer that the
-- text it read is no longer current.
CREATE TABLE memory_search_queue (
  position INTEGER PRIMARY KEY,
  node_id TEXT NOT NULL UNIQUE,
  ticket INTEGER NOT NULL DEFAULT (random())
);
INSERT INTO memory_search_queue (node_id)
SELECT id FROM memory_nodes WHERE memory_type NOT IN ('global', 'project', 'task') ORDER BY rowid;

-- INSERT OR REPLACE fires no delete trigger, so a branch is queued too when it replaces an indexed node.
CREATE TRIGGER memory_search_node_added AFTER INSERT ON memory_nodes
WHEN NEW.memory_type NOT IN ('global', 'project', 'task')
  OR EXISTS (SELECT 1 FROM memory_search_documents WHERE node_id = NEW.id) BEGIN
  DELETE FROM memory_search_queue WHERE node_id = NEW.id;
  INSERT INTO memory_search_queue (node_id) VALUES (NEW.id);
END;

CREATE TRIGGER memory_search_node_changed
AFTER UPDATE OF id, project_id, memory_type, title, summary, content ON memory_nodes
WHEN (OLD.memory_type IN ('global', 'project', 'task')) <> (NEW.memory_type IN ('global', 'project', 'task'))
  OR (NEW.memory_type NOT IN ('global', 'project', 'task')
    AND (OLD.id IS NOT NEW.id OR OLD.project_id IS NOT NEW.project_id OR OLD.title IS NOT NEW.title
      OR OLD.summary IS NOT NEW.summary OR OLD.content IS NOT NEW.content)) BEGIN
  DELETE FROM memory_search_queue WHERE node_id IN (OLD.id, NEW.id);
  INSERT INTO memory_search_queue (node_id) SELECT OLD.id UNION SELECT NEW.id;
END;

CREATE TRIGGER memory_search_node_removed AFTER DELETE ON memory_nodes
WHEN OLD.memory_type NOT IN ('global', 'project', 'task') BEGIN
  DELETE FROM memory_search_queue WHERE node_id = OLD.id;
  INSERT INTO memory_search_queue (node_id) VALUES (OLD.id);
END;
