"""Everyday words that differ between Taiwan and the mainland."""

from functools import cache
from typing import NamedTuple

from engine.lexicon import sources


class LocalWord(NamedTuple):
    """What a word means in Taiwan, and what the mainland says instead."""

    gloss: str
    mainland: list[str]


@cache
def local_words() -> dict[str, LocalWord]:
    table = sources.own_tables("taiwan")["words"]
    return {hanzi: LocalWord(**entry) for hanzi, entry in table.items()}


def said_for(mainland: str) -> list[str]:
    return [hanzi for hanzi, word in local_words().items() if mainland in word.mainland]


def meaning(english: str) -> list[str]:
    return [hanzi for hanzi, word in local_words().items() if english in word.gloss.lower().split("; ")]
