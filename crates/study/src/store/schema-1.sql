-- Times are milliseconds since 1970, by the server's clock.

CREATE TABLE facts (key TEXT PRIMARY KEY, value ANY NOT NULL) STRICT;
INSERT INTO facts VALUES ('erased', 0);

CREATE TABLE versions (
    number  INTEGER PRIMARY KEY,
    text    TEXT NOT NULL,  -- the study file
    created INTEGER NOT NULL
) STRICT;

CREATE TABLE links (
    code     TEXT PRIMARY KEY,
    label    TEXT NOT NULL,
    multiple INTEGER NOT NULL,
    pilot    INTEGER NOT NULL
) STRICT;

-- AUTOINCREMENT, so that an erased participant's number is never given again.
CREATE TABLE participants (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    token      TEXT NOT NULL UNIQUE,
    version    INTEGER NOT NULL REFERENCES versions,
    pool       TEXT NOT NULL,  -- real, pilot or simulated
    link       TEXT REFERENCES links,
    identifier TEXT,
    parameters TEXT NOT NULL,  -- JSON
    cell       TEXT NOT NULL,  -- the group's name
    plan       TEXT NOT NULL,  -- JSON: every step
    step       INTEGER NOT NULL DEFAULT 0,
    exit       TEXT,           -- finished or screened_out
    reloads    INTEGER NOT NULL DEFAULT 0,
    consented  INTEGER NOT NULL,
    seen       INTEGER NOT NULL,
    ended      INTEGER
) STRICT;
CREATE INDEX participants_by_identifier ON participants (identifier);
CREATE INDEX participants_by_link ON participants (link);

CREATE TABLE answers (
    participant INTEGER NOT NULL REFERENCES participants ON DELETE CASCADE,
    step        INTEGER NOT NULL,
    body        TEXT NOT NULL,  -- JSON
    received    INTEGER NOT NULL,
    PRIMARY KEY (participant, step)
) STRICT;

CREATE TABLE games (
    participant INTEGER NOT NULL REFERENCES participants ON DELETE CASCADE,
    step        INTEGER NOT NULL,
    header      TEXT NOT NULL,  -- JSON: a recording's first line
    opened      INTEGER NOT NULL,
    batches     INTEGER NOT NULL DEFAULT 0,
    entries     INTEGER NOT NULL DEFAULT 0,  -- inputs and marks
    until_ms    INTEGER NOT NULL DEFAULT 0,
    outcome     TEXT,  -- JSON: what the server's replay gave, once the game is over
    PRIMARY KEY (participant, step)
) STRICT;

CREATE TABLE batches (
    participant INTEGER NOT NULL,
    step        INTEGER NOT NULL,
    number      INTEGER NOT NULL,
    body        TEXT NOT NULL,  -- JSON
    received    INTEGER NOT NULL,
    PRIMARY KEY (participant, step, number),
    FOREIGN KEY (participant, step) REFERENCES games ON DELETE CASCADE
) STRICT;
