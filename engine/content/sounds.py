"""How Mandarin's sounds are made, the words that tell them apart, and the course on them."""

from collections.abc import Iterable
from functools import cache

from engine.content.loading import Content, load
from engine.files import shipped
from engine.lexicon import pinyin
from engine.lexicon.contrasts import sounds_of
from engine.lexicon.words import Word


class SoundLesson(Content):
    """A few sounds, by ear and then aloud."""

    id: str
    title: str
    says: str
    sounds: list[str] = []
    # Each is a set of words to tell apart.
    by_ear: list[list[str]]
    aloud: list[str]


class SoundBook(Content):
    """The shipped file."""

    how: dict[str, str]
    spellings: dict[str, str]
    pairs: dict[str, list[tuple[str, str]]]
    lesson: list[SoundLesson]


@cache
def book() -> SoundBook:
    return load(shipped("assets") / "sounds.toml", SoundBook)


def _sounds_in(word: Word) -> list[str]:
    bases = map(pinyin.base, word.pinyin.split())
    return [sound for base in bases if base in pinyin.PARTS and base != "r" for sound in sounds_of(base)]


def first_met_in(word: Word, earlier: Iterable[Word]) -> list[str]:
    """A note on each spelling of this word's pinyin that no earlier word had."""
    met = {sound for other in earlier for sound in _sounds_in(other)}
    notes = book().spellings
    return [notes[sound] for sound in dict.fromkeys(_sounds_in(word)) if sound in notes and sound not in met]
