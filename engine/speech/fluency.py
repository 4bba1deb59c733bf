"""Pace and pauses in free speech, from a recording's loudness."""

from typing import NamedTuple

import numpy as np

from engine.speech.audio import as_samples
from engine.speech.quality import check_voice, frame_levels
from engine.speech.tones.features import HOP, RATE

LONG_PAUSE_SECONDS = 1.0
# A frame is speech if it is this far of the way from the room's level up to the voice's.
_SPEECH_FROM = 0.4


class Fluency(NamedTuple):
    """How a stretch of speech went."""

    # From the first word to the last.
    seconds: float
    # The length of each long pause inside it.
    pauses: list[float]

    def per_minute(self, syllables: int) -> int:
        return round(60 * syllables / self.seconds)


def measure(pcm: bytes) -> Fluency:
    """Raises BadAudio if there is no voice."""
    check_voice(pcm)
    return timed(pcm)


def timed(pcm: bytes) -> Fluency:
    """For a recording that is known to have a voice in it."""
    levels = frame_levels(as_samples(pcm))
    voice = np.percentile(levels, 99)
    # Digital silence would put the room so low that any hiss counted as speech.
    room = max(np.percentile(levels, 5), voice - 50)
    spoken_at = np.flatnonzero(levels >= room + _SPEECH_FROM * (voice - room)) * HOP / RATE
    gaps = np.diff(spoken_at)
    return Fluency(float(np.ptp(spoken_at)) + HOP / RATE, gaps[gaps >= LONG_PAUSE_SECONDS].tolist())
