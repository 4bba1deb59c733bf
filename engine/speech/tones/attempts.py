"""The stretches of a note that may each be one attempt at a phrase, since people hesitate, restart and repeat."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from engine.speech.tones.features import Array

# 128 ms.
PAUSE_FRAMES = 8
# How far below the loudest a pause lies, in dB: in a quiet room, and with talk behind it.
PAUSE_LEVELS = (32, 17)
MARGIN_FRAMES = 6
MOST_STRETCHES = 14


def _stretches(loudness: Array, level: float) -> list[tuple[int, int]]:
    loud = np.flatnonzero(loudness > -level)
    cuts = [0, *(np.flatnonzero(np.diff(loud) > PAUSE_FRAMES) + 1), len(loud)]
    return [(int(loud[first]), int(loud[after - 1]) + 1) for first, after in pairwise(cuts) if after > first]


def candidates(loudness: Array, syllables: int) -> Iterator[list[slice]]:
    """In frames, a list for each place where one could end, the last first. A halting phrase is several stretches."""
    for level in PAUSE_LEVELS:
        stretches = _stretches(loudness, level)[-MOST_STRETCHES:]
        for last in reversed(range(len(stretches))):
            end = stretches[last][1] + MARGIN_FRAMES
            starts = [start for start, _ in stretches[max(0, last + 1 - syllables) : last + 1]]
            yield [slice(max(0, start - MARGIN_FRAMES), end) for start in starts]
