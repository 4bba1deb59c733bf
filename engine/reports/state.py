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
    sql = """SELECT count(*), total(known_until > ?2 AND queue = 'review'), total(queue = 'declared'),
        total(queue = 'new'), total(queue = 'review' AND recall_due <= ?2),
        total(NOT buried AND speech_due <= ?2) FROM cards WHERE learner = ?1"""
    names = ("cards", "known", "declared", "not_started", "recall_due", "pronunciation_due")
    return dict(zip(names, map(int, record.sql(sql, record.ts).fetchone()), strict=True))


def state_hash(record: Record) -> str:
    """Cards change only through events, and `learned` also with time."""
    last = record.sql("SELECT max(id) FROM events WHERE learner = ?1 AND item IS NOT NULL").fetchone()[0]
    voids = record.sql("SELECT count(*) FROM events WHERE learner = ? AND type IN ('void', 'restore')").fetchone()[0]
    return digest(f"{record.learner.id}|{last}|{voids}|{counts(record)['known']}", 16)


def _row(card: Card, ts: float) -> list[Any]:
    recall, speech = (memory.grades if memory else [] for memory in (card.recall, card.speech))
    return [
        card.text,
        card.category,
        card.is_known(ts),
        *(grades[-1] if grades else None for grades in (recall, speech)),
        recall,
        speech,
        card.queue,
    ]


def rows(record: Record, offset: int = 0, limit: int = -1) -> list[list[Any]]:
    return [
        _row(card, record.ts) for card in cards.select(record, "ORDER BY added, item LIMIT ? OFFSET ?", limit, offset)
    ]


def learner_state(record: Record) -> dict[str, Any]:
    return {"state_hash": state_hash(record), "columns": COLUMNS, "cards": rows(record), "counts": counts(record)}
