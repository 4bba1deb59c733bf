"""Texts that a learner wrote and had checked, kept for their buttons."""

from pydantic import BaseModel

from engine.ids import digest
from engine.store import cache
from engine.store.record import Record

PREFIX = "writing-"


class Writing(BaseModel):
    """A learner's text. It is stored, so a field may be added but never renamed."""

    text: str
    # The ids of the claims on it, in the order in which they are shown.
    claims: list[str] = []

    @property
    def key(self) -> str:
        return PREFIX + digest(self.model_dump_json())


def keep(record: Record, writing: Writing) -> None:
    cache.put(record, "exercise", writing.key, writing.model_dump_json())


def get(record: Record, key: str) -> Writing | None:
    body = cache.get(record, "exercise", key) if key.startswith(PREFIX) else None
    return Writing.model_validate_json(body) if body else None


def latest(record: Record, limit: int) -> list[Writing]:
    return [Writing.model_validate_json(body) for body in cache.latest(record, "exercise", PREFIX, limit)]
