"""The inbox and the outbox."""

from sqlite3 import Connection
from typing import NamedTuple

REMEMBERED_SECONDS = 48 * 3600


class Queued(NamedTuple):
    """A row of the inbox or the outbox."""

    id: int
    learner_key: str
    payload: str
    # How many starts of the bot have found this update unfinished and tried it.
    tries: int = 0


def receive(db: Connection, update_id: str, learner_key: str, payload: str, ts: float) -> Queued | None:
    """None for an id seen in the last 48 hours. Telegram may reuse older ones."""
    db.execute(
        "DELETE FROM inbox WHERE update_id = ? AND received < ? AND payload IS NULL",
        (update_id, ts - REMEMBERED_SECONDS),
    )
    sql = "INSERT OR IGNORE INTO inbox (update_id, learner_key, payload, received) VALUES (?, ?, ?, ?)"
    cursor = db.execute(sql, (update_id, learner_key, payload, ts))
    return Queued(cursor.lastrowid or 0, learner_key, payload) if cursor.rowcount else None


def waiting(db: Connection) -> list[Queued]:
    sql = "SELECT id, learner_key, payload, tries FROM inbox WHERE payload IS NOT NULL ORDER BY id"
    return [Queued(*row) for row in db.execute(sql)]


def note_try(db: Connection, update: int) -> None:
    db.execute("UPDATE inbox SET tries = tries + 1 WHERE id = ?", (update,))


def finish(db: Connection, update: int) -> None:
    db.execute("UPDATE inbox SET payload = NULL, learner_key = NULL WHERE id = ?", (update,))


def prune(db: Connection, ts: float) -> None:
    db.execute("DELETE FROM inbox WHERE received < ? AND payload IS NULL", (ts - REMEMBERED_SECONDS,))


def post(db: Connection, learner_key: str, payload: str) -> Queued:
    cursor = db.execute("INSERT INTO outbox (learner_key, payload) VALUES (?, ?)", (learner_key, payload))
    return Queued(cursor.lastrowid or 0, learner_key, payload)


def unsent(db: Connection) -> list[Queued]:
    return [Queued(*row) for row in db.execute("SELECT id, learner_key, payload FROM outbox ORDER BY id")]


def sent(db: Connection, message: int) -> None:
    db.execute("DELETE FROM outbox WHERE id = ?", (message,))


def lengths(db: Connection) -> tuple[int, int]:
    """Of the inbox and of the outbox."""
    (inbox,) = db.execute("SELECT count(*) FROM inbox WHERE payload IS NOT NULL").fetchone()
    (outbox,) = db.execute("SELECT count(*) FROM outbox").fetchone()
    return inbox, outbox
