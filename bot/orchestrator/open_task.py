"""The question that waits for an answer, as the rest of the tutor may know it."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from engine.content import library
from engine.courses.judging import Target
from engine.lexicon.words import Word

Expected = Literal["tap", "meaning", "word", "sentence", "talk", "option", "voice"]
_WANTED: dict[Expected, str] = {
    "tap": "reading, then a tap",
    "meaning": "the word's meaning",
    "word": "one word",
    "sentence": "a sentence",
    "talk": "anything that keeps the talk going",
    "option": "one of the options",
    "voice": "a voice note of the phrase",
}


class OpenTask(NamedTuple):
    """What is being asked."""

    expects: Expected
    # What "this" and "it" mean just now, and what "again" would play.
    subject: str = ""
    word: Word | None = None
    # The sentences that the task foresees, its own first.
    targets: Sequence[Target] = ()
    # Each way to name one of its options.
    options: Sequence[str] = ()
    # A reply that holds one of these has helped with the task.
    secrets: Sequence[str] = ()
    # The id of the grammar point that it practises.
    pattern: str = ""

    @property
    def answer(self) -> str:
        if self.targets:
            return self.targets[0].answer
        return self.secrets[0] if self.secrets else ""

    def described(self) -> dict[str, Any]:
        """For a model, which reads the question itself at the end of the conversation."""
        point = library.grammar().get(self.pattern)
        facts = {
            "waits_for": _WANTED[self.expects],
            "about": self.subject,
            "answer": self.answer,
            "pattern": point and point.form,
        }
        return {name: fact for name, fact in facts.items() if fact}
