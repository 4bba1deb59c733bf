"""A story as shipped, with slots, and as told."""

from collections.abc import Collection
from typing import Literal

from pydantic import BaseModel, Field

from engine.content.loading import Content
from engine.content.scenarios import filled
from engine.lexicon.words import Line


class Question(BaseModel):
    """The question that ends a story."""

    ask: Line
    answer: Line
    wrong: list[Line] = Field(min_length=1, max_length=3)


class Story(BaseModel):
    """A story as one learner reads it."""

    source: str
    title: Line
    lines: list[Line]
    names: dict[str, str] = {}
    glosses: dict[str, str] = {}
    question: Question

    @property
    def text(self) -> str:
        return "".join(line.text for line in self.lines)


class StoryTemplate(Content):
    """A shipped story, with slots to fill and lines that may be left out."""

    id: str
    title: Line
    level: int
    topics: list[str]
    lines: list[tuple[str, str] | tuple[str, str, Literal["optional"]]]
    names: dict[str, str] = {}
    slots: dict[str, list[Line]]
    question: Question

    @property
    def optional(self) -> list[int]:
        return [index for index, line in enumerate(self.lines) if len(line) == 3]

    def tell(self, values: dict[str, Line], dropped: Collection[int] = ()) -> Story:
        """The story with its slots filled, and without the `dropped` lines."""
        kept = [Line(*line[:2]) for index, line in enumerate(self.lines) if index not in dropped]
        question = Question(
            ask=filled(self.question.ask, values),
            answer=filled(self.question.answer, values),
            wrong=[filled(option, values) for option in self.question.wrong],
        )
        return Story(
            source=self.id,
            title=filled(self.title, values),
            lines=[filled(line, values) for line in kept],
            names=self.names,
            glosses=dict(values.values()),
            question=question,
        )
