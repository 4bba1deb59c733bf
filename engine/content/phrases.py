"""The phrase book: everyday sentences, by what a learner would ask for."""

import re
from difflib import get_close_matches
from functools import cache

from engine.content.loading import Content, load
from engine.content.patterns import normalise
from engine.files import shipped
from engine.lexicon.words import Line

# A wording this like a listed one, letter for letter, is taken for it with a typo.
ALIKE = 0.92


class PhraseBook(Content):
    """Each sentence with its translation, and then other ways to ask for it."""

    phrases: dict[str, list[str]]


@cache
def book() -> dict[str, list[str]]:
    return load(shipped("assets") / "phrases.toml", PhraseBook).phrases


def _bare(english: str) -> str:
    """Without what changes nothing of its meaning."""
    return " ".join(re.sub(r"\b(?:a|an|the)\b", "", normalise(english)).split())


@cache
def _by_english() -> dict[str, Line]:
    return {_bare(asked): Line(text, ways[0]) for text, ways in book().items() for asked in ways}


@cache
def _by_chinese() -> dict[str, Line]:
    return {normalise(text): Line(text, ways[0]) for text, ways in book().items()}


def for_english(english: str) -> Line | None:
    asked = _bare(english)
    if asked in _by_english():
        return _by_english()[asked]
    as_long = [listed for listed in _by_english() if listed.count(" ") == asked.count(" ")]
    return next((_by_english()[near] for near in get_close_matches(asked, as_long, 1, ALIKE)), None)


def for_chinese(text: str) -> Line | None:
    return _by_chinese().get(normalise(text))
