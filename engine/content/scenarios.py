"""A role-play card: steps that branch, and the endings that they lead to."""

import re
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from random import Random
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from engine.content.loading import Content
from engine.content.patterns import fill
from engine.course_codes import DEFAULT_CODE, CourseCode
from engine.lexicon.words import Line


def _as_line(value: Any) -> Any:
    return (value, "") if isinstance(value, str) else value


# A line, which a file may give without its English.
SceneLine = Annotated[Line, BeforeValidator(_as_line)]


class Branch(Content):
    """A right sentence that takes the scene another way."""

    accept: list[str] = Field(min_length=1)
    example: str
    next: str


class Step(Content):
    """One exchange: what the partner says, and what the learner is to answer."""

    id: str
    says: list[SceneLine] = Field(min_length=1)
    task: str
    answer: str = Field(min_length=1)
    accept: list[str] = []
    grammar: str = ""
    hint: str = ""
    next: str
    stuck: str = ""
    branches: list[Branch] = []

    @property
    def links(self) -> list[str]:
        return [self.next, *filter(None, [self.stuck]), *(branch.next for branch in self.branches)]

    @property
    def patterns(self) -> list[str]:
        return [*self.accept, *(pattern for branch in self.branches for pattern in branch.accept)]


class Ending(Content):
    """How a scene can turn out."""

    success: bool
    says: SceneLine
    note: str


class LanguageScenario(Content):
    """A role-play: its roles, its goal, and the ways through it."""

    id: str = Field(pattern=r"^[\w-]{1,32}$")
    title: str
    language: CourseCode = DEFAULT_CODE
    level: int = Field(ge=1, le=7)
    setting: str
    keywords: list[str] = []
    learner: str
    partner: str
    goal: str
    culture: str = ""
    inputs: list[Literal["text", "voice"]] = Field(default=["text", "voice"], min_length=1)
    variations: dict[str, Annotated[list[SceneLine], Field(min_length=1)]] = {}
    sets: dict[str, str] = {}
    steps: list[Step] = Field(min_length=1)
    endings: dict[str, Ending]

    @model_validator(mode="after")
    def _hangs_together(self) -> Self:
        if problem := next(self._problems(), None):
            raise ValueError(problem)
        return self

    def _problems(self) -> Iterator[str]:
        places = [*(step.id for step in self.steps), *self.endings]
        if len(set(places)) < len(places):
            yield "steps: two steps or endings have the same id"
        for index, step in enumerate(self.steps):
            for link in step.links:
                if link not in places:
                    yield f"steps.{index}.next: there is no step or ending called {link!r}"
            yield from self._text_problems(index, step)
        try:
            TopologicalSorter({step.id: step.links for step in self.steps}).prepare()
        except CycleError as error:
            yield f"steps: {' → '.join(error.args[1])} is a cycle"
        linked = {link for step in self.steps for link in step.links}
        yield from (f"steps: nothing leads to {place!r}" for place in places[1:] if place not in linked)
        if {ending.success for ending in self.endings.values()} != {True, False}:
            yield "endings: a card needs one that succeeds and one that fails"

    def _text_problems(self, index: int, step: Step) -> Iterator[str]:
        texts = {
            "says": " ".join(" ".join(line) for line in step.says),
            "task": step.task,
            "answer": step.answer,
            "accept": " ".join(step.patterns),
        }
        for field, text in texts.items():
            known = {*self.variations, *self.sets} if field == "accept" else set(self.variations)
            for name in set(re.findall(r"\{(\w+)\}", text)) - known:
                yield f"steps.{index}.{field}: there is no variation called {name!r}"
        for pattern in step.patterns:
            expanded = self.expand(pattern, dict.fromkeys(self.variations, Line("x")))
            if any(expanded.count(a) != expanded.count(b) for a, b in ("()", "[]")):
                yield f"steps.{index}.accept: the brackets in {pattern!r} do not pair up"

    def step(self, step_id: str) -> Step | None:
        return next((step for step in self.steps if step.id == step_id), None)

    def draw(self, rng: Random) -> dict[str, Line]:
        return {name: rng.choice(values) for name, values in self.variations.items()}

    def expand(self, pattern: str, values: dict[str, Line]) -> str:
        sets = {name: f"({members})" for name, members in self.sets.items()}
        return in_language(fill(fill(pattern, sets), sets), values)


def in_language(text: str, values: dict[str, Line]) -> str:
    return fill(text, {name: value.text for name, value in values.items()})


def in_english(text: str, values: dict[str, Line]) -> str:
    return fill(text, {name: value.english or value.text for name, value in values.items()})


def filled(line: Line, values: dict[str, Line]) -> Line:
    english = in_english(line.english, values)
    return Line(in_language(line.text, values), english[:1].upper() + english[1:])
