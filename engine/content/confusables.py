"""Notes on words that learners confuse."""

from collections.abc import Collection
from functools import cache

from pydantic import Field

from engine.content.library import toml_files
from engine.content.loading import Content, load
from engine.lexicon import pinyin
from engine.lexicon.words import Line


class Confusable(Content):
    """Two or three words, and what tells them apart."""

    words: list[str] = Field(min_length=2)
    pinyin: list[str]
    says: str
    examples: list[Line]

    def named_in(self, names: Collection[str]) -> int:
        """How many of its words are named, in characters or in toneless pinyin."""
        spellings = zip(self.words, map(pinyin.toneless, self.pinyin), strict=True)
        return sum(word in names or sound in names for word, sound in spellings)


class ConfusableFile(Content):
    """The notes of one file."""

    note: list[Confusable]


@cache
def notes() -> list[Confusable]:
    return [note for path in toml_files("notes") for note in load(path, ConfusableFile).note]


def between(names: Collection[str]) -> Confusable | None:
    """The note that compares most of these words, if one compares any two."""
    best = max(notes(), key=lambda note: (note.named_in(names), -len(note.words)))
    return best if best.named_in(names) > 1 else None


def about(word: str) -> list[Confusable]:
    return [note for note in notes() if word in note.words]
