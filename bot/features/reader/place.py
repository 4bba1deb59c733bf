"""A page of a kept text, as buttons name it."""

from typing import NamedTuple

from bot.kernel.turn import Turn
from engine import courses
from engine.courses.course import Course
from engine.lexicon.analysis import Token
from engine.lexicon.orthography import romanise
from engine.lexicon.words import has_han
from engine.reading import fixes, shelf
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
        return self.corrected(turn, text, self.course.tokens(turn.lexicon, text, self.text.names))

    def corrected(self, turn: Turn, text: str, tokens: list[Token]) -> list[Token]:
        """With what the learner has put right."""
        own = fixes.of_text(turn.record, self.text)
        return fixes.applied(turn.lexicon, text, tokens, own) if own else tokens

    def with_reading(self, turn: Turn, sentence: str) -> str:
        if not (turn.preferences.pinyin and has_han(sentence)):
            return sentence
        return f"{sentence}\n{romanise(self.tokens(turn, sentence), turn.preferences.zhuyin)}"
