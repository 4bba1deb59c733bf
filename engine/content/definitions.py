"""Plain definitions of English words: the lessons' own, and those in `assets/definitions`."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from engine.content import lessons
from engine.content.library import toml_files
from engine.content.loading import Content, load
from engine.ids import word_id
from engine.lexicon.senses import either_spelling
from engine.lexicon.words import Word

_ENDINGS = (("ies", "y"), ("ied", "y"), ("s", ""), ("es", ""), ("ed", "e"), ("ed", ""), ("ing", "e"), ("ing", ""))
SHORTEST_STEM = 3


class DefinitionFile(Content):
    """Words, each with its definition and an example."""

    words: dict[str, tuple[str, str]]


class Entry(NamedTuple):
    """A defined word and its example."""

    word: Word
    example: str


@cache
def entries() -> dict[str, Entry]:
    listed = [
        Entry(Word(word_id(text), text, "", definition), example)
        for path in toml_files("definitions")
        for text, (definition, example) in load(path, DefinitionFile).words.items()
    ]
    taught = [Entry(word.as_word(), word.example) for topic in lessons.topics().values() for word in topic.words]
    return {entry.word.hanzi: entry for entry in (*listed, *taught)}


@cache
def _by_either_spelling() -> dict[str, Entry]:
    return {either_spelling(text): entry for text, entry in entries().items()}


def exactly(text: str) -> Entry | None:
    return entries().get(text.lower()) or _by_either_spelling().get(either_spelling(text.lower()))


def find(text: str) -> Entry | None:
    """The entry of a word, or of the word that it is a regular form of."""
    return next(filter(None, map(exactly, _stems(text.lower()))), None)


def _stems(word: str) -> Iterator[str]:
    yield word
    for ending, replacement in _ENDINGS:
        stem = word.removesuffix(ending)
        if stem != word and len(stem + replacement) >= SHORTEST_STEM:
            doubled = ending in ("ed", "ing") and not replacement and stem[-1] == stem[-2]
            yield stem + replacement
            if doubled:
                yield stem[:-1]
