"""Read a sentence typed in pinyin as characters, so that a learner needs no Chinese keyboard."""

import math
import re
from collections.abc import Iterable, Mapping, Set
from itertools import pairwise
from typing import NamedTuple

from engine.lexicon import pinyin
from engine.lexicon.lexicon import Lexicon
from engine.lexicon.script import to_simplified
from engine.lexicon.words import HAN, Word

LONGEST_WORD = 5
_LATIN = re.compile(rf"˙?[^\W\d_{HAN}](?:[^\W\d_{HAN}]|[\u0300-\u036f'’˙]|(?<=[uU]):|(?<![0-9])[0-5](?![0-9]))*")
EXPECTED_BONUS = 9.0
EXPECTED_CHARACTER_BONUS = 5.0
TONE_PENALTY = 3.0
WORD_COST = 4.0
# For each HSK level above the first, since a learner's words are mostly easy ones.
LEVEL_COST = 0.5
UNLISTED_LEVEL = 6
# For a word that has a typed space inside it, where other words were typed without one.
SPACE_COST = 3.0
USED_BONUS = 0.5
PAIR_BONUS = 2.0
# Without this, the bonuses would favour many short words.
USUAL_BONUS = 5.0
# The cheapest readings so far that are kept for each place.
READINGS_KEPT = 4
OTHER_READING_COST = 4.0
UNUSUAL_COST = 18.0
NO_WORD_COST = 30.0


class Characters(NamedTuple):
    """An answer in simplified characters, however it was typed."""

    text: str
    # Where each character of the text stands in what the learner typed.
    spans: list[tuple[int, int]]
    from_pinyin: bool


class Usage(NamedTuple):
    """How often words come in some everyday texts, alone and after one another. An empty word is a clause's edge."""

    words: Mapping[str, int] = {}
    pairs: Mapping[tuple[str, str], int] = {}

    def bonus(self, before: str, word: str) -> float:
        if not self.words:
            return 0
        alone = USED_BONUS * math.log1p(self.words.get(word, 0)) * math.sqrt(len(word))
        return alone + PAIR_BONUS * math.log1p(self.pairs.get((before, word), 0)) - USUAL_BONUS


_NO_USAGE = Usage()


def _letter_spans(places: Iterable[int]) -> list[tuple[int, int]]:
    return [(place, place + 1) for place in places]


def as_characters(
    lexicon: Lexicon, typed: str, expected: Set[str] = frozenset(), tones: bool = True, usage: Usage = _NO_USAGE
) -> Characters:
    """Among homophones the `expected` words win, then those with the typed tones, then the common ones."""
    simple = to_simplified(lexicon, typed)
    runs = _pinyin_runs(simple, tones)
    text = ""
    spans = []
    done = 0
    for run in runs:
        between = [place for place in range(done, run[0].start) if simple[place] != " "]
        text += "".join(simple[place] for place in between) + _convert(lexicon, run, expected, usage)
        spans += _letter_spans(between) + [(syllable.start, syllable.end) for syllable in run]
        done = run[-1].end
    spans += _letter_spans(range(done, len(simple)))
    return Characters(text + simple[done:], spans, from_pinyin=bool(runs))


def _pinyin_runs(text: str, tones: bool) -> list[list[pinyin.Typed]]:
    """Stretches of syllables with no punctuation inside. There are none unless most Latin words are pinyin."""
    words = {found.start(): pinyin.parse(found[0]) for found in _LATIN.finditer(text)}
    if 2 * sum(map(bool, words.values())) <= len(words):
        return []
    runs: list[list[pinyin.Typed]] = []
    for offset, syllables in words.items():
        for base, tone, start, end in syllables or []:
            if not runs or text[runs[-1][-1].end : offset + start].strip(" '’-"):
                runs.append([])
            runs[-1].append(pinyin.Typed(base, tone if tones else None, offset + start, offset + end))
    return runs


class _Reading(NamedTuple):
    """One way to read the syllables so far."""

    cost: float
    text: str
    last_word: str


def _convert(lexicon: Lexicon, run: list[pinyin.Typed], expected: Set[str], usage: Usage) -> str:
    """The cheapest words for the syllables. `best[n]` has the cheapest readings of the first n."""
    expected_characters = set("".join(expected))
    is_spaced = [before.end < after.start for before, after in pairwise(run)]
    space_cost = 0 if all(is_spaced) else SPACE_COST
    best = [[_Reading(0, "", "")]]
    for end in range(1, len(run) + 1):
        cost, text, last_word = best[-1][0]
        options = [_Reading(cost + (0 if run[end - 1].base == "r" else NO_WORD_COST), text + "儿", last_word)]
        for start in range(max(0, end - LONGEST_WORD), end):
            syllables = run[start:end]
            for word in lexicon.by_sound("".join(syllable.base for syllable in syllables)):
                if not len(word.hanzi) == len(syllables) == len(word.pinyin.split()):
                    continue
                own = _cost(lexicon, word, syllables) + space_cost * sum(is_spaced[start : end - 1])
                if word.hanzi in expected:
                    own -= EXPECTED_BONUS
                elif set(word.hanzi) <= expected_characters:
                    own -= EXPECTED_CHARACTER_BONUS
                else:
                    own += LEVEL_COST * (min(lexicon.readings(word.hanzi)[0].hsk or UNLISTED_LEVEL, UNLISTED_LEVEL) - 1)
                totals = [
                    (before.cost + own - (usage.bonus(before.last_word, word.hanzi) if word.main else 0), before.text)
                    for before in best[start]
                ]
                cost, text = min(totals)
                options.append(_Reading(cost, text + word.hanzi, word.hanzi))
        best.append(sorted(options)[: READINGS_KEPT if usage.pairs else 1])
    return min(best[-1], key=lambda reading: reading.cost - usage.bonus(reading.last_word, "")).text


def _cost(lexicon: Lexicon, word: Word, syllables: list[pinyin.Typed]) -> float:
    usual = word if word.main else lexicon.readings(word.hanzi)[0]
    rarity = (usual.cost or UNUSUAL_COST) + (0 if word.main else OTHER_READING_COST)
    tones = map(pinyin.tone, word.pinyin.split())
    slips = sum(typed.tone not in (None, tone) for typed, tone in zip(syllables, tones, strict=True))
    return rarity + TONE_PENALTY * slips + WORD_COST
