ALTER TABLE cards ADD COLUMN sentence TEXT NOT NULL DEFAULT '';
ALTER TABLE cards ADD COLUMN translation TEXT NOT NULL DEFAULT '';
ALTER TABLE cards ADD COLUMN note TEXT NOT NULL DEFAULT '';

-- What a learner brought to read. A button carries a text's id, so an id is never used twice.
CREATE TABLE texts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    learner INTEGER NOT NULL REFERENCES learners ON DELETE CASCADE,
    digest TEXT NOT NULL,
    course TEXT NOT NULL,
    title TEXT NOT NULL,
    pages INTEGER NOT NULL,
    place INTEGER NOT NULL,
    opened REAL NOT NULL,
    names TEXT NOT NULL,
    counts TEXT NOT NULL,
    UNIQUE (learner, course, digest)
);

CREATE TABLE pages (
    learner INTEGER NOT NULL REFERENCES learners ON DELETE CASCADE,
    text INTEGER NOT NULL,
    number INTEGER NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (learner, text, number)
) WITHOUT ROWID;
