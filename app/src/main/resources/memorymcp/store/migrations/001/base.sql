-- The TypeScript server's tables, as it creates them. We add no column, so both programs can share a file.

CREATE TABLE IF NOT EXISTS projects (
  id TEXT NOT NULL PRIMARY KEY,
  scope_path TEXT NOT NULL,
  git_root TEXT,
  remote_url TEXT,
  repo_name TEXT,
  display_name TEXT,
  created_at TEXT NOT NULL,
  updated_at TEXT NOT NULL
);

CREATE TABLE IF NOT EXISTS memory_nodes (
  id TEXT NOT NULL PRIMARY KEY,
  project_id TEXT NOT NULL REFERENCES projects (id) ON DELETE CASCADE ON UPDATE CASCADE,
  parent_id TEXT REFERENCES memory_nodes (id),
  level TEXT NOT NULL,
  memory_type TEXT NOT NULL,
  title TEXT NOT NULL,
  summary TEXT,
  content TEXT,
  status TEXT NOT NULL DEFAULT 'active',
  importance REAL NOT NULL DEFAULT 0.5,
  source TEXT,
  metadata_json TEXT,
  created_at TEXT NOT NULL,
  updated_at TEXT NOT NULL
);

CREATE TABLE IF NOT EXISTS memory_closure (
  ancestor_id TEXT NOT NULL REFERENCES memory_nodes (id) ON DELETE CASCADE ON UPDATE CASCADE,
  descendant_id TEXT NOT NULL REFERENCES memory_nodes (id) ON DELETE CASCADE ON UPDATE CASCADE,
  depth INTEGER NOT NULL,
  PRIMARY KEY (ancestor_id, descendant_id)
);

CREATE TABLE IF NOT EXISTS memory_edges (
  from_id TEXT NOT NULL REFERENCES memory_nodes (id) ON DELETE CASCADE ON UPDATE CASCADE,
  to_id TEXT NOT NULL REFERENCES memory_nodes (id) ON DELETE CASCADE ON UPDATE CASCADE,
  relation TEXT NOT NULL,
  metadata_json TEXT,
  PRIMARY KEY (from_id, to_id, relation)
);

CREATE UNIQUE INDEX IF NOT EXISTS projects_scope_path_key ON projects (scope_path);
CREATE UNIQUE INDEX IF NOT EXISTS projects_git_root_key ON projects (git_root);
CREATE UNIQUE INDEX IF NOT EXISTS projects_remote_url_key ON projects (remote_url);
CREATE INDEX IF NOT EXISTS memory_nodes_parent_id_idx ON memory_nodes (parent_id);
CREATE INDEX IF NOT EXISTS memory_closure_descendant_id_idx ON memory_closure (descendant_id);
