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


def remove(record: Record, kind: ContentType, key: str) -> None:
    record.sql("DELETE FROM content WHERE learner = ? AND type = ? AND key = ?", kind, key)


def latest(record: Record, kind: ContentType, prefix: str, limit: int) -> list[str]:
    """The newest bodies whose keys start with the prefix."""
    sql = "SELECT body FROM content WHERE learner = ? AND type = ? AND key GLOB ? ORDER BY ts DESC LIMIT ?"
    return [body for (body,) in record.sql(sql, kind, f"{prefix}*", limit)]
