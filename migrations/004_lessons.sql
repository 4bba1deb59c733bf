CREATE TABLE lessons (
    learner INTEGER NOT NULL REFERENCES learners ON DELETE CASCADE,
    id TEXT NOT NULL,
    ts REAL NOT NULL,
    summary TEXT,
    PRIMARY KEY (learner, id)
);

CREATE TABLE lesson_lines (
    id INTEGER PRIMARY KEY,
    learner INTEGER NOT NULL REFERENCES learners ON DELETE CASCADE,
    lesson TEXT NOT NULL,
    ts REAL NOT NULL,
    phase TEXT NOT NULL,
    speaker TEXT NOT NULL,
    text TEXT NOT NULL
);
CREATE INDEX lesson_lines_by_lesson ON lesson_lines (learner, lesson);
