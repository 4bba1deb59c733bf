-- How each model did in its test. `model` is a digest of its address, name and options.
CREATE TABLE model_jobs (
    model TEXT NOT NULL,
    job TEXT NOT NULL,
    passed INTEGER NOT NULL,
    why TEXT NOT NULL,
    tokens INTEGER NOT NULL,
    PRIMARY KEY (model, job)
) WITHOUT ROWID;

-- A turn of free talk, as against an answer, a tap or a command.
ALTER TABLE conversation ADD COLUMN is_talk INTEGER NOT NULL DEFAULT 0;

-- Who gave an age was not recorded, and an admin's word that a learner is a child must stand.
UPDATE learners SET preferences = json_set(preferences, '$.age_is_fixed', json('true'))
WHERE json_valid(preferences) AND json_extract(preferences, '$.age') < 18;

-- A round is now planned from the day's plan.
DELETE FROM content WHERE type = 'exercise' AND key = 'prepared-round';

-- Each chapter's title and first page, as JSON.
ALTER TABLE texts ADD COLUMN chapters TEXT NOT NULL DEFAULT '[]';

-- How a learner has corrected a word of a text. A lone character's fix holds only between the same neighbours.
CREATE TABLE text_fixes (
    learner INTEGER NOT NULL REFERENCES learners ON DELETE CASCADE,
    text INTEGER NOT NULL,
    word TEXT NOT NULL,
    neighbours TEXT NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (learner, text, word, neighbours)
) WITHOUT ROWID;

-- The last page up to which every page has been opened.
ALTER TABLE texts ADD COLUMN reached INTEGER NOT NULL DEFAULT 0;
UPDATE texts SET reached = place;

-- Homework that is also for whoever joins before it is due. `audience` is a group, or empty for everyone.
CREATE TABLE open_homework (
    id TEXT PRIMARY KEY,
    audience TEXT NOT NULL,
    due TEXT NOT NULL,
    body TEXT NOT NULL
);

-- Speaking and writing that a learner has handed in, with its mark once it has one.
CREATE TABLE hand_ins (
    learner INTEGER NOT NULL REFERENCES learners ON DELETE CASCADE,
    id TEXT NOT NULL UNIQUE,
    assignment TEXT NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (learner, assignment)
);

-- The group that an invite leads into. `code` is a digest.
CREATE TABLE invite_groups (code TEXT PRIMARY KEY, name TEXT NOT NULL);
