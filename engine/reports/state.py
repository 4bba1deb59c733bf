"""A learner's cards as a compact table, and a hash that changes when it does."""

from typing import Any

from engine.ids import digest
from engine.scheduling import cards
from engine.scheduling.cards import Card
from engine.store.record import Record

COLUMNS = [
    "text",
    "category",
    "learned",
    "recall_score",
    "pronunciation_score",
    "recall_history",
    "pronunciation_history",
    "status",
]


def counts(record: Record) -> dict[str, int]:
    sql = """
        SELECT
            count(*) AS cards,
            total(queue = 'review' AND known_until > ?2) AS known,
            total(queue = 'declared') AS declared,
            total(queue = 'new') AS not_started,
            total(queue = 'review' AND recall_due <= ?2) AS recall_due,
            total(NOT buried AND speech_due <= ?2) AS pronunciation_due
        FROM cards WHERE learner = ?1
    """
    cursor = record.sql(sql, record.ts)
    return {column[0]: int(count) for column, count in zip(cursor.description, cursor.fetchone(), strict=True)}


def state_hash(record: Record) -> str:
    """Cards change only through events, and `learned` also with time."""
    last = record.sql("SELECT max(id) FROM events WHERE learner = ?1 AND item IS NOT NULL").fetchone()[0]
    voids = record.sql("SELECT count(*) FROM events WHERE learner = ? AND type IN ('void', 'restore')").fetchone()[0]
    return digest(f"{record.learner.id}|{last}|{voids}|{counts(record)['known']}", 16)


def _row(card: Card, ts: float) -> list[Any]:
    recall = card.recall.grades if card.recall else []
    speech = card.speech.grades if card.speech else []
    cells = {
        "text": card.text,
        "category": card.category,
        "learned": card.is_known(ts),
        "recall_score": recall[-1] if recall else None,
        "pronunciation_score": speech[-1] if speech else None,
        "recall_history": recall,
        "pronunciation_history": speech,
        "status": card.queue,
    }
    return [cells[column] for column in COLUMNS]


def rows(record: Record, offset: int = 0, limit: int = -1) -> list[list[Any]]:
    page = cards.select(record, "ORDER BY added, item LIMIT ? OFFSET ?", limit, offset)
    return [_row(card, record.ts) for card in page]


def learner_state(record: Record) -> dict[str, Any]:
    return {"state_hash": state_hash(record), "columns": COLUMNS, "cards": rows(record), "counts": counts(record)}
