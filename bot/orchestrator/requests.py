"""One thing to ask of a model, and the ways in which that can end."""

import inspect
import json
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar, cast

from pydantic import BaseModel, Field, ValidationError

from bot.orchestrator.tools import Toolbox
from engine.content.loading import first_problem

P = TypeVar("P")
S = TypeVar("S", bound=BaseModel)
T = TypeVar("T")
# Turns a proposal into what the tutor uses, or raises Rejected. It is async if it has text checked.
Guard = Callable[[P], Awaitable[T] | T]
ChatMessage = dict[str, Any]


class LearnerMayBeUnsafe(Exception):
    """A model has noticed something in the learner's words. It ends the turn's teaching."""


class Rejected(Exception):
    """A guard's reason, or a server's for refusing one prompt. It is never an outage."""


class Watchful(BaseModel):
    """A proposal on a learner's own words."""

    learner_may_be_unsafe: bool = Field(default_factory=bool)


@dataclass
class Request(Generic[T]):
    """One job's prompt. With a `schema`, its guard gets an instance of that; with none, the reply's prose."""

    task: str
    messages: list[ChatMessage]
    guard: Guard[Any, T]
    schema: type[BaseModel] | None = None
    tools: Toolbox | None = None
    # Whether a reply shows that the model fears for the learner.
    is_alarmed: Callable[[str], bool] | None = None
    # No learner is waiting for it.
    in_background: bool = False

    async def accept(self, content: str) -> T:
        """What the guard makes of a model's reply."""
        content = content.rpartition("</think>")[2].strip()
        if self.is_alarmed and self.is_alarmed(content):
            raise LearnerMayBeUnsafe
        guarded = self.guard(_parse(content, self.schema) if self.schema else content)
        return cast(T, await guarded if inspect.isawaitable(guarded) else guarded)


def estimate_tokens(text: str) -> int:
    return len(text.encode(errors="replace")) // 3


def as_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def _parse(content: str, schema: type[S]) -> S:
    """Models wrap their JSON in fences and chatter."""
    try:
        return schema.model_validate_json(content[content.find("{") : content.rfind("}") + 1])
    except ValidationError as error:
        raise Rejected(f"That is not JSON of the schema ({first_problem(error)}).") from None
