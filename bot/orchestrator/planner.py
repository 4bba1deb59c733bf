"""The model proposes, a guard decides, and the built-in planner takes over when either says no."""

from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from random import Random
from typing import Any

import structlog

from bot.orchestrator.model import Model, P, Rejected, Request, T, estimate_tokens
from bot.orchestrator.tools import Toolbox
from engine.errors import BackendFailed
from engine.files import shipped
from engine.reports import state
from engine.scheduling import cards, due
from engine.store.record import Record
from engine.store.usage import Meter

SUMMARY_TOKENS = 500
SUMMARIES_KEPT = 256
_summaries: OrderedDict[tuple[str, str], dict[str, Any]] = OrderedDict()


@cache
def prompt(task: str) -> str:
    return "\n\n".join(
        (shipped("prompts") / f"{name}.md").read_text(encoding="utf-8").strip() for name in ("common", task)
    )


def summary(record: Record) -> dict[str, Any]:
    """The learner's state within a fixed number of tokens, however many cards they have."""
    course = record.preferences.course
    key = (f"{record.learner.key}|{course}", state.state_hash(record))
    if key not in _summaries:
        found = cards.select(
            record, "AND course = ? AND queue IN ('review', 'declared') ORDER BY added DESC LIMIT 150", course
        )
        known, learning = (
            [card.text for card in found if bool(card.declared or card.is_known(record.ts)) == wanted]
            for wanted in (True, False)
        )
        learning, categories = learning[:30], [category[:30] for category in due.categories(record)[:6]]
        while estimate_tokens(" ".join([*known, *learning, *categories])) > SUMMARY_TOKENS:
            (known or learning).pop()
        _summaries[key] = {
            "state_hash": key[1],
            "latest_known": " ".join(known),
            "still_learning": " ".join(learning),
            "categories": categories,
        }
        if len(_summaries) > SUMMARIES_KEPT:
            _summaries.popitem(last=False)
    return _summaries[key] | {
        "course": course,
        "counts": state.counts(record),
        "interests": record.preferences.interests,
    }


@dataclass
class Planner:
    """One learner's orchestrator for one turn.

    `model` is None when there is none, or the turn must not wait for one.
    """

    record: Record
    rng: Random
    meter: Meter
    model: Model | None
    content_dir: Path | None = None

    @property
    def has_model(self) -> bool:
        return self.model is not None and self.model.health.available

    async def ask(
        self,
        task: str,
        data: dict[str, Any],
        schema: type[P],
        guard: Callable[[P], T],
        *,
        tools: bool = False,
        persona: str = "",
    ) -> T | None:
        """What the guard made of the model's proposal, or None if the caller should use its own."""
        if self.model is None or not self.has_model:
            return None
        instructions = f"{persona}\n\n{prompt(task)}".strip()
        request = Request(
            task,
            instructions,
            {"learner": summary(self.record), **data},
            schema,
            guard,
            Toolbox(self.record) if tools else None,
        )
        try:
            return await self.model.propose(request, self.meter)
        except (Rejected, BackendFailed) as error:
            structlog.get_logger().info("built_in_planner", task=task, because=type(error).__name__)
            return None
