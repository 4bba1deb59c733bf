"""How clear and fluent a piece of English is, from Whisper's encoder and the recording's timing. See docs/speech.md."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from engine.delivery import Delivery
from engine.files import shipped
from engine.speech.fluency import timed
from engine.speech.quality import frame_levels
from engine.speech.tones.features import HOP, RATE, Array

WEIGHTS = shipped("assets") / "models" / "english.npz"
FRAME_SAMPLES = 320
VOICED_WITHIN_DB = 25
SHORTEST_PAUSE_SECONDS = 0.25
# Free speech is slower than anything that the weights have seen, and must not run off their scale.
MOST_DEVIATIONS = 4
FIT_FEATURES = 5


def features(samples: Array, frames: Array, words: Sequence[str], token_chances: Sequence[float]) -> Array:
    """The encoder's frames where there is voice, then the timing, and last how well the sound fits the words."""
    levels = frame_levels(samples)
    voiced = np.flatnonzero(levels > levels.max() - VOICED_WITHIN_DB)
    heard = frames[np.unique(np.minimum(voiced * HOP // FRAME_SAMPLES, len(frames) - 1))]
    span = (np.ptp(voiced) + 1) * HOP / RATE
    gaps = np.diff(voiced) * HOP / RATE
    pauses = gaps[gaps >= SHORTEST_PAUSE_SECONDS]
    letters = len("".join(words))
    timing = [
        np.log(span / len(words)),
        np.log(span / letters),
        np.log(len(voiced) * HOP / RATE / letters),
        pauses.sum() / span,
        len(pauses) / len(words),
    ]
    chances = np.clip(token_chances, 1e-6, 1) if len(token_chances) else np.ones(1)
    fit = [
        np.log(chances).mean(),
        np.log(chances).min(),
        np.median(np.log(chances)),
        chances.mean(),
        (chances < 0.02).mean(),
    ]
    return np.concatenate([heard.mean(axis=0), heard.std(axis=0), timing, fit])


def standardised(found: Array, mean: Array, spread: Array) -> Array:
    return np.asarray(np.clip((found - mean) / spread, -MOST_DEVIATIONS, MOST_DEVIATIONS))


@cache
def _weights() -> dict[str, Array]:
    with np.load(WEIGHTS) as stored:
        return dict(stored)


def scores(found: Array, is_read: bool) -> tuple[int, int]:
    """Clarity and fluency, out of 100. The fit to the words counts only if they were read out."""
    weights = _weights()
    kind = "read" if is_read else "free"
    scaled = standardised(found, weights["mean"], weights["spread"])
    clarity, fluency = np.clip(10 * (scaled @ weights[kind] + weights[f"{kind}_offset"]), 0, 100)
    return round(float(clarity)), round(float(fluency))


def delivery(pcm: bytes, words: int, clarity: int | None = None, fluency: int | None = None) -> Delivery:
    timing = timed(pcm)
    return Delivery(seconds=timing.seconds, words=words, pauses=len(timing.pauses), clarity=clarity, fluency=fluency)
