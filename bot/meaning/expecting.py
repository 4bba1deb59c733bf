"""What the tutor waits for, by which a message is understood."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal, NamedTuple, Self

from pydantic import BaseModel

from bot.messages import Button, Message
from engine.content import library
from engine.courses.course import Course
from engine.courses.judging import Target
from engine.lexicon.lexicon import Lexicon
from engine.lexicon.words import Word

LAPSES_AFTER_SECONDS = 3600

# What an awaited command takes: any words, a text in the course's language, an answer in set-up, or a comment.
Takes = Literal["words", "text", "set-up", "comment"]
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
    # The options in the order of their buttons, where words are needed for nothing but picking one.
    choices: Sequence[str] = ()
    # A reply that holds one of these has helped with the task.
    secrets: Sequence[str] = ()
    # The id of the grammar point that it practises.
    pattern: str = ""
    # The language of a spoken answer, if that is not the one being learned.
    language: Course | None = None
    # A voice note is held against the word by its sound, and transcribed only if it is something else.
    is_scored: bool = False
    # In characters.
    longest: int = 300
    # Whatever is said in its language is the answer, even if it asks something, and so is any voice note.
    takes_anything: bool = False

    @property
    def takes_any_recording(self) -> bool:
        """Whether a voice note can answer it even where no words can be made out."""
        return self.is_scored or self.takes_anything or self.expects == "tap"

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


class Expecting(BaseModel):
    """What the last reply invited, and when. It is stored, so a field may be added but never renamed."""

    at: float = 0
    # Their labels may also be typed.
    buttons: list[Button] = []
    # A command that the next words complete, and the question that asked for them.
    command: str = ""
    takes: Takes = "words"
    question: Message | None = None
    # After a caring reply, teaching waits until the learner chooses to go on.
    is_caring: bool = False

    def as_of(self, ts: float) -> Self:
        """What is still expected at that time."""
        return self if ts - self.at <= LAPSES_AFTER_SECONDS else type(self)()


class Scene(NamedTuple):
    """All that `understand` knows beside the words."""

    lexicon: Lexicon
    # The course of the open activity, or else the learner's.
    course: Course
    expecting: Expecting
    task: OpenTask | None = None
    # The words that the message quotes or replies to.
    quote: str = ""
    forwarded: bool = False
    # The sender may read Chinese better than English, so that their Chinese is no practice.
    reads_chinese: bool = False
    content_dir: Path | None = None
    # The digest of words that the learner has said are no cause for worry.
    cleared: str = ""
    is_adult: bool = False
    # For an admin with no task open, their learners' first names.
    pupils: Sequence[str] = ()
