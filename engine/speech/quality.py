"""Is there a voice in this recording, and is it clean enough to judge?"""

import numpy as np

from engine.speech.audio import BadAudio, as_samples
from engine.speech.tones.features import HOP, RATE, VOICED, Array, track_pitch
from engine.wording import tr

SILENT_DB = -52
SHORTEST_SECONDS = 0.15
STEADY_DB = 6
CLIPPED_SHARE = 0.12
VOICED_FRAMES = 4
CHUNK = 5 * RATE


def frame_levels(samples: Array) -> Array:
    frames = samples[: len(samples) // HOP * HOP].reshape(-1, HOP)
    return np.asarray(10 * np.log10(frames.var(axis=1) + 1e-10))


def check_level(samples: Array) -> None:
    if len(samples) < SHORTEST_SECONDS * RATE:
        raise BadAudio("too_short", tr("That recording was too short. Hold the button until you finish speaking."))
    if np.sort(frame_levels(samples))[-VOICED_FRAMES] < SILENT_DB:
        raise BadAudio("silence", tr("I heard nothing: that recording is silent."))


def check_clipping(samples: Array) -> None:
    """Opus rounds off flat tops, so count the loud stretch's samples that are near full scale."""
    levels = frame_levels(samples)
    loud = samples[: len(levels) * HOP].reshape(-1, HOP)[levels > levels.max() - 15]
    if np.mean(np.abs(loud) > 0.9) > CLIPPED_SHARE:
        raise BadAudio("clipping", tr("That was so loud that it distorted. Hold the phone a little further away."))


def only_noise() -> BadAudio:
    return BadAudio("noise", tr("I heard noise or a whisper, but no clear voice. Speak aloud, somewhere quiet."))


def check_voice(pcm: bytes) -> None:
    """Recognisers invent text for silence and noise, so neither may reach one. Long notes are tracked in chunks."""
    samples = as_samples(pcm)
    check_level(samples)
    chunks = (samples[start : start + CHUNK] for start in range(0, len(samples) - 4 * HOP, CHUNK))
    steady = len(samples) > RATE and np.ptp(np.percentile(frame_levels(samples), [3, 97])) < STEADY_DB
    if steady or not any((track_pitch(chunk).voicing >= VOICED).sum() >= VOICED_FRAMES for chunk in chunks):
        raise only_noise()
