"""The path's lines as practice: those that a learner can follow, and wrong meanings to set beside one."""

import re
from collections import Counter
from collections.abc import Iterable, Set
from functools import cache, cached_property
from itertools import chain, pairwise
from random import Random
from typing import NamedTuple

from engine.ids import digest
from engine.lexicon.analysis import headword_of
from engine.lexicon.typed import Usage
from engine.lexicon.words import HAN
from engine.path import units
from engine.path.place import Place
from engine.path.units import Speech
from engine.scheduling import due
from engine.store import events
from engine.store.record import DAY, Record

WORDS = range(3, 19)
SERIAL_UP_TO = 4
RESTS_DAYS = 10
LATEST_TO_HEAR = 8
WRONG_MEANINGS = 2
# Two translations that share more of their words than this may mean the same.
TOO_ALIKE = 0.5
_WORD = re.compile(rf"([{HAN}]+)(\()?")


class Sentence(NamedTuple):
    """A line, and where it stands."""

    unit: str
    part: int
    speech: Speech
    # The words of the path in it, in their usual readings and senses.
    words: frozenset[str]

    @property
    def mark(self) -> str:
        return digest(self.speech.text, 8)


def words_in(unit: units.Unit, line: Speech) -> frozenset[str]:
    plain = (word for word, has_own_reading in _WORD.findall(line.split) if not has_own_reading)
    return frozenset(headword_of(word) for word in plain if word not in unit.senses and word not in unit.names)


@cache
def of_unit(unit_id: str) -> list[Sentence]:
    unit = units.unit(unit_id)
    return [
        Sentence(unit_id, number, line, words_in(unit, line) & _listed())
        for number, part in enumerate(unit.parts)
        for line in part.lines
        if len(_WORD.findall(line.split)) in WORDS
    ]


@cache
def _listed() -> frozenset[str]:
    return frozenset(word for unit in units.in_order() for word in unit.words)


def _key_words(english: str) -> set[str]:
    return set(re.findall("[a-z]+", english.lower()))


class Stock:
    """The sentences that one learner can be asked: from texts behind them, with only words that they have met."""

    def __init__(self, place: Place, rng: Random) -> None:
        self._record: Record = place.record
        self._rng = rng
        met = due.met(self._record)
        read = place.parts_read()
        known = [one for one in place.behind if place.state(one) == "known"]
        seen = [one for unit in sorted({unit for unit, _ in read} & units.files().keys()) for one in of_unit(unit)]
        behind = [one for one in seen if (one.unit, one.part) in read] + [
            one for unit in known for one in of_unit(unit)
        ]
        self._all = list({one.speech.text: one for one in behind if one.words <= met}.values())

    @cached_property
    def fresh(self) -> list[Sentence]:
        """Those that were not asked lately, shuffled."""
        asked = events.latest(self._record, "line_asked", -1, since=self._record.ts - RESTS_DAYS * DAY)
        marks = {event.data["line"] for event in asked}
        fresh = [one for one in self._all if one.mark not in marks]
        return self._rng.sample(fresh, len(fresh))

    def covering(self, wanted: Set[str]) -> list[tuple[Sentence, set[str]]]:
        """As few as hold most of the words, each with those that it answers for."""
        left = set(wanted)
        holding = [one for one in self.fresh if not one.words.isdisjoint(left)]
        chosen = []
        while holding:
            best = max(holding, key=lambda one: len(one.words & left))
            chosen.append((best, left & best.words))
            left -= best.words
            holding = [one for one in holding if not one.words.isdisjoint(left)]
        return chosen

    def latest(self, count: int) -> list[Sentence]:
        """Some from the last few units, whose words most need the practice."""
        order = {unit: number for number, unit in enumerate(units.files())}
        recent = sorted(self.fresh, key=lambda one: -order[one.unit])[: 3 * count]
        return self._rng.sample(recent, min(count, len(recent)))

    def to_hear(self) -> list[Sentence]:
        """All of them, with some fresh ones from the last few units first."""
        latest = self.latest(LATEST_TO_HEAR)
        return [*latest, *(one for one in self._rng.sample(self._all, len(self._all)) if one not in latest)]

    def wrong_meanings(self, sentence: Sentence) -> list[str]:
        """The meanings of lines with some of the same words, so that one word does not give the answer."""
        length = len(sentence.speech.english)

        def unlikeness(other: Sentence) -> float:
            shared = len(other.words & sentence.words) / (len(other.words | sentence.words) or 1)
            return abs(len(other.speech.english) - length) / length - 3 * shared

        meanings = [sentence.speech.english]
        # In the first days there are too few behind the learner, so the path's first lines stand in.
        for other in chain(sorted(self._all, key=unlikeness), of_unit(next(iter(units.files())))):
            differs = len(other.words ^ sentence.words) > 2
            if differs and not _is_like_any(other.speech.english, meanings):
                meanings.append(other.speech.english)
            if len(meanings) > WRONG_MEANINGS:
                return meanings[1:]
        return []


def _is_like_any(english: str, others: Iterable[str]) -> bool:
    own = _key_words(english)
    return any(len(own & other) > TOO_ALIKE * min(len(own), len(other)) for other in map(_key_words, others))


@cache
def usage() -> Usage:
    """How the serial uses its words, by which a sentence in toneless pinyin is read."""
    words: Counter[str] = Counter()
    pairs: Counter[tuple[str, str]] = Counter()
    serial = (units.unit(one) for one in units.files() if units.level_of(one) <= SERIAL_UP_TO)
    for line in (line for unit in serial for line in unit.lines):
        for clause in re.split(r"[^\w ()]", line.split):
            said = [word for word, _ in _WORD.findall(clause)]
            words.update(said)
            pairs.update(pairwise(["", *said, ""]))
    return Usage(words, pairs)
