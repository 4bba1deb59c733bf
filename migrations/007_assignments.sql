-- Homework. One that was set for several learners has the same id for each.
CREATE TABLE assignments (
    learner INTEGER NOT NULL REFERENCES learners ON DELETE CASCADE,
    id TEXT NOT NULL,
    given REAL NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (learner, id)
);
CREATE INDEX assignments_by_id ON assignments (id);
