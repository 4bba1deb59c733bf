"""The model proposes, a guard decides, and the built-in planner takes over when either says no."""

import re
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from random import Random
from typing import Any

import structlog

from bot.meaning.expecting import OpenTask
from bot.meaning.wishes import Wish
from bot.orchestrator import context, jobs
from bot.orchestrator.model import Model, strict_schema
from bot.orchestrator.requests import Guard, Rejected, Request, S, T, Watchful, as_json
from bot.orchestrator.tools import Toolbox
from engine import courses
from engine.content.safety import Safety, safety
from engine.courses.course import Course, Feature
from engine.errors import BackendFailed
from engine.files import shipped
from engine.path.place import Place
from engine.store.conversation import PastTurn
from engine.store.record import Record
from engine.store.usage import Meter
from engine.wording import tr

_FLAGGED = re.compile(r'"learner_may_be_unsafe"\s*:\s*true|\[CARE\]')


@cache
def prompt(name: str) -> str:
    return (shipped("prompts") / f"{name}.md").read_text(encoding="utf-8").strip()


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
    in_background: bool = False
    # The course being taught, if that is not simply the learner's.
    own_course: Course | None = None
    # Shows the learner that the model is at work.
    thinking: Callable[[], AbstractContextManager[object]] = nullcontext

    @property
    def course(self) -> Course:
        return self.own_course or courses.BY_CODE[self.record.preferences.course]

    @property
    def rules(self) -> Safety:
        return safety(self.content_dir)

    def is_unfit(self, text: str) -> bool:
        return self.rules.is_unfit(text, self.record.preferences.is_adult)

    def _job_of(self, task: str) -> jobs.Job:
        """What is written or corrected for a learner of English is judged by the English test."""
        job = jobs.OF_TASK[task]
        return "lesson" if job in ("writing", "correcting") and Feature.IMMERSION in self.course.features else job

    def has_job_of(self, task: str) -> bool:
        return self.model is not None and self._job_of(task) in jobs.held_by(self.record.db, self.model)

    def can(self, task: str) -> bool:
        """Whether there is a model that has this prompt's job, and is working."""
        return self.model is not None and self.model.health.available and self.has_job_of(task)

    def why_not(self, task: str) -> str:
        """What to tell a learner who asked for something that no model has done."""
        if self.model is None:
            return tr("That needs a language model, and this bot has none.")
        if not self.has_job_of(task):
            return tr("That needs a language model, and this bot's has not passed my test for it.")
        return tr("That needs the language model, which gave me no usable answer just now.")

    def _is_alarmed(self, reply: str) -> bool:
        """It is read as it came, since a model that is alarmed often drops what it was asked for."""
        return bool(_FLAGGED.search(reply)) or self.rules.shows("urging_help", reply)

    def current_unit(self) -> dict[str, str] | None:
        """What the learner's unit is about, for a model."""
        unit = Place(self.record).unit if Feature.PATH in self.course.features else None
        return {"goal": unit.goal, "words": " ".join(unit.words)} if unit else None

    def _audience(self) -> str:
        return prompt("_adult" if self.record.preferences.is_adult else "_child")

    def for_json(
        self, task: str, data: dict[str, Any], schema: type[S], guard: Guard[S, T], tools: Sequence[str] = ()
    ) -> Request[T]:
        """A request for a proposal in a schema, on the facts in `data` alone."""
        is_watchful = issubclass(schema, Watchful)
        parts = [prompt("_json"), self._audience(), prompt("_watch") if is_watchful else "", prompt(task)]
        parts.append(f"Reply with one JSON object and nothing else. Its schema:\n{as_json(strict_schema(schema))}")
        return Request(
            task=task,
            messages=[
                {"role": "system", "content": "\n\n".join(filter(None, parts))},
                {"role": "user", "content": as_json({name: fact for name, fact in data.items() if fact != ""})},
            ],
            schema=schema,
            guard=guard,
            tools=Toolbox(self.record, tools) if tools else None,
            is_alarmed=self._is_alarmed if self.watches and is_watchful else None,
            in_background=self.in_background,
        )

    def for_prose(
        self,
        task: str,
        said: str,
        guard: Guard[str, T],
        *,
        history: Sequence[PastTurn] = (),
        lasting: dict[str, Any] | None = None,
        passing: dict[str, Any] | None = None,
        tools: Sequence[str] = (),
        persona: str = "",
    ) -> Request[T]:
        """A request for the next turn of a conversation.

        `lasting` facts go with the instructions and `passing` ones with the last message, so that a server can cache
        all that comes before that.
        """
        parts = [persona, prompt(task), prompt("_prose"), self._audience(), context.as_lines(lasting or {})]
        messages = [{"role": "system", "content": "\n\n".join(filter(None, parts))}]
        for past in history:
            messages += [{"role": "user", "content": past.said}, {"role": "assistant", "content": past.reply}]
        notes = context.as_lines(passing or {})
        messages.append({"role": "user", "content": f"<notes>\n{notes}\n</notes>\n{said}" if notes else said})
        return Request(
            task=task,
            messages=messages,
            guard=guard,
            tools=Toolbox(self.record, tools) if tools else None,
            is_alarmed=self._is_alarmed if self.watches else None,
            in_background=self.in_background,
        )

    async def ask(
        self, task: str, data: dict[str, Any], schema: type[S], guard: Guard[S, T], tools: Sequence[str] = ()
    ) -> T | None:
        """What the guard made of the model's proposal, or None if the caller should use its own."""
        return await self.put(self.for_json(task, data, schema, guard, tools)) if self.can(task) else None

    async def put(self, request: Request[T]) -> T | None:
        if self.model is None or not self.can(request.task):
            return None
        try:
            with self.thinking():
                return await self.model.propose(request, self.meter)
        except (Rejected, BackendFailed) as error:
            structlog.get_logger().info("built_in_planner", task=request.task, because=type(error).__name__)
            return None
