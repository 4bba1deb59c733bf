"""What a model makes in the background and is kept. A learner waits for it briefly, if at all."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from random import Random
from typing import Generic, TypeVar

from pydantic import TypeAdapter

from bot.kernel.turn import Turn
from bot.orchestrator.planner import Planner
from engine.store import cache, usage

T = TypeVar("T")
Make = Callable[[Planner], Awaitable[T | None]]
PATIENCE_SECONDS = 6
# The rest of a day's budget is left for what learners do ask for.
BUDGET_SHARE = 0.5


class Prepared(Generic[T]):
    """The values of one kind, each kept for its learner under a key."""

    def __init__(self, task: str, kind: type[T]) -> None:
        """`task` is the prompt that makes them. It is part of every key, and so is stored."""
        self._task = task
        self._adapter = TypeAdapter(kind)

    def _name(self, key: str) -> str:
        return "-".join(filter(None, ["prepared", self._task, key]))

    def stored(self, turn: Turn, key: str = "") -> T | None:
        body = cache.get(turn.record, "exercise", self._name(key))
        return self._adapter.validate_json(body) if body else None

    def discard(self, turn: Turn, key: str = "") -> None:
        turn.write(cache.remove, "exercise", self._name(key))

    def is_being_made(self, turn: Turn, key: str = "") -> bool:
        return turn.services.background.is_running(turn.record.learner.id, self._name(key))

    def start(self, turn: Turn, key: str, make: Make[T]) -> None:
        """Have one made after this turn, if the budget has room for what nobody has asked for."""
        if self._planner(turn).can(self._task) and _has_budget_to_spare(turn):
            turn.in_background(self._name(key), partial(self._make, turn, key, make))

    async def get(self, turn: Turn, key: str, make: Make[T]) -> T | None:
        """The one that is kept, or else a new one if it comes soon."""
        kept = self.stored(turn, key)
        return await self.renew(turn, key, make) if kept is None else kept

    async def renew(self, turn: Turn, key: str, make: Make[T]) -> T | None:
        """One that is late is still kept, for the next time."""
        if turn.planner.can(self._task):
            background = turn.services.background
            background.start(turn.record.learner.id, self._name(key), partial(self._make, turn, key, make))
            with turn.planner.thinking(), suppress(TimeoutError):
                await asyncio.wait_for(background.wait_for(turn.record.learner.id, self._name(key)), PATIENCE_SECONDS)
        return self.stored(turn, key)

    def _planner(self, turn: Turn) -> Planner:
        services = turn.services
        rng = Random(turn.ts)
        return Planner(replace(turn.record), rng, turn.meter, services.model, services.content_dir, in_background=True)

    async def _make(self, turn: Turn, key: str, make: Make[T]) -> None:
        made = await make(self._planner(turn))
        if made is not None:
            body = self._adapter.dump_json(made, warnings=False).decode()
            await turn.services.database.write(
                lambda db: cache.put(turn.record.on(db), "exercise", self._name(key), body)
            )


def _has_budget_to_spare(turn: Turn) -> bool:
    own, everyone = usage.used_today(turn.record.db, "model", turn.ts, turn.record.learner.id)
    budget = turn.services.budgets["model"]
    return own < BUDGET_SHARE * budget.learner and everyone < BUDGET_SHARE * budget.bot
