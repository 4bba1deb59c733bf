"""The model proposes, a guard decides, and the built-in planner takes over when either says no."""

import re
from collections import OrderedDict
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from random import Random
from typing import Any

import structlog

from bot.meaning.expecting import OpenTask
from bot.meaning.wishes import Wish
from bot.orchestrator import context
from bot.orchestrator.model import Guard, Model, P, Rejected, Request, T, Watchful, estimate_tokens
from bot.orchestrator.tools import Toolbox
from engine import courses
from engine.content.safety import safety
from engine.courses.course import Course, Feature
from engine.errors import BackendFailed
from engine.files import shipped
from engine.path.place import Place
from engine.reports import state
from engine.scheduling import cards, due
from engine.store.record import Record
from engine.store.usage import Meter

_FLAGGED = re.compile(r'"learner_may_be_unsafe"\s*:\s*true')
SUMMARY_TOKENS = 300
SUMMARIES_KEPT = 256
_summaries: OrderedDict[tuple[str, str], dict[str, Any]] = OrderedDict()


@cache
def prompt(task: str) -> str:
    paths = [shipped("prompts") / f"{name}.md" for name in ("common", task)]
    return "\n\n".join(path.read_text(encoding="utf-8").strip() for path in paths)


def _word_lists(record: Record) -> dict[str, Any]:
    known = []
    learning = []
    for card in cards.latest_studied(record, record.preferences.course, 150):
        if card.declared or card.is_known(record.ts):
            known.append(card.text)
        else:
            learning.append(card.text)
    learning = learning[:30]
    categories = [category[:30] for category in due.categories(record)[:6]]
    while estimate_tokens(" ".join([*known, *learning, *categories])) > SUMMARY_TOKENS:
        (known or learning).pop()
    return {"latest_known": " ".join(known), "still_learning": " ".join(learning), "categories": categories}


def summary(record: Record) -> dict[str, Any]:
    """The learner's state within a fixed number of tokens, however many cards they have. What changes most is last."""
    course = record.preferences.course
    state_hash = state.state_hash(record)
    key = (f"{record.learner.key}|{course}", state_hash)
    if key not in _summaries:
        _summaries[key] = _word_lists(record)
        if len(_summaries) > SUMMARIES_KEPT:
            _summaries.popitem(last=False)
    return {
        "course": course,
        "interests": record.preferences.interests,
        **context.lasting(record),
        **_summaries[key],
        "counts": state.counts(record),
        "state_hash": state_hash,
    }


@dataclass
class Planner:
    """One learner's orchestrator for one turn."""

    record: Record
    rng: Random
    meter: Meter
    # None when there is none, or the turn must not wait for one.
    model: Model | None
    content_dir: Path | None = None
    wish: Wish = field(default_factory=Wish)
    open_task: OpenTask | None = None
    # Whether the turn has words of the learner's, in which a model may notice that they are unsafe.
    watches: bool = False

    @property
    def course(self) -> Course:
        return courses.BY_CODE[self.record.preferences.course]

    @property
    def has_model(self) -> bool:
        return self.model is not None and self.model.health.available

    def _is_alarmed(self, reply: str) -> bool:
        """It is read as it came, since a model that is alarmed often drops the schema."""
        return bool(_FLAGGED.search(reply)) or safety(self.content_dir).shows("urging_help", reply)

    def current_unit(self) -> dict[str, str] | None:
        """What the learner's unit is about, for a model."""
        unit = Place(self.record).unit if Feature.PATH in self.course.features else None
        return {"goal": unit.goal, "words": " ".join(unit.words)} if unit else None

    async def ask(
        self,
        task: str,
        data: dict[str, Any],
        schema: type[P],
        guard: Guard[P, T],
        *,
        tools: bool = False,
        persona: str = "",
    ) -> T | None:
        """What the guard made of the model's proposal, or None if the caller should use its own."""
        if self.model is None or not self.has_model:
            return None
        request: Request[P, T] = Request(
            task=task,
            instructions=f"{persona}\n\n{prompt(task)}".strip(),
            data={
                "learner": summary(self.record),
                **context.moment(self.record, self.open_task, safety(self.content_dir)),
                **data,
            },
            schema=schema,
            guard=guard,
            tools=Toolbox(self.record) if tools else None,
            is_alarmed=self._is_alarmed if self.watches and issubclass(schema, Watchful) else None,
        )
        try:
            return await self.model.propose(request, self.meter)
        except (Rejected, BackendFailed) as error:
            structlog.get_logger().info("built_in_planner", task=task, because=type(error).__name__)
            return None
