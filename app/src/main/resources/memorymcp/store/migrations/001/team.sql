-- Access tokens of a team server. Only the SHA-256 of a token is kept.
CREATE TABLE memory_tokens (
  id TEXT PRIMARY KEY,
  hash TEXT NOT NULL UNIQUE,
  user_name TEXT NOT NULL,
  role TEXT NOT NULL CHECK (role IN ('reader', 'writer', 'admin')),
  -- A JSON array of the keys of the granted remotes; NULL grants every project.
  remotes TEXT,
  created_at TEXT NOT NULL,
  expires_at TEXT,
  revoked_at TEXT
);
