-- What a session waits for becomes one value, with the time of the learner's last turn, so that it can lapse.
UPDATE learners SET session = json_set(
    json_remove(session, '$.offered', '$.awaiting'),
    '$.expecting',
    json_object(
        'at', coalesce(last_turn, 0),
        'buttons', json(coalesce(json_extract(session, '$.offered'), '[]')),
        'command', coalesce(json_extract(session, '$.awaiting'), ''),
        'takes', CASE
            WHEN json_extract(session, '$.awaiting') = '/read' THEN 'text'
            WHEN json_extract(session, '$.awaiting') GLOB '/start *' THEN 'set-up'
            ELSE 'words'
        END
    )
) WHERE json_valid(session) AND session != '{}';

-- Every button's payload is JSON. These two kinds were bare text.
UPDATE content SET body = json_quote(body)
WHERE type = 'exercise'
    AND (key GLOB 'text-*' OR key GLOB 'search-*')
    AND length(substr(key, instr(key, '-') + 1)) = 12
    AND substr(key, instr(key, '-') + 1) NOT GLOB '*[^0-9a-f]*';


-- A revocation is lifted only by an invite for one person that was made after it.
ALTER TABLE access ADD COLUMN ts REAL NOT NULL DEFAULT 0;
UPDATE access SET ts = strftime('%s', 'now');
ALTER TABLE invites ADD COLUMN people INTEGER NOT NULL DEFAULT 1;

-- Until the day ends, an erased learner's calls keep a mark by which they count against a new record of theirs.
ALTER TABLE calls ADD COLUMN held_for TEXT;
CREATE INDEX calls_held ON calls (held_for) WHERE held_for IS NOT NULL;


-- The steps of the path that a learner has taken. engine/path/place.py names them.
CREATE TABLE path_steps (
    learner INTEGER NOT NULL REFERENCES learners ON DELETE CASCADE,
    unit TEXT NOT NULL,
    step TEXT NOT NULL,
    ts REAL NOT NULL,
    PRIMARY KEY (learner, unit, step)
) WITHOUT ROWID;
