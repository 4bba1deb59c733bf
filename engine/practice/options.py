"""Wrong options for a multiple-choice question: plausible, and never also right."""

import re
from collections.abc import Sequence
from functools import lru_cache
from random import Random

from engine.lexicon.lexicon import Lexicon
from engine.lexicon.words import Word
from engine.practice.answers import meanings

CANDIDATES = 60
_EMPTY_WORDS = frozenset("a an the to of for in on at be or and sb sth one ones as with etc eg".split())


@lru_cache(8000)
def _key_words(word: Word) -> frozenset[str]:
    return frozenset(
        part
        for sense in (*meanings(word), *re.findall(r"\(([a-z]+)\)", word.gloss))
        for part in set(sense.split()) - _EMPTY_WORDS or {sense}
    )


def wrong_options(lexicon: Lexicon, word: Word, rng: Random, count: int = 3, pool: Sequence[Word] = ()) -> list[Word]:
    """From the same level, and of the same kind and topic where there are enough.

    No English word of any sense is shared.
    """
    pool = pool or lexicon.level(word.hsk or 4)
    start = rng.randrange(len(pool))
    alike = _same_kind(lexicon, word.hsk or 4, word.pos) if word.is_chinese else []
    candidates = rng.sample(alike, min(len(alike), CANDIDATES // 2)) + [
        pool[(start + 7 * i) % len(pool)] for i in range(CANDIDATES)
    ]
    related = [
        word,
        *(other for hanzi in (word.hanzi, *lexicon.synonyms(word.hanzi)) for other in lexicon.readings(hanzi)),
    ]
    taken = set().union(*map(_key_words, related))
    chosen: list[Word] = []
    shown: set[str] = set()
    for other in sorted(candidates, key=lambda other: (other.pos != word.pos, other.topic != word.topic)):
        clashes = taken & _key_words(other) or (not word.is_chinese and other.topic == word.topic != "")
        if not clashes and other.hanzi != word.hanzi and not shown & meanings(other):
            chosen.append(other)
            shown |= meanings(other)
            if len(chosen) == count:
                break
    return chosen


@lru_cache(200)
def _same_kind(lexicon: Lexicon, level: int, pos: str) -> list[Word]:
    return [word for word in lexicon.level(level) if word.pos == pos]
