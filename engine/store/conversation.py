"""The last few turns of a learner's conversation."""

from sqlite3 import Connection
from typing import NamedTuple

from engine.store.record import DAY, Record

TURNS_KEPT = 30
DAYS_KEPT = 3


class PastTurn(NamedTuple):
    """What the learner sent, and the reply as they saw it."""

    said: str
    reply: str


def add(record: Record, turn: PastTurn) -> None:
    record.sql("INSERT INTO conversation (learner, ts, said, reply) VALUES (?, ?, ?, ?)", record.ts, *turn)
    sql = """
        DELETE FROM conversation WHERE learner = ?1 AND (
            ts < ?2 OR id <= (SELECT id FROM conversation WHERE learner = ?1 ORDER BY id DESC LIMIT 1 OFFSET ?3)
        )
    """
    record.sql(sql, record.ts - DAYS_KEPT * DAY, TURNS_KEPT)


def latest(record: Record) -> list[PastTurn]:
    """Newest first."""
    sql = "SELECT said, reply FROM conversation WHERE learner = ? AND ts >= ? ORDER BY id DESC"
    return [PastTurn(*row) for row in record.sql(sql, record.ts - DAYS_KEPT * DAY)]


def clear(record: Record) -> None:
    record.sql("DELETE FROM conversation WHERE learner = ?")


def expire(db: Connection, ts: float) -> None:
    """For the learners who have not come back."""
    db.execute("DELETE FROM conversation WHERE ts < ?", (ts - DAYS_KEPT * DAY,))
