CREATE TABLE attempts (
    learner INTEGER NOT NULL REFERENCES learners ON DELETE CASCADE,
    id TEXT NOT NULL,
    ts REAL NOT NULL,
    contract TEXT NOT NULL,
    answer TEXT NOT NULL,
    help INTEGER NOT NULL,
    outcome TEXT NOT NULL,
    layers TEXT NOT NULL,
    evidence TEXT NOT NULL,
    PRIMARY KEY (learner, id)
);

CREATE TABLE validations (
    id INTEGER PRIMARY KEY,
    learner INTEGER NOT NULL REFERENCES learners ON DELETE CASCADE,
    skill TEXT NOT NULL,
    attempt TEXT NOT NULL,
    claim TEXT,
    ts REAL NOT NULL,
    passed INTEGER NOT NULL,
    produced INTEGER NOT NULL,
    help INTEGER NOT NULL,
    transfer TEXT NOT NULL,
    scenario TEXT NOT NULL,
    task TEXT NOT NULL
);
CREATE INDEX validations_by_skill ON validations (learner, skill);

CREATE TABLE claims (
    id TEXT PRIMARY KEY,
    learner INTEGER NOT NULL REFERENCES learners ON DELETE CASCADE,
    skill TEXT NOT NULL,
    status TEXT NOT NULL,
    due REAL NOT NULL,
    body TEXT NOT NULL
);
CREATE INDEX claims_by_skill ON claims (learner, skill);
CREATE INDEX claims_open ON claims (learner, due) WHERE status = 'open';
CREATE INDEX claims_for_teacher ON claims (status, due) WHERE status IN ('pending', 'disputed');

CREATE TABLE artifacts (
    learner INTEGER NOT NULL REFERENCES learners ON DELETE CASCADE,
    skill TEXT NOT NULL,
    attempt TEXT NOT NULL,
    text TEXT NOT NULL,
    context TEXT NOT NULL,
    correction TEXT,
    PRIMARY KEY (learner, skill, attempt)
) WITHOUT ROWID;

-- Derived from validations.
CREATE TABLE skill_states (
    learner INTEGER NOT NULL REFERENCES learners ON DELETE CASCADE,
    skill TEXT NOT NULL,
    state TEXT NOT NULL,
    ts REAL NOT NULL,
    PRIMARY KEY (learner, skill)
) WITHOUT ROWID;
