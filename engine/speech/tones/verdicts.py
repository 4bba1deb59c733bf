"""What the tone scorer reports. This file is light, so that reading a result loads no model."""

from typing import Literal, NamedTuple

from pydantic import BaseModel

ToneVerdict = Literal["ok", "wrong", "unsure"]


class ToneResult(BaseModel):
    """`heard` is None unless one tone stood out. `confidence` is how sure the verdict is."""

    syllable: str
    character: str
    expected: int
    heard: int | None
    confidence: float
    verdict: ToneVerdict
    rule: str = ""
    word: int = 0


class Hearing(NamedTuple):
    """`contours` has each syllable's pitch in semitones from `level`, the clip's mean; NaN where unvoiced."""

    tones: list[ToneResult]
    contours: list[list[float]]
    level: float


def tone_grade(tones: list[ToneResult]) -> int | None:
    """None when too little was judged to say: an unsure result moves no grade."""
    wrong = sum(tone.verdict == "wrong" for tone in tones)
    full = [tone for tone in tones if tone.expected != 5] or tones
    if wrong:
        return 2 if wrong == 1 else 1
    return 4 if 2 * sum(tone.verdict == "ok" for tone in full) > len(full) else None
