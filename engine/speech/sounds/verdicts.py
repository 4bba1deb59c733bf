"""What the sound scorer reports. This file is light, so that reading a result loads no model."""

from pydantic import BaseModel

from engine.lexicon.contrasts import Part
from engine.speech.tones.verdicts import ToneVerdict


class SoundResult(BaseModel):
    """The verdict on one syllable's initial and final."""

    syllable: str
    verdict: ToneVerdict
    # These are None unless it is wrong, and `heard` also unless one sound stood out.
    part: Part | None = None
    expected: str | None = None
    heard: str | None = None
    # The id of the contrast that was missed, if the heard sound is named.
    contrast: str | None = None
    # No other syllable is much likelier than this one.
    is_close: bool = False
