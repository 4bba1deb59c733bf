"""What a button stands for, where that is too long for its data."""

from typing import Generic, TypeVar

from pydantic import TypeAdapter

from bot.kernel.turn import Turn
from engine.errors import NotFound
from engine.ids import digest
from engine.store import cache
from engine.wording import later, tr

T = TypeVar("T")

STALE_BUTTON = later("That button belongs to an earlier question, so it changed nothing.")


class Payloads(Generic[T]):
    """The values of one kind, each kept for its learner under a key that a button carries."""

    def __init__(self, name: str, kind: type[T], gone: str) -> None:
        """`name` starts every key, and is stored. `gone` is the sentence for a key that is no longer kept."""
        self._prefix = f"{name}-"
        self._adapter = TypeAdapter(kind)
        self._gone = gone

    def keep(self, turn: Turn, value: T) -> str:
        body = self._adapter.dump_json(value).decode()
        key = self._prefix + digest(body)
        turn.write(cache.put, "exercise", key, body)
        return key

    def is_key(self, text: str) -> bool:
        return text.startswith(self._prefix)

    def get(self, turn: Turn, key: str) -> T:
        body = cache.get(turn.record, "exercise", key) if self.is_key(key) else None
        if body is None:
            raise NotFound(tr(self._gone))
        return self._adapter.validate_json(body)
