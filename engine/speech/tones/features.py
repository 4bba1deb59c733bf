"""From 16 kHz samples to what the networks read. Training uses the same functions."""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

RATE = 16_000
HOP = 256
WINDOW = 512
MEL_BANDS = 40
VOICED = 0.5
ONSET_POINTS = 4
FINAL_POINTS = 14
TAIL_POINTS = 2
POINTS = ONSET_POINTS + FINAL_POINTS + TAIL_POINTS
OCTAVE = 12
JUMP = 6


class Track(NamedTuple):
    """A value a frame. Pitch is in semitones above 100 Hz, drawn straight across unvoiced stretches."""

    pitch: Array
    voicing: Array
    loudness: Array


class Span(NamedTuple):
    """A syllable's frames: its initial begins at `start` and its final at `final`."""

    start: int
    final: int
    end: int


@cache
def _mel_filters() -> Array:
    edges = 700 * (10 ** (np.linspace(100, 2780, MEL_BANDS + 2) / 2595) - 1)
    bins = np.fft.rfftfreq(WINDOW, 1 / RATE)[:, None]
    rising = (bins - edges[:-2]) / (edges[1:-1] - edges[:-2])
    falling = (edges[2:] - bins) / (edges[2:] - edges[1:-1])
    return np.asarray(np.maximum(0, np.minimum(rising, falling)), dtype=np.float32)


def log_mel(samples: Array) -> Array:
    padded = np.pad(np.append(samples[:1], samples[1:] - 0.95 * samples[:-1]), WINDOW // 2)
    frames = np.lib.stride_tricks.sliding_window_view(padded, WINDOW)[::HOP][: len(samples) // HOP]
    power = np.abs(np.fft.rfft(frames * np.hanning(WINDOW).astype(np.float32))) ** 2
    mel = power.astype(np.float32) @ _mel_filters()
    level = np.percentile(mel.mean(axis=1), 95) + 1e-9
    return np.asarray((np.log(mel / level + 1e-5) + 5) / 4, dtype=np.float32)


@cache
def _detector() -> Any:
    from swift_f0 import SwiftF0

    return SwiftF0(threads=1, spin=False)


def track_pitch(samples: Array) -> Track:
    peak = float(np.abs(samples).max()) + 1e-9
    found = _detector().detect(samples * (0.7 / peak), RATE, fmin=55, fmax=700)
    frames = len(samples) // HOP
    loudness = found.loudness_db[:frames] - np.percentile(found.loudness_db, 97)
    voicing = np.where(loudness > -42, found.confidence[:frames], 0)
    voiced = np.flatnonzero(voicing >= VOICED)
    if len(voiced) == 0:
        return Track(np.zeros(frames), voicing, loudness)
    pitch = _repair_octaves(OCTAVE * np.log2(found.pitch_hz[voiced] / 100))
    return Track(np.interp(np.arange(frames), voiced, pitch), voicing, loudness)


def _repair_octaves(pitch: Array) -> Array:
    """Fold back the stretches that leap to about an octave from the rest."""
    centre = np.median(pitch)
    cuts = [0, *(np.flatnonzero(np.abs(np.diff(pitch)) > JUMP) + 1), len(pitch)]
    for start, end in pairwise(cuts):
        offset = np.median(pitch[start:end]) - centre
        if offset > 10 or offset < -11:
            pitch[start:end] -= OCTAVE * np.round(offset / OCTAVE)
    return pitch


def syllable_points(track: Track, spans: Sequence[Span]) -> Array:
    """Shape (syllables, 4, POINTS): pitch, voicing, loudness, and a row of timings."""
    frames = np.arange(len(track.pitch))
    rows = []
    for index, (start, final, end) in enumerate(spans):
        onset = np.linspace(min(start, final - 3), final, ONSET_POINTS, endpoint=False)
        times = np.concatenate([onset, np.linspace(final, end - 1, FINAL_POINTS), [end + 0.5, end + 2.5]])
        before = start - spans[index - 1].end if index else 99
        after = spans[index + 1].start - end if index + 1 < len(spans) else 99
        timings = np.zeros(POINTS)
        timings[:4] = end - final, final - start, before, after
        rows.append([*(np.interp(times, frames, values) for values in track), timings])
    return np.asarray(rows, dtype=np.float32)


def voice_level(points: Array) -> Array:
    """The mean pitch of the voiced finals of each clip. `points` has shape (clips, syllables, 4, POINTS)."""
    finals = points[..., ONSET_POINTS : ONSET_POINTS + FINAL_POINTS]
    weights = (finals[:, :, 1] >= VOICED) + 1e-4
    return np.asarray((finals[:, :, 0] * weights).sum(axis=(1, 2)) / weights.sum(axis=(1, 2)))


def tone_inputs(points: Array, usual_level: Array) -> Array:
    """The classifier's input. `usual_level` is each speaker's usual pitch, or NaN where it is not known.

    Nothing here says which syllable it is, so the network cannot guess a tone from the word.
    """
    pitch, voicing, loudness, timings = (points[:, :, row] for row in range(4))
    level = voice_level(points)
    relative = np.clip(pitch - level[:, None, None], -12, 12)
    slope = np.clip(np.gradient(pitch, axis=2), -2.5, 2.5)
    loudness = np.clip(loudness - loudness.max(axis=(1, 2), keepdims=True), -35, 0)
    length = np.log(timings[..., :1])
    known = ~np.isnan(usual_level)
    offset = np.clip(np.where(known, level - np.nan_to_num(usual_level), 0), -9, 9)
    whole_clip = np.stack([known, offset / 3, np.full(len(level), points.shape[1] == 1)], axis=1)
    columns = [
        relative / 3,
        relative * voicing / 3,
        slope * voicing * 1.5,
        voicing - 0.5,
        loudness / 12 + 1,
        length - 2.5,
        (length - length.mean(axis=1, keepdims=True)) * 2,
        np.minimum(timings[..., 1:4], 12) / 6 - 1,
        np.repeat(whole_clip[:, None], points.shape[1], axis=1),
    ]
    return np.concatenate(columns, axis=2).astype(np.float32)
