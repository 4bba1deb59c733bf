"""What the tone scorer reports. This file is light, so that reading a result loads no model."""

from collections.abc import Collection
from typing import Literal, NamedTuple

from pydantic import BaseModel

ToneVerdict = Literal["ok", "wrong", "unsure"]
# As with a teacher, one slip in so many syllables does not fail a phrase.
FULL_TONES_FOR_A_SLIP = 7


class ToneResult(BaseModel):
    """The verdict on one syllable's tone."""

    syllable: str
    character: str
    expected: int
    # None unless one tone stood out.
    heard: int | None
    # How sure the verdict is.
    confidence: float
    verdict: ToneVerdict
    # The sandhi that changed the expected tone, if any.
    rule: str = ""
    # Which word of the phrase the syllable is in.
    word: int = 0


class Hearing(NamedTuple):
    """All that the scorer found in one recording."""

    tones: list[ToneResult]
    # Each syllable's pitch in semitones from `level`; NaN where unvoiced.
    contours: list[list[float]]
    # The recording's mean pitch.
    level: float
    # The pitch hardly moved, though the tones ask it to.
    is_flat: bool = False

    def unsure_of(self, syllables: Collection[int]) -> "Hearing":
        """A syllable that was not the target's may be badly aligned, so its tone is not judged."""
        tones = list(self.tones)
        for index in syllables:
            tones[index] = tones[index].model_copy(update={"verdict": "unsure", "heard": None, "confidence": 0.0})
        return self._replace(tones=tones)


class Located(NamedTuple):
    """Where the syllables lie in a recording."""

    # The samples that hold the speech.
    start: int
    end: int
    # Each syllable's start, the start of its final, and its end, in frames from `start`.
    spans: list[tuple[int, ...]]
    # The syllables that fitted only as a near miss, or not at all.
    slips: list[int]
    # False for a lone syllable that may be another one altogether.
    fits: bool = True
    # The rest of the note has more voice than a hesitation or a repeat would.
    is_among_other_words: bool = False


def tone_grade(tones: list[ToneResult], wrong_sounds: int = 0) -> int | None:
    """None when too little was judged to say: an unsure result moves no grade."""
    wrong = wrong_sounds + sum(tone.verdict == "wrong" for tone in tones)
    full = [tone for tone in tones if tone.expected != 5] or tones
    allowed = len(full) // FULL_TONES_FOR_A_SLIP
    if wrong:
        return 3 if wrong <= allowed else 2 if wrong == allowed + 1 else 1
    return 4 if 2 * sum(tone.verdict == "ok" for tone in full) > len(full) else None
