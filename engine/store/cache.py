"""Stories, dialogues and exercises, kept by content key."""

from typing import Literal

from engine.ids import digest
from engine.store.record import Record

ContentType = Literal["story", "dialogue", "exercise"]


def content_id(kind: ContentType, key: str) -> str:
    return f"ct_{digest(f'{kind}|{key}')}"


def put(record: Record, kind: ContentType, key: str, body: str) -> None:
    record.sql("INSERT OR REPLACE INTO content VALUES (?, ?, ?, ?, ?)", kind, key, record.ts, body)


def get(record: Record, kind: ContentType, key: str) -> str | None:
    row = record.sql("SELECT body FROM content WHERE learner = ? AND type = ? AND key = ?", kind, key).fetchone()
    return row[0] if row else None
