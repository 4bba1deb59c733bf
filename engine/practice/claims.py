"""Stored claims, and the queue of those that wait for a teacher."""

import json
from sqlite3 import Connection

from engine import courses
from engine.practice.records import ClaimStatus, FeedbackClaim
from engine.skills import graph
from engine.store.record import Record

RETEST_AFTER_SECONDS = 3600
_WAITING = "claims JOIN learners ON learners.id = learner WHERE status IN ('pending', 'disputed')"


def _claim(status: ClaimStatus, body: str) -> FeedbackClaim:
    return FeedbackClaim.model_validate_json(body).model_copy(update={"status": status})


def _select(record: Record, clause: str, *values: object) -> list[FeedbackClaim]:
    rows = record.sql(f"SELECT status, body FROM claims WHERE learner = ? AND {clause}", *values)
    return [_claim(status, body) for status, body in rows]


def save(record: Record, claim: FeedbackClaim) -> None:
    sql = "INSERT OR REPLACE INTO claims (learner, id, skill, status, due, body) VALUES (?, ?, ?, ?, ?, ?)"
    record.sql(sql, claim.id, claim.skill_id, claim.status, claim.ts + RETEST_AFTER_SECONDS, claim.model_dump_json())


def postpone(record: Record, skill: str) -> None:
    """After a re-test, so that one stubborn claim does not take every round."""
    sql = "UPDATE claims SET due = ?3 WHERE learner = ?1 AND skill = ?2 AND status = 'open'"
    record.sql(sql, skill, record.ts + RETEST_AFTER_SECONDS)


def get(record: Record, claim: str) -> FeedbackClaim | None:
    return next(iter(_select(record, "id = ?", claim)), None)


def of_attempt(record: Record, attempt: str) -> list[FeedbackClaim]:
    """A claim's id is its attempt's, a full stop and a number."""
    sql = "SELECT status, body FROM claims WHERE +learner = ? AND id > ? AND id < ?"
    return [_claim(*row) for row in record.sql(sql, attempt + ".", attempt + "/")]


def of_skill(record: Record, skill: str) -> list[FeedbackClaim]:
    return _select(record, "skill = ? ORDER BY id", skill)


def due_on_sounds(record: Record) -> list[FeedbackClaim]:
    """Open claims on contrasts, oldest first."""
    clause = "status = 'open' AND due <= ? AND skill GLOB ? ORDER BY due"
    return _select(record, clause, record.ts, f"{graph.CONTRAST_PREFIX}*")


def due(record: Record, language: str, limit: int = 20) -> list[FeedbackClaim]:
    """Open claims on forms, oldest first. Those on words and sounds are re-tested by their cards."""
    globs = [f"{prefix}*" for prefix in graph.form_prefixes(courses.BY_CODE[language])]
    on_a_form = " OR ".join("skill GLOB ?" for _ in globs)
    clause = f"status = 'open' AND due <= ? AND ({on_a_form}) ORDER BY due LIMIT ?"
    return _select(record, clause, record.ts, *globs, limit)


def practised(record: Record, language: str) -> list[FeedbackClaim]:
    """The suggestions that the learner chose to practise, and that are now due."""
    clause = "json_extract(body, '$.practising') AND +status = 'pending' AND due <= ? ORDER BY due"
    return [claim for claim in _select(record, clause, record.ts) if claim.language == language]


def set_practising(record: Record, claim: str, practising: bool) -> None:
    """Its next re-test is some time from now."""
    sql = "UPDATE claims SET body = json_set(body, '$.practising', json(?3)), due = ?4 WHERE learner = ?1 AND id = ?2"
    record.sql(sql, claim, json.dumps(practising), record.ts + RETEST_AFTER_SECONDS)


def latest(record: Record, limit: int) -> list[FeedbackClaim]:
    """The newest claims that still stand."""
    return _select(record, "status IN ('open', 'closed', 'pending') ORDER BY id DESC LIMIT ?", limit)


def for_teacher(db: Connection, limit: int) -> tuple[int, list[tuple[str, FeedbackClaim]]]:
    """How many wait, and the first of them with their learners' keys. Disputes come first."""
    (count,) = db.execute(f"SELECT count(*) FROM {_WAITING}").fetchone()
    rows = db.execute(f"SELECT key, status, body FROM {_WAITING} ORDER BY status, due LIMIT ?", (limit,))
    return count, [(key, _claim(status, body)) for key, status, body in rows]


def waiting_owner(db: Connection, claim: str) -> str | None:
    """The key of the learner whose claim this is, if it still waits for a ruling."""
    row = db.execute(f"SELECT key FROM {_WAITING} AND claims.id = ?", (claim,)).fetchone()
    return row[0] if row else None
