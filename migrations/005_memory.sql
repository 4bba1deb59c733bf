-- What was said lately, one row a turn. It is kept only where a model is set up, and expires.
CREATE TABLE conversation (
    id INTEGER PRIMARY KEY,
    learner INTEGER NOT NULL REFERENCES learners ON DELETE CASCADE,
    ts REAL NOT NULL,
    said TEXT NOT NULL,
    reply TEXT NOT NULL
);
CREATE INDEX conversation_by_learner ON conversation (learner);

-- A button carries a note's id, so an id is never used twice.
CREATE TABLE notes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    learner INTEGER NOT NULL REFERENCES learners ON DELETE CASCADE,
    ts REAL NOT NULL,
    text TEXT NOT NULL,
    UNIQUE (learner, text)
);

CREATE INDEX claims_practised ON claims (learner, due) WHERE json_extract(body, '$.practising');
