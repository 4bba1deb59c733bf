CREATE TABLE events (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    learner INTEGER NOT NULL REFERENCES learners ON DELETE CASCADE,
    ts REAL NOT NULL,
    type TEXT NOT NULL,
    item TEXT,
    subject TEXT,
    data TEXT NOT NULL
);
CREATE INDEX events_by_item ON events (learner, item) WHERE item IS NOT NULL;
CREATE INDEX events_by_type ON events (learner, type, ts);
CREATE INDEX events_voiding ON events (subject) WHERE type IN ('void', 'restore');

-- Cards are derived: each can be rebuilt from its events.
CREATE TABLE cards (
    learner INTEGER NOT NULL REFERENCES learners ON DELETE CASCADE,
    item TEXT NOT NULL,
    course TEXT NOT NULL,
    queue TEXT NOT NULL,
    recall_due REAL,
    speech_due REAL,
    known_until REAL,
    text TEXT NOT NULL,
    category TEXT NOT NULL,
    reading TEXT NOT NULL,
    gloss TEXT NOT NULL,
    added REAL NOT NULL,
    buried INTEGER NOT NULL,
    declared INTEGER NOT NULL,
    recall TEXT,
    speech TEXT,
    PRIMARY KEY (learner, item)
) WITHOUT ROWID;
CREATE INDEX cards_by_recall ON cards (learner, course, queue, recall_due);
CREATE INDEX cards_by_speech ON cards (learner, course, speech_due) WHERE speech_due IS NOT NULL AND NOT buried;

CREATE TABLE content (
    learner INTEGER NOT NULL REFERENCES learners ON DELETE CASCADE,
    type TEXT NOT NULL,
    key TEXT NOT NULL,
    ts REAL NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (learner, type, key)
);

CREATE TABLE datasets (
    type TEXT NOT NULL,
    key TEXT NOT NULL,
    rank INTEGER NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (type, key)
) WITHOUT ROWID;
