"""The scaffold ladder: help rises a rung at a time, and the loop always ends."""

import re
from collections.abc import Sequence
from enum import IntEnum

from engine.lexicon import pinyin
from engine.lexicon.analysis import analyse
from engine.lexicon.lexicon import Lexicon
from engine.lexicon.script import to_simplified
from engine.lexicon.words import has_han
from engine.practice.patterns import normalise


class Rung(IntEnum):
    NONE = 0
    HINT = 1
    SCAFFOLD = 2
    GUIDED = 3
    CORRECTION = 4


def next_rung(rung: int, *, asked: bool = False, guessing: bool = False, uncertain: bool = False) -> Rung:
    """`asked` for the answer, `guessing` with the same or an empty one, or a claim too `uncertain` to hint at."""
    if asked:
        return Rung.CORRECTION
    skipped = guessing or (uncertain and rung == Rung.NONE)
    return Rung(min(rung + 1 + skipped, Rung.CORRECTION))


def gives_away(lexicon: Lexicon, hint: str, answers: Sequence[str]) -> bool:
    """Whether a hint holds one of the answers, in either script or in pinyin."""
    simple = to_simplified(lexicon, hint)
    heard = [
        syllables for word in re.findall(r"[^\W_]+", hint) if not has_han(word) and (syllables := pinyin.parse(word))
    ]
    spelt = " " + " ".join(syllable.base for syllables in heard for syllable in syllables) + " "
    for answer in (answer for answer in answers if normalise(answer)):
        if not has_han(answer):
            if f" {normalise(answer)}" in " " + normalise(re.sub(r"[^\x00-\u024f]", " ", hint)):
                return True
            continue
        sounds = [pinyin.base(syllable) for token in analyse(lexicon, answer) for syllable in token.reading.split()]
        # One bare syllable, such as "you" or "he", is as likely to be English.
        toned = any(s.tone and [s.base] == sounds for syllables in heard for s in syllables)
        if (
            normalise(to_simplified(lexicon, answer)) in normalise(simple)
            or toned
            or (len(sounds) > 1 and f" {' '.join(sounds)} " in spelt)
        ):
            return True
    return False
