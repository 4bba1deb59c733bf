"""The append-only log of what happened. Taking something back appends a `void` that names it."""

import json
from typing import Any, NamedTuple

from engine.store.record import Record, iso


class Event(NamedTuple):
    """`subject` is the attempt that caused the event or, in a void or restore, the attempt or claim meant."""

    id: int
    ts: float
    type: str
    item: str | None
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
    latest = (
        f"SELECT v.type FROM events v WHERE v.subject = {column} AND v.type IN ('void', 'restore') ORDER BY v.id DESC"
        " LIMIT 1"
    )
    return f"({latest}) IS NOT 'void'"


STANDING = stands("events.subject")


def append(record: Record, /, kind: str, item: str | None = None, subject: str | None = None, **data: Any) -> Event:
    sql = "INSERT INTO events (learner, ts, type, item, subject, data) VALUES (?, ?, ?, ?, ?, ?)"
    cursor = record.sql(
        sql, record.ts, kind, item, subject, json.dumps(data, ensure_ascii=False, separators=(",", ":"))
    )
    return Event(cursor.lastrowid or 0, record.ts, kind, item, subject, data)


def _select(record: Record, clause: str, *values: object) -> list[Event]:
    rows = record.sql(f"SELECT id, ts, type, item, subject, data FROM events WHERE learner = ? AND {clause}", *values)
    return [Event(number, ts, kind, item, subject, json.loads(data)) for number, ts, kind, item, subject, data in rows]


def of_item(record: Record, item: str) -> list[Event]:
    return _select(record, f"item = ? AND {STANDING} ORDER BY ts, id", item)


def latest(record: Record, kind: str, limit: int, since: float = 0) -> list[Event]:
    """Newest first, without what was taken back."""
    return _select(record, f"type = ? AND ts >= ? AND {STANDING} ORDER BY ts DESC, id DESC LIMIT ?", kind, since, limit)


def window(record: Record, since: float, limit: int) -> list[Event]:
    """Newest first, voided ones too."""
    return _select(record, "ts BETWEEN ? AND ? ORDER BY ts DESC, id DESC LIMIT ?", since, record.ts, limit)


def count(record: Record, kind: str, since: float) -> int:
    sql = f"SELECT count(*) FROM events WHERE learner = ? AND type = ? AND ts BETWEEN ? AND ? AND {STANDING}"
    return int(record.sql(sql, kind, since, record.ts).fetchone()[0])
