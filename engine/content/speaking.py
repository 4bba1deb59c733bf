"""Practice papers for the speaking test."""

from functools import cache

from engine.content.loading import Content, load
from engine.files import shipped

LEVELS = range(3, 7)


class Picture(Content):
    """One picture to describe, or a row of them to tell a story from."""

    # Emoji.
    shows: str
    about: str
    sample: str


class Passage(Content):
    """A text that is heard, and retold."""

    text: str
    english: str


class Question(Content):
    """A question in Chinese and in English, and one good answer."""

    ask: tuple[str, str]
    sample: str


class SpeakingPaper(Content):
    """The parts of one paper, in the order in which they are set."""

    level: int
    # Sentences in Chinese and in English.
    repeat: list[tuple[str, str]] = []
    retell: list[Passage] = []
    pictures: list[Picture]
    questions: list[Question]


class _File(Content):
    paper: list[SpeakingPaper]


@cache
def papers(level: int) -> list[SpeakingPaper]:
    return [paper for paper in load(shipped("assets") / "speaking.toml", _File).paper if paper.level == level]
