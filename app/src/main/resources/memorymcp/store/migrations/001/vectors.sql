-- Vectors for semantic search: derived data. Triggers touch plain tables only, so any SQLite can write to the file, and
-- do nothing until a model is listed.

-- `id` is the model's fingerprint. `epoch` and `latest` tell a process whether the vectors it has cached still hold.
CREATE TABLE memory_vector_models (
  id INTEGER PRIMARY KEY,
  name TEXT NOT NULL,
  epoch INTEGER NOT NULL DEFAULT (random()),
  latest INTEGER NOT NULL DEFAULT 0
);

-- A model's ids only grow, so a reader can ask for what is new.
CREATE TABLE memory_vectors (
  id INTEGER PRIMARY KEY,
  model INTEGER NOT NULL,
  node_id TEXT NOT NULL,
  project_id TEXT NOT NULL,
  vector BLOB NOT NULL,
  UNIQUE (node_id, model)
);
CREATE INDEX memory_vectors_by_project ON memory_vectors (model, project_id);

-- Nodes that lack a vector. Each change draws a new ticket, which tells a writer that the text it read is out of date.
CREATE TABLE memory_vector_queue (
  node_id TEXT NOT NULL,
  model INTEGER NOT NULL,
  project_id TEXT NOT NULL,
  ticket INTEGER NOT NULL DEFAULT (random()),
  PRIMARY KEY (node_id, model)
) WITHOUT ROWID;
CREATE INDEX memory_vector_queue_by_project ON memory_vector_queue (model, project_id, ticket);

CREATE TRIGGER memory_vector_model_added AFTER INSERT ON memory_vector_models BEGIN
  INSERT INTO memory_vector_queue (node_id, model, project_id)
  SELECT id, NEW.id, project_id FROM memory_nodes WHERE memory_type NOT IN ('global', 'project', 'task');
END;

CREATE TRIGGER memory_vector_model_removed AFTER DELETE ON memory_vector_models BEGIN
  DELETE FROM memory_vectors WHERE model = OLD.id;
  DELETE FROM memory_vector_queue WHERE model = OLD.id;
END;

CREATE TRIGGER memory_vector_added AFTER INSERT ON memory_vectors BEGIN
  UPDATE memory_vector_models SET latest = NEW.id WHERE id = NEW.model;
  DELETE FROM memory_vector_queue WHERE node_id = NEW.node_id AND model = NEW.model;
END;

-- INSERT OR REPLACE fires no delete trigger, so this one clears what an earlier node of the same id left.
CREATE TRIGGER memory_vector_node_added AFTER INSERT ON memory_nodes
WHEN EXISTS (SELECT 1 FROM memory_vector_models) BEGIN
  DELETE FROM memory_vectors WHERE node_id = NEW.id;
  DELETE FROM memory_vector_queue WHERE node_id = NEW.id;
  INSERT INTO memory_vector_queue (node_id, model, project_id)
  SELECT NEW.id, id, NEW.project_id FROM memory_vector_models WHERE NEW.memory_type NOT IN ('global', 'project', 'task');
END;

CREATE TRIGGER memory_vector_node_changed
AFTER UPDATE OF id, project_id, memory_type, title, summary, content ON memory_nodes
WHEN EXISTS (SELECT 1 FROM memory_vector_models)
  AND (OLD.id IS NOT NEW.id OR OLD.project_id IS NOT NEW.project_id OR OLD.title IS NOT NEW.title
    OR OLD.summary IS NOT NEW.summary OR OLD.content IS NOT NEW.content
    OR (OLD.memory_type IN ('global', 'project', 'task')) <> (NEW.memory_type IN ('global', 'project', 'task'))) BEGIN
  DELETE FROM memory_vectors WHERE node_id IN (OLD.id, NEW.id);
  DELETE FROM memory_vector_queue WHERE node_id IN (OLD.id, NEW.id);
  INSERT INTO memory_vector_queue (node_id, model, project_id)
  SELECT NEW.id, id, NEW.project_id FROM memory_vector_models WHERE NEW.memory_type NOT IN ('global', 'project', 'task');
END;

CREATE TRIGGER memory_vector_node_removed AFTER DELETE ON memory_nodes
WHEN EXISTS (SELECT 1 FROM memory_vector_models) BEGIN
  DELETE FROM memory_vectors WHERE node_id = OLD.id;
  DELETE FROM memory_vector_queue WHERE node_id = OLD.id;
END;
