"""What a learner has in front of them, such as a page or a paper's misses, which their questions may be about."""

from pydantic import BaseModel

from engine.store import cache
from engine.store.record import Record

KEY = "material"
KEPT_SECONDS = 2 * 3600
LONGEST = 3000


class Material(BaseModel):
    """One thing, and when it was shown."""

    ts: float
    what: str
    text: str


def keep(record: Record, what: str, text: str) -> None:
    shown = text if len(text) <= LONGEST else f"{text[:LONGEST]} (the rest is left out)"
    cache.put(record, "exercise", KEY, Material(ts=record.ts, what=what, text=shown).model_dump_json())


def current(record: Record) -> dict[str, str]:
    """Its text by what it is, or nothing."""
    body = cache.get(record, "exercise", KEY)
    kept = Material.model_validate_json(body) if body else None
    return {kept.what: kept.text} if kept and record.ts - kept.ts < KEPT_SECONDS else {}


def clear(record: Record) -> None:
    cache.remove(record, "exercise", KEY)
