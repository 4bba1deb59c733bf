-- Times are seconds since 1970, UTC. JSON columns are named in docs/architecture.md.
CREATE TABLE learners (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    key TEXT NOT NULL UNIQUE,
    name TEXT NOT NULL DEFAULT '',
    preferences TEXT NOT NULL DEFAULT '{}',
    session TEXT NOT NULL DEFAULT '{}',
    version INTEGER NOT NULL DEFAULT 0,
    voice_levels TEXT NOT NULL DEFAULT '[]',
    created REAL NOT NULL,
    last_turn REAL,
    last_reminded REAL,
    reminders_ignored INTEGER NOT NULL DEFAULT 0,
    blocked INTEGER NOT NULL DEFAULT 0
);

-- A finished update keeps only its id, for dropping repeats.
CREATE TABLE inbox (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    update_id TEXT NOT NULL UNIQUE,
    learner_key TEXT,
    payload TEXT,
    received REAL NOT NULL,
    tries INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX inbox_waiting ON inbox (id) WHERE payload IS NOT NULL;

CREATE TABLE outbox (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    learner_key TEXT NOT NULL,
    payload TEXT NOT NULL
);

CREATE TABLE access (
    learner_key TEXT PRIMARY KEY,
    allowed INTEGER NOT NULL
) WITHOUT ROWID;

CREATE TABLE invites (
    code_hash TEXT PRIMARY KEY,
    expires REAL NOT NULL
) WITHOUT ROWID;

-- An erased learner's calls stay, without their owner, so that the bot's daily budget holds.
CREATE TABLE calls (
    id INTEGER PRIMARY KEY,
    learner INTEGER REFERENCES learners ON DELETE SET NULL,
    ts REAL NOT NULL,
    service TEXT NOT NULL,
    amount REAL NOT NULL,
    detail TEXT NOT NULL
);
CREATE INDEX calls_by_time ON calls (service, ts, learner, amount);
