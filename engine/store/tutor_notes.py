"""Short lasting notes on a learner, such as a coming trip. They can read and delete each one."""

from typing import NamedTuple

from engine.store.record import Record

MOST_NOTES = 10


class Note(NamedTuple):
    """One thing to remember."""

    id: int
    ts: float
    text: str


def add(record: Record, text: str) -> None:
    """The oldest note makes room for it."""
    record.sql("INSERT OR REPLACE INTO notes (learner, ts, text) VALUES (?, ?, ?)", record.ts, text)
    for note in listed(record)[:-MOST_NOTES]:
        remove(record, note.id)


def listed(record: Record) -> list[Note]:
    """Oldest first."""
    return [Note(*row) for row in record.sql("SELECT id, ts, text FROM notes WHERE learner = ? ORDER BY id")]


def remove(record: Record, note: int) -> None:
    record.sql("DELETE FROM notes WHERE learner = ? AND id = ?", note)
