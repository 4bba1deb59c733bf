"""The scaffold ladder: help rises a rung at a time, and the loop always ends."""

import re
from collections.abc import Sequence
from enum import IntEnum

from engine.content.patterns import normalise
from engine.lexicon import pinyin
from engine.lexicon.analysis import analyse
from engine.lexicon.lexicon import Lexicon
from engine.lexicon.script import to_simplified
from engine.lexicon.words import has_han


class Rung(IntEnum):
    """How much help the learner has been given."""

    NONE = 0
    HINT = 1
    SCAFFOLD = 2
    GUIDED = 3
    CORRECTION = 4


def next_rung(rung: int, *, asked: bool = False, guessing: bool = False, uncertain: bool = False) -> Rung:
    """`asked` for the answer, `guessing` with the same or an empty one, or a claim too `uncertain` to hint at."""
    if asked:
        return Rung.CORRECTION
    skips_one = guessing or (uncertain and rung == Rung.NONE)
    step = 2 if skips_one else 1
    return Rung(min(rung + step, Rung.CORRECTION))


def gives_away(lexicon: Lexicon, hint: str, answers: Sequence[str]) -> bool:
    """Whether a hint holds one of the answers, in either script or in pinyin."""
    return any(_holds(lexicon, hint, answer) for answer in answers if normalise(answer))


def _holds(lexicon: Lexicon, hint: str, answer: str) -> bool:
    if not has_han(answer):
        latin = re.sub(r"[^\x00-\u024f]", " ", hint)
        return f" {normalise(answer)}" in f" {normalise(latin)}"
    if normalise(to_simplified(lexicon, answer)) in normalise(to_simplified(lexicon, hint)):
        return True
    return _holds_pinyin_of(lexicon, hint, answer)


def _holds_pinyin_of(lexicon: Lexicon, hint: str, answer: str) -> bool:
    written = [syllable for word in re.findall(r"[^\W_]+", hint) for syllable in pinyin.parse(word) or []]
    sounds = [pinyin.base(syllable) for token in analyse(lexicon, answer) for syllable in token.reading.split()]
    if len(sounds) > 1:
        spelt = " ".join(syllable.base for syllable in written)
        return f" {' '.join(sounds)} " in f" {spelt} "
    # One bare syllable, such as "you" or "he", is as likely to be English.
    return any(syllable.tone and [syllable.base] == sounds for syllable in written)
