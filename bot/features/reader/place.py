"""A page of a kept text, as buttons name it."""

from typing import NamedTuple

from bot.kernel.turn import Turn
from engine import courses
from engine.courses.course import Course
from engine.lexicon.analysis import Token
from engine.reading import shelf
from engine.reading.pages import sentences_of
from engine.reading.shelf import Text


class Place(NamedTuple):
    """A text, and a page of it from 1."""

    text: Text
    number: int

    @property
    def course(self) -> Course:
        return courses.BY_CODE[self.text.course]

    def data(self, action: str = "", subject: object = "") -> str:
        return f"/page {self.text.id} {self.number} {action} {subject}".strip()

    def body(self, turn: Turn) -> str:
        return shelf.page(turn.record, self.text, self.number).strip()

    def sentences(self, turn: Turn) -> list[str]:
        return [" ".join(one.split()) for one in sentences_of(self.body(turn)) if any(map(str.isalpha, one))]

    def tokens(self, turn: Turn, text: str) -> list[Token]:
        return self.course.tokens(turn.lexicon, text, self.text.names)

    def names_in(self, turn: Turn, text: str) -> dict[str, str]:
        stored = self.course.as_stored(turn.lexicon, text)
        return {name: reading for name, reading in self.text.names.items() if name in stored}
