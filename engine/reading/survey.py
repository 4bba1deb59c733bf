"""A text against what one learner knows."""

import re
from collections import Counter
from collections.abc import Set
from typing import NamedTuple

from engine import courses
from engine.courses.course import Course
from engine.lexicon.analysis import Token, spelling
from engine.lexicon.words import Word
from engine.reading import shelf
from engine.reading.pages import sentences_of
from engine.reading.shelf import Text
from engine.scheduling import cards, due
from engine.store.record import Record

# A text's level is the lowest whose words make up this much of its graded words.
LEVEL_COVERS = 0.9
USEFUL_KEPT = 200
USEFUL_SHOWN = 5
UNGRADED = 99
_ONLY_IN_NAMES = re.compile(r"\(?(surname|phonetic|used (for|in) (translit|\w* ?names))")


class Survey(NamedTuple):
    """How a whole text stands."""

    running_words: int
    known_share: float
    # None if none of its words is graded.
    level: int | None
    # The unknown words with how often each comes up, the most useful first.
    unknown: list[tuple[Word, int]]
    unknown_count: int


def survey(record: Record, text: Text) -> Survey:
    course = courses.BY_CODE[text.course]
    counts = shelf.counts(record, text)
    known = due.known(record, text.course)
    levels = course.levels_of(record.lexicon, counts)
    assumed = course.level_assumed(record.preferences.level)
    unknown = [one for one in counts if one not in known and levels.get(one, UNGRADED) > assumed]
    unknown.sort(key=lambda one: (-counts[one], levels.get(one, UNGRADED), one))
    useful = [(word, counts[one]) for one in unknown[:USEFUL_KEPT] if (word := course.headword(record.lexicon, one))]
    total = sum(counts.values())
    share = 1 - sum(counts[one] for one in unknown) / total
    return Survey(total, share, _level(counts, levels), useful, len(unknown))


def useful_words(record: Record, standing: Survey) -> list[tuple[Word, int]]:
    """The few to learn first. A word that was buried, or that has no meaning to teach, is not one."""
    buried = {card.item for card in cards.among(record, [word.id for word, _ in standing.unknown]) if card.buried}
    teachable = [
        (word, count) for word, count in standing.unknown if word.gloss and not _ONLY_IN_NAMES.match(word.gloss)
    ]
    return [(word, count) for word, count in teachable if word.id not in buried][:USEFUL_SHOWN]


def _level(counts: dict[str, int], levels: dict[str, int]) -> int | None:
    by_level: Counter[int] = Counter()
    for word, level in levels.items():
        by_level[level] += counts[word]
    covered = 0
    for level in sorted(by_level):
        covered += by_level[level]
        if covered >= LEVEL_COVERS * by_level.total():
            return level
    return None


def unknown_tokens(record: Record, course: Course, tokens: list[Token]) -> list[Token]:
    running = [token for token in tokens if token.word and not token.is_name]
    spellings = set(map(spelling, running))
    headwords = [word for one in spellings if (word := course.headword(record.lexicon, one))]
    known: Set[str] = due.known_among(record, {word.id for word in (*headwords, *(t.word for t in running if t.word))})
    assumed = course.level_assumed(record.preferences.level)
    easy = (
        {one for one, level in course.levels_of(record.lexicon, spellings).items() if level <= assumed}
        if assumed
        else set()
    )
    return [token for token in running if spelling(token) not in known | easy]


def sentence_with(record: Record, text: Text, page: str, word: Word) -> str:
    """The page's first sentence that uses the word. Of one that runs on, it is the word's own clause."""
    course = courses.BY_CODE[text.course]
    for sentence in sentences_of(page):
        for token in course.tokens(record.lexicon, sentence, text.names):
            if token.word and word.hanzi in (token.word.hanzi, spelling(token)):
                return course.as_stored(record.lexicon, _around(sentence, token, course.page_length // 3))
    return ""


def _around(sentence: str, token: Token, longest: int) -> str:
    if len(sentence) > longest:
        start = max(sentence.rfind(mark, 0, token.start) for mark in "，；：,;") + 1
        end = min((place for mark in "，；,;" if (place := sentence.find(mark, token.end)) >= 0), default=len(sentence))
        sentence = sentence[start:end]
    return " ".join(sentence.split())
