"""The embedded sound scorer: did each syllable have its own initial and final, or one that is confused with it?"""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np

from engine.files import shipped
from engine.lexicon import pinyin
from engine.lexicon.contrasts import confusions
from engine.lexicon.sandhi import Spoken
from engine.speech.sounds.encoder import Encoder, pooled
from engine.speech.sounds.head import Head, Odds
from engine.speech.sounds.verdicts import SoundResult
from engine.speech.tones.features import Array, Span
from engine.speech.tones.verdicts import Located

# These are margins: how far a rival's log-probability lies above the target's.
WRONG_FROM_IN_WORD = 2.8
WRONG_FROM_IN_PHRASE = 4.1
OK_BELOW = 0.0
# A syllable that is no usual confusion may lie this far above a target that is still called right.
OK_BELOW_FOR_ANY = 3.0
# How far the likeliest syllable of all may lie above the rival that is named.
NAMED_WITHIN = 2.0


@cache
def shipped_head() -> Head:
    return Head(shipped("assets") / "models" / "sounds.npz")


@cache
def encoder_in(folder: Path) -> Encoder:
    return Encoder(folder)


def hear(encoder: Path, samples: Array, located: Located, target: Sequence[Spoken]) -> list[SoundResult]:
    frames = encoder_in(encoder).frames(samples[located.start : located.end])
    odds = shipped_head().odds(pooled(frames, [Span(*span) for span in located.spans]))
    results = []
    for syllable, its_odds in zip(target, odds, strict=True):
        if pinyin.NEUTRAL in syllable.allowed:
            results.append(SoundResult(syllable=syllable.base, verdict="unsure"))
        else:
            results.append(judge(its_odds, syllable.base, in_phrase=len(target) > 2))
    return results


def margin(odds: Odds, syllable: str) -> float:
    rivals = [odds.of(one.syllable) for one in confusions(syllable) if one.contrast.audible]
    return max(rivals, default=-np.inf) - odds.of(syllable)


def judge(odds: Odds, syllable: str, in_phrase: bool) -> SoundResult:
    """A syllable with in or ing can be wrong for another reason, but is never called right."""
    if syllable not in pinyin.PARTS:
        return SoundResult(syllable=syllable, verdict="unsure")
    audible = [one for one in confusions(syllable) if one.contrast.audible]
    likeliest = max(map(odds.of, pinyin.PARTS))
    lead = margin(odds, syllable)
    if lead < (WRONG_FROM_IN_PHRASE if in_phrase else WRONG_FROM_IN_WORD):
        is_close = likeliest - odds.of(syllable) < OK_BELOW_FOR_ANY
        is_ok = is_close and lead < OK_BELOW and len(audible) == len(confusions(syllable))
        return SoundResult(syllable=syllable, verdict="ok" if is_ok else "unsure", is_close=is_close)
    rival, *others = sorted(audible, key=lambda one: -odds.of(one.syllable))
    stands_out = not others or odds.of(rival.syllable) - odds.of(others[0].syllable) > 1
    is_named = stands_out and likeliest - odds.of(rival.syllable) < NAMED_WITHIN
    return SoundResult(
        syllable=syllable,
        verdict="wrong",
        part=rival.contrast.part,
        expected=rival.meant,
        heard=rival.said if is_named else None,
        contrast=rival.contrast.id if is_named else None,
    )
