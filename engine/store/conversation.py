"""The last few turns of a learner's conversation."""

from sqlite3 import Connection
from typing import NamedTuple

from engine.store.record import DAY, Record

TALK_KEPT = 26
OTHERS_KEPT = 4
DAYS_KEPT = 3


class PastTurn(NamedTuple):
    """What the learner sent, and the reply as they saw it."""

    said: str
    reply: str
    # It was a question or a remark, and no answer, tap or command.
    is_talk: bool = False


def add(record: Record, turn: PastTurn) -> None:
    """Turns of talk are counted apart, so that a round of cards does not push them out."""
    sql = "INSERT INTO conversation (learner, ts, said, reply, is_talk) VALUES (?, ?, ?, ?, ?)"
    record.sql(sql, record.ts, *turn)
    last_kept = "SELECT id FROM conversation WHERE learner = ?1 AND is_talk = ?3 ORDER BY id DESC LIMIT 1 OFFSET ?4"
    sql = f"DELETE FROM conversation WHERE learner = ?1 AND (ts < ?2 OR (is_talk = ?3 AND id <= ({last_kept})))"
    record.sql(sql, record.ts - DAYS_KEPT * DAY, turn.is_talk, TALK_KEPT if turn.is_talk else OTHERS_KEPT)


def latest(record: Record) -> list[PastTurn]:
    """Newest first."""
    sql = "SELECT said, reply, is_talk FROM conversation WHERE learner = ? AND ts >= ? ORDER BY id DESC"
    return [PastTurn(*row) for row in record.sql(sql, record.ts - DAYS_KEPT * DAY)]


def clear(record: Record) -> None:
    record.sql("DELETE FROM conversation WHERE learner = ?")


def expire(db: Connection, ts: float) -> None:
    """For the learners who have not come back."""
    db.execute("DELETE FROM conversation WHERE ts < ?", (ts - DAYS_KEPT * DAY,))
