"""A unit of the course, as its file gives it. See docs/content.md."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

from pydantic import Field

from engine.content.grammar import Drill
from engine.content.loading import Content, load
from engine.files import shipped
from engine.lexicon.words import Line

_NOT_SHOWN = re.compile(r"\([a-z1-5]+\)| ")


def as_shown(split: str) -> str:
    """A line without the spaces between its words, or the readings that it states."""
    return _NOT_SHOWN.sub("", split)


class Speech(NamedTuple):
    """One line of a text. Narration has no speaker."""

    speaker: str
    split: str
    english: str

    @property
    def text(self) -> str:
        return as_shown(self.split)

    @property
    def line(self) -> Line:
        return Line(self.text, self.english)


class Question(Content):
    """A question in English on what a text has said."""

    ask: str
    answer: str
    wrong: list[str] = Field(min_length=2, max_length=3)
    # The line that gives the answer, from 1.
    line: int = Field(ge=1)


class Part(Content):
    """About a day's share of a unit: a text, the words that it brings, and a sentence to make with them."""

    # In English: where we are, and who is there.
    setting: str = ""
    words: list[str]
    lines: list[Speech] = Field(min_length=1)
    questions: list[Question] = []
    use: Drill | None = None


class Exchange(Drill):
    """The partner's line in a closing scene, and what the learner answers."""

    says: Speech


class Scene(Content):
    """A conversation in which the learner does what the unit's goal says."""

    setting: str
    steps: list[Exchange] = Field(min_length=2, max_length=4)
    ends: Speech


class Unit(Content):
    """A goal that the learner can then reach, and all that leads to it."""

    id: str
    level: int = Field(ge=1, le=6)
    topic: str
    title: Line
    # It finishes the sentence "I can …".
    goal: str
    patterns: list[str] = Field(max_length=3)
    parts: list[Part] = Field(min_length=1)
    scene: Scene | None = None
    # A shipped role-play that the learner is ready for after it.
    scenario: str = ""
    # Its own people and places, with their readings.
    names: dict[str, str] = {}
    # The voices of speakers who are not in the cast.
    voices: dict[str, Literal["woman", "man"]] = {}
    # What words mean here, where no list has them or the list's sense is another.
    senses: dict[str, str] = {}

    @property
    def words(self) -> list[str]:
        return [word for part in self.parts for word in part.words]

    @property
    def lines(self) -> list[Speech]:
        """All of its texts, with the partner's side of its scene."""
        in_scene = [*(step.says for step in self.scene.steps), self.scene.ends] if self.scene else []
        return [*(line for part in self.parts for line in part.lines), *in_scene]


class Cast(Content):
    """The serial's people and places."""

    # Each speaker's voice. Narration's is under the empty name.
    voices: dict[str, str]
    names: dict[str, str]


@cache
def cast() -> Cast:
    return load(shipped("assets") / "cast.toml", Cast)


@cache
def files() -> dict[str, Path]:
    """By id, in the order of the path. A file is named for its place and its id, as in `1-03-tea.toml`."""
    paths = sorted((shipped("assets") / "path").glob("[0-9]*.toml"))
    return {path.stem.split("-", 2)[2]: path for path in paths}


def level_of(unit_id: str) -> int:
    """Known without reading its file."""
    return int(files()[unit_id].name[0])


def in_order() -> Iterator[Unit]:
    return map(unit, files())


@cache
def unit(unit_id: str) -> Unit:
    return load(files()[unit_id], Unit, id=unit_id)
