"""Read a sentence typed in pinyin as characters, so that a learner needs no Chinese keyboard."""

import re
from collections.abc import Set
from typing import NamedTuple

from engine.lexicon import pinyin
from engine.lexicon.lexicon import Lexicon
from engine.lexicon.script import to_simplified
from engine.lexicon.words import HAN, Word

LONGEST_WORD = 5
_LATIN = re.compile(rf"[^\W\d_{HAN}](?:[^\W\d_{HAN}]|[\u0300-\u036f'’]|(?<=[uU]):|(?<![0-9])[0-5](?![0-9]))*")
EXPECTED_BONUS, EXPECTED_CHARACTER_BONUS, TONE_PENALTY, UNUSUAL_COST = 9.0, 5.0, 3.0, 18.0


class Characters(NamedTuple):
    """`spans[i]` is where `text[i]` stands in what the learner typed."""

    text: str
    spans: list[tuple[int, int]]
    from_pinyin: bool


def as_characters(lexicon: Lexicon, typed: str, expected: Set[str] = frozenset(), tones: bool = True) -> Characters:
    """Among homophones the `expected` words win, then those with the typed tones, then the common ones."""
    simple = to_simplified(lexicon, typed)
    words = [(found.start(), pinyin.parse(found[0])) for found in _LATIN.finditer(simple)]
    if sum(syllables is not None for _, syllables in words) * 2 <= len(words):
        return Characters(simple, [(i, i + 1) for i in range(len(simple))], False)
    runs: list[list[pinyin.Typed]] = []
    for offset, syllables in words:
        for syllable in syllables or []:
            syllable = pinyin.Typed(
                syllable.base, syllable.tone if tones else None, syllable.start + offset, syllable.end + offset
            )
            if not runs or simple[runs[-1][-1].end : syllable.start].strip(" '’-"):
                runs.append([])
            runs[-1].append(syllable)
    text, spans, done = "", [], 0
    for run in runs:
        kept = [i for i in range(done, run[0].start) if simple[i] != " "]
        text += "".join(simple[i] for i in kept) + _convert(lexicon, run, expected)
        spans += [(i, i + 1) for i in kept] + [(syllable.start, syllable.end) for syllable in run]
        done = run[-1].end
    return Characters(text + simple[done:], spans + [(i, i + 1) for i in range(done, len(simple))], True)


def _convert(lexicon: Lexicon, run: list[pinyin.Typed], expected: Set[str]) -> str:
    characters = set("".join(expected))
    best = [(0.0, "")]
    for end in range(1, len(run) + 1):
        options = [(best[-1][0] + (0 if run[end - 1].base == "r" else 30), best[-1][1] + "儿")]
        for start in range(max(0, end - LONGEST_WORD), end):
            syllables = run[start:end]
            for word in lexicon.by_sound("".join(syllable.base for syllable in syllables)):
                if len(word.hanzi) == len(syllables) == len(word.pinyin.split()):
                    bonus = (
                        EXPECTED_BONUS
                        if word.hanzi in expected
                        else EXPECTED_CHARACTER_BONUS * (set(word.hanzi) <= characters)
                    )
                    options.append(
                        (best[start][0] + _cost(lexicon, word, syllables) - bonus, best[start][1] + word.hanzi)
                    )
        best.append(min(options))
    return best[-1][1]


def _cost(lexicon: Lexicon, word: Word, syllables: list[pinyin.Typed]) -> float:
    usual = lexicon.readings(word.hanzi)[0].cost if not word.main else word.cost
    slips = sum(
        typed.tone not in (None, pinyin.tone(s)) for typed, s in zip(syllables, word.pinyin.split(), strict=True)
    )
    return (usual or UNUSUAL_COST) + 4 * (not word.main) + TONE_PENALTY * slips + 4
