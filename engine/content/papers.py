"""A practice paper as shipped. Code orders the options, so a file only says which one is right."""

from collections.abc import Iterator
from typing import Literal

from pydantic import Field

from engine.content.loading import Content
from engine.wording import later

Section = Literal["listening", "reading", "writing"]
Kind = Literal["picture", "reply", "question", "matching", "gap", "ordering", "component", "character", "free"]
SECTION_NAMES = {"listening": later("listening"), "reading": later("reading"), "writing": later("writing")}
Voice = Literal["woman", "man"]


class Question(Content):
    """One mark. With no wrong options the answer is typed, and free writing has only a sample for an answer."""

    ask: str = ""
    answer: str
    wrong: list[str] = []
    why: str
    # The words that it turns on, which a miss offers for review.
    words: list[str] = []


class Passage(Content):
    """What is heard or read, and the questions on it."""

    heard: list[tuple[Voice, str]] = []
    text: str = ""
    questions: list[Question] = Field(min_length=1)

    def chinese(self) -> Iterator[str]:
        """All that the learner has to understand."""
        yield self.text
        yield from (said for _, said in self.heard)
        for question in self.questions:
            yield from (question.ask, question.answer, *question.wrong)


class Part(Content):
    """Questions of one type."""

    section: Section
    kind: Kind
    instruction: str
    passages: list[Passage] = Field(min_length=1)


class Paper(Content):
    """One level's whole paper."""

    level: int = Field(ge=1, le=6)
    minutes: dict[Section, int]
    names: dict[str, str] = {}
    parts: list[Part]
