"""The append-only log of what happened. Taking something back appends a `void` that names it."""

import json
from typing import Any, NamedTuple

from engine.store.record import Record, iso


class Event(NamedTuple):
    """One thing that happened to a learner."""

    id: int
    ts: float
    type: str
    item: str | None
    # The attempt that caused the event or, in a void or a restore, the attempt or claim meant.
    subject: str | None
    data: dict[str, Any]

    @property
    def items(self) -> list[str]:
        return [self.item] if self.item else list(self.data.get("items", []))

    def as_json(self) -> dict[str, Any]:
        details = {key: value for key, value in self.data.items() if key not in ("items", "modality", "context")}
        return {
            "event_id": f"ev_{self.id}",
            "event_type": self.type,
            "ts": iso(self.ts),
            "modality": self.data.get("modality"),
            "items": self.items,
            "context": self.data.get("context"),
            "attempt_id": self.subject,
            "data": details,
        }


def stands(column: str) -> str:
    """An SQL test that the attempt or claim named in `column` has not been voided."""
    return f"""(
        SELECT ruling.type FROM events AS ruling
        WHERE ruling.subject = {column} AND ruling.type IN ('void', 'restore')
        ORDER BY ruling.id DESC LIMIT 1
    ) IS NOT 'void'"""


STANDING = stands("events.subject")


def append(record: Record, /, kind: str, item: str | None = None, subject: str | None = None, **data: Any) -> Event:
    sql = "INSERT INTO events (learner, ts, type, item, subject, data) VALUES (?, ?, ?, ?, ?, ?)"
    stored = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
    cursor = record.sql(sql, record.ts, kind, item, subject, stored)
    return Event(id=cursor.lastrowid or 0, ts=record.ts, type=kind, item=item, subject=subject, data=data)


def _select(record: Record, clause: str, *values: object) -> list[Event]:
    rows = record.sql(f"SELECT id, ts, type, item, subject, data FROM events WHERE learner = ? AND {clause}", *values)
    return [Event(number, ts, kind, item, subject, json.loads(data)) for number, ts, kind, item, subject, data in rows]


def of_item(record: Record, item: str) -> list[Event]:
    return _select(record, f"item = ? AND {STANDING} ORDER BY ts, id", item)


def latest(record: Record, kind: str, limit: int, since: float = 0) -> list[Event]:
    """Newest first, without what was taken back."""
    return _select(record, f"type = ? AND ts >= ? AND {STANDING} ORDER BY ts DESC, id DESC LIMIT ?", kind, since, limit)


def served(record: Record, content: str, limit: int = -1, since: float = 0) -> list[dict[str, Any]]:
    """What was noted each time that this kind of content was served, newest first."""
    clause = f"type = 'content_served' AND ts >= ? AND json_extract(data, '$.content') = ? AND {STANDING}"
    found = _select(record, f"{clause} ORDER BY ts DESC, id DESC LIMIT ?", since, content, limit)
    return [event.data for event in found]


def window(record: Record, since: float, limit: int) -> list[Event]:
    """Newest first, voided ones too."""
    return _select(record, "ts BETWEEN ? AND ? ORDER BY ts DESC, id DESC LIMIT ?", since, record.ts, limit)


def count(record: Record, kind: str, since: float) -> int:
    sql = f"SELECT count(*) FROM events WHERE learner = ? AND type = ? AND ts BETWEEN ? AND ? AND {STANDING}"
    return int(record.sql(sql, kind, since, record.ts).fetchone()[0])


def last_before(record: Record, kinds: tuple[str, ...], ts: float) -> float | None:
    """When the last event of those kinds happened before that time."""
    sql = "SELECT max(ts) FROM events WHERE learner = ? AND type = ? AND ts < ?"
    return max(filter(None, (record.sql(sql, kind, ts).fetchone()[0] for kind in kinds)), default=None)


def any_at_all(record: Record) -> bool:
    return record.sql("SELECT 1 FROM events WHERE learner = ?").fetchone() is not None


def items_of_attempt(record: Record, attempt: str) -> list[str]:
    """The items whose cards an attempt changed."""
    sql = "SELECT DISTINCT item FROM events WHERE learner = ? AND subject = ? AND item IS NOT NULL"
    return [item for (item,) in record.sql(sql, attempt)]


def items_added_by(record: Record, source: str) -> list[str]:
    """The cards that an import made, and that have been neither removed nor handed on since."""
    sql = f"""
        SELECT item FROM events AS added WHERE learner = ?1 AND type = 'card_added' AND subject = ?2
        AND NOT EXISTS (
            SELECT 1 FROM events INDEXED BY events_by_item
            WHERE learner = ?1 AND item = added.item AND id > added.id AND {STANDING}
            AND (type = 'removed' OR (type = 'card_added' AND NOT ({stands("added.subject")})))
        )
    """
    return [item for (item,) in record.sql(sql, source)]


def made_at(record: Record, subject: str) -> float:
    """When the last of an attempt's or an import's events happened. 0 if it has none."""
    sql = "SELECT coalesce(max(ts), 0) FROM events WHERE learner = ? AND subject = ? AND item IS NOT NULL"
    return float(record.sql(sql, subject).fetchone()[0])
