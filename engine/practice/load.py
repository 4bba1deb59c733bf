"""How much is new in one task. Shipped and generated tasks are held to the same limits."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from engine import courses
from engine.content import library
from engine.content.grammar import GrammarPoint
from engine.courses.judging import MAX_CORRECTIONS as MAX_CORRECTIONS
from engine.lexicon.analysis import analyse, spelling
from engine.lexicon.lexicon import Lexicon
from engine.lexicon.words import Word
from engine.path.place import Place
from engine.scheduling import due
from engine.skills import states
from engine.store.record import Record

WORDS_FOR_LEVEL = (200, 400, 750, 1600, 3000, 4600)
MAX_NEW_WORDS = 2
MAX_NEW_PATTERNS = 1
ANSWERS_KEPT = 512


class Load(NamedTuple):
    """What is new in one task."""

    words: int
    patterns: int = 0
    setting: bool = False

    @property
    def allowed(self) -> bool:
        return self.words <= MAX_NEW_WORDS and self.patterns <= MAX_NEW_PATTERNS and not all(self)


@lru_cache(maxsize=ANSWERS_KEPT)
def _words_in(lexicon: Lexicon, text: str) -> Mapping[str, Word]:
    return {spelling(token): token.word for token in analyse(lexicon, text) if token.word and token.counts}


def new_words(record: Record, text: str) -> list[Word]:
    """The words of a model answer that the learner has never been shown."""
    words = _words_in(record.lexicon, text)
    met = due.met(record, words)
    seen = states.begun_among(record, (word.id for word in words.values()))
    return [word for hanzi, word in words.items() if hanzi not in met and word.id not in seen]


def is_new(record: Record, point: GrammarPoint) -> bool:
    return states.get(record, point.item) == "unknown"


def declared_level(record: Record) -> int:
    """Someone who came with a level's words is not sent back through its patterns. Their states stay as they are."""
    count = due.declared_count(record, courses.MANDARIN.code)
    return max(record.preferences.placed, sum(count >= words for words in WORDS_FOR_LEVEL))


def level_reached(record: Record) -> int:
    """The level whose words the learner has mostly met, by study or on their word."""
    sql = "SELECT count(*) FROM cards WHERE learner = ? AND course = ? AND queue IN ('review', 'declared')"
    (count,) = record.sql(sql, courses.MANDARIN.code).fetchone()
    return max(record.preferences.placed, sum(count >= words for words in WORDS_FOR_LEVEL))


def missing_prerequisites(record: Record, point: GrammarPoint) -> list[GrammarPoint]:
    assumed = declared_level(record)
    missing = []
    for slug in point.requires:
        needed = library.grammar()[slug]
        is_begun = states.at_least(states.get(record, needed.item), "partial")
        if needed.level > assumed and not is_begun and not Place(record).has_passed(slug):
            missing.append(needed)
    return missing


def in_steps(words: Iterable[Word]) -> list[list[Word]]:
    listed = list(words)
    return [listed[start : start + MAX_NEW_WORDS] for start in range(0, len(listed), MAX_NEW_WORDS)]
