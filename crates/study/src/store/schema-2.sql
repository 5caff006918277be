-- What outlasts a run that is erased. Hashes are HMAC-SHA-256 under `hash_key`. These tables have no
-- rowid, so that the order of their rows says nothing.

INSERT INTO facts VALUES ('hash_key', randomblob(32));

-- Erasures of which the files may still hold a copy.
INSERT INTO facts SELECT 'unscrubbed', value FROM facts WHERE key = 'erased';

-- What to tell the browser of an erased run.
CREATE TABLE erasures (
    token_hash BLOB PRIMARY KEY,
    version    INTEGER NOT NULL REFERENCES versions,
    withdrawn  INTEGER NOT NULL,  -- or else erased by the researcher
    bar        TEXT               -- identifier, browser or link
) STRICT, WITHOUT ROWID;

-- People who were screened out, and then withdrew.
CREATE TABLE barred (identifier_hash BLOB PRIMARY KEY) STRICT, WITHOUT ROWID;
