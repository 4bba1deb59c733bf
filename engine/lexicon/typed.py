"""Read a sentence typed in pinyin as characters, so that a learner needs no Chinese keyboard."""

import re
from collections.abc import Iterable, Set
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
OTHER_READING_COST = 4.0
UNUSUAL_COST = 18.0
NO_WORD_COST = 30.0


class Characters(NamedTuple):
    """An answer in simplified characters, however it was typed."""

    text: str
    # Where each character of the text stands in what the learner typed.
    spans: list[tuple[int, int]]
    from_pinyin: bool


def _letter_spans(places: Iterable[int]) -> list[tuple[int, int]]:
    return [(place, place + 1) for place in places]


def as_characters(lexicon: Lexicon, typed: str, expected: Set[str] = frozenset(), tones: bool = True) -> Characters:
    """Among homophones the `expected` words win, then those with the typed tones, then the common ones."""
    simple = to_simplified(lexicon, typed)
    runs = _pinyin_runs(simple, tones)
    text = ""
    spans = []
    done = 0
    for run in runs:
        between = [place for place in range(done, run[0].start) if simple[place] != " "]
        text += "".join(simple[place] for place in between) + _convert(lexicon, run, expected)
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


def _convert(lexicon: Lexicon, run: list[pinyin.Typed], expected: Set[str]) -> str:
    """The cheapest words for the syllables. `best[n]` has the cost and the text of the first n."""
    expected_characters = set("".join(expected))
    best = [(0.0, "")]
    for end in range(1, len(run) + 1):
        cost, text = best[-1]
        options = [(cost + (0 if run[end - 1].base == "r" else NO_WORD_COST), text + "儿")]
        for start in range(max(0, end - LONGEST_WORD), end):
            syllables = run[start:end]
            for word in lexicon.by_sound("".join(syllable.base for syllable in syllables)):
                if not len(word.hanzi) == len(syllables) == len(word.pinyin.split()):
                    continue
                cost, text = best[start]
                cost += _cost(lexicon, word, syllables)
                if word.hanzi in expected:
                    cost -= EXPECTED_BONUS
                elif set(word.hanzi) <= expected_characters:
                    cost -= EXPECTED_CHARACTER_BONUS
                options.append((cost, text + word.hanzi))
        best.append(min(options))
    return best[-1][1]


def _cost(lexicon: Lexicon, word: Word, syllables: list[pinyin.Typed]) -> float:
    usual = word if word.main else lexicon.readings(word.hanzi)[0]
    rarity = (usual.cost or UNUSUAL_COST) + (0 if word.main else OTHER_READING_COST)
    tones = map(pinyin.tone, word.pinyin.split())
    slips = sum(typed.tone not in (None, tone) for typed, tone in zip(syllables, tones, strict=True))
    return rarity + TONE_PENALTY * slips + WORD_COST
