-- What we keep beside the base tables. Triggers touch plain tables only, so any SQLite can write to the file.

-- Always empty: inserting 0 is how a transaction states a precondition that failed.
CREATE TABLE memory_guard (passed INTEGER NOT NULL CHECK (passed = 1));

CREATE TABLE memory_project_remotes (
  remote TEXT NOT NULL PRIMARY KEY,
  project_id TEXT NOT NULL
) WITHOUT ROWID;
CREATE INDEX memory_project_remotes_project ON memory_project_remotes (project_id);

-- The folders where a project was seen. An empty machine stands for any machine.
CREATE TABLE memory_project_places (
  path TEXT NOT NULL,
  machine TEXT NOT NULL,
  project_id TEXT NOT NULL,
  remote TEXT,
  first_commit TEXT,
  birthmark TEXT,
  first_seen_at TEXT NOT NULL,
  last_seen_at TEXT NOT NULL,
  PRIMARY KEY (path, machine)
) WITHOUT ROWID;
CREATE INDEX memory_project_places_project ON memory_project_places (project_id);
CREATE INDEX memory_project_places_commit ON memory_project_places (first_commit);

-- The ids of projects that were merged into another.
CREATE TABLE memory_project_aliases (
  alias TEXT NOT NULL PRIMARY KEY,
  project_id TEXT NOT NULL
) WITHOUT ROWID;

CREATE TABLE memory_tasks (
  node_id TEXT NOT NULL PRIMARY KEY,
  status TEXT NOT NULL,
  branch TEXT,
  owner TEXT
) WITHOUT ROWID;

CREATE TABLE memory_authors (
  node_id TEXT NOT NULL PRIMARY KEY,
  author TEXT NOT NULL
) WITHOUT ROWID;

CREATE TABLE memory_files (
  node_id TEXT NOT NULL,
  position INTEGER NOT NULL,
  path TEXT NOT NULL,
  part TEXT NOT NULL,
  fingerprint TEXT,
  PRIMARY KEY (node_id, position)
) WITHOUT ROWID;
CREATE INDEX memory_files_path ON memory_files (path);

CREATE TABLE memory_history (
  node_id TEXT NOT NULL,
  revision INTEGER NOT NULL,
  written_at TEXT NOT NULL,
  author TEXT,
  memory_type TEXT NOT NULL,
  importance REAL NOT NULL,
  title TEXT NOT NULL,
  summary TEXT,
  content TEXT,
  PRIMARY KEY (node_id, revision)
);

CREATE INDEX memory_nodes_by_type ON memory_nodes (project_id, memory_type, title);
CREATE INDEX memory_nodes_by_importance ON memory_nodes (project_id, level, status, importance, updated_at);
CREATE INDEX memory_nodes_by_time ON memory_nodes (project_id, level, status, updated_at);
CREATE INDEX memory_edges_to ON memory_edges (to_id, relation);

-- Rows that have no place in the tree yet. Our own writes clear their entries before they commit.
CREATE TABLE memory_pending_projects (project_id TEXT NOT NULL PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE memory_pending_nodes (node_id TEXT NOT NULL PRIMARY KEY) WITHOUT ROWID;
INSERT INTO memory_pending_projects SELECT id FROM projects;
INSERT INTO memory_pending_nodes SELECT id FROM memory_nodes;

CREATE TRIGGER memory_project_added AFTER INSERT ON projects BEGIN
  INSERT INTO memory_pending_projects SELECT NEW.id
  WHERE NOT EXISTS (SELECT 1 FROM memory_pending_projects WHERE project_id = NEW.id);
END;

CREATE TRIGGER memory_project_changed AFTER UPDATE OF scope_path, git_root, remote_url ON projects BEGIN
  INSERT INTO memory_pending_projects SELECT NEW.id
  WHERE NOT EXISTS (SELECT 1 FROM memory_pending_projects WHERE project_id = NEW.id);
END;

CREATE TRIGGER memory_project_removed AFTER DELETE ON projects BEGIN
  DELETE FROM memory_pending_projects WHERE project_id = OLD.id;
  DELETE FROM memory_project_remotes WHERE project_id = OLD.id;
  DELETE FROM memory_project_places WHERE project_id = OLD.id;
  DELETE FROM memory_project_aliases WHERE project_id = OLD.id;
END;

CREATE TRIGGER memory_node_added AFTER INSERT ON memory_nodes BEGIN
  INSERT INTO memory_pending_nodes SELECT NEW.id
  WHERE NOT EXISTS (SELECT 1 FROM memory_pending_nodes WHERE node_id = NEW.id);
END;

CREATE TRIGGER memory_node_moved AFTER UPDATE OF parent_id ON memory_nodes
WHEN OLD.parent_id IS NOT NEW.parent_id BEGIN
  INSERT INTO memory_pending_nodes SELECT NEW.id
  WHERE NOT EXISTS (SELECT 1 FROM memory_pending_nodes WHERE node_id = NEW.id);
END;

CREATE TRIGGER memory_node_rewritten AFTER UPDATE OF title, summary, content ON memory_nodes
WHEN OLD.memory_type NOT IN ('global', 'project', 'task')
  AND (OLD.title IS NOT NEW.title OR OLD.summary IS NOT NEW.summary OR OLD.content IS NOT NEW.content) BEGIN
  INSERT INTO memory_history
  SELECT OLD.id, coalesce((SELECT max(revision) FROM memory_history WHERE node_id = OLD.id), 0) + 1, OLD.updated_at,
    (SELECT author FROM memory_authors WHERE node_id = OLD.id),
    OLD.memory_type, OLD.importance, OLD.title, OLD.summary, OLD.content;
  DELETE FROM memory_history
  WHERE node_id = OLD.id AND revision <= (SELECT max(revision) FROM memory_history WHERE node_id = OLD.id) - 20;
  DELETE FROM memory_authors WHERE node_id = OLD.id;
END;

-- A task goes by the title of its summary and dates from its last change, whichever program made it.
CREATE TRIGGER memory_task_summary_written AFTER UPDATE OF title, updated_at ON memory_nodes
WHEN NEW.memory_type = 'task_summary' BEGIN
  UPDATE memory_nodes SET title = NEW.title, updated_at = NEW.updated_at
  WHERE id = NEW.parent_id AND memory_type = 'task';
END;

-- Foreign keys are off in a SQL shell, so nothing relies on their cascades.
CREATE TRIGGER memory_node_removed AFTER DELETE ON memory_nodes BEGIN
  DELETE FROM memory_pending_nodes WHERE node_id = OLD.id;
  DELETE FROM memory_closure WHERE descendant_id = OLD.id;
  DELETE FROM memory_closure WHERE ancestor_id = OLD.id;
  DELETE FROM memory_edges WHERE from_id = OLD.id;
  DELETE FROM memory_edges WHERE to_id = OLD.id;
  DELETE FROM memory_tasks WHERE node_id = OLD.id;
  DELETE FROM memory_authors WHERE node_id = OLD.id;
  DELETE FROM memory_files WHERE node_id = OLD.id;
  DELETE FROM memory_history WHERE node_id = OLD.id;
  INSERT INTO memory_pending_nodes SELECT id FROM memory_nodes
  WHERE parent_id = OLD.id AND id NOT IN (SELECT node_id FROM memory_pending_nodes);
END;
