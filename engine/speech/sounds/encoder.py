"""What the sound scorer reads: Whisper's lower layers, averaged over each part of a syllable."""

from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np

from engine.speech.tones.features import HOP, RATE, Array, Span

INITIAL_BINS = 2
FINAL_BINS = 3
BINS = INITIAL_BINS + FINAL_BINS
FRAME_SAMPLES = 320
# Whisper hears an initial poorly when the recording starts on it.
PADDING = RATE // 5
SHORTEST_INITIAL_FRAMES = 1.5
# The encoder has positions for 30 s.
LONGEST = 30 * RATE - 2 * PADDING


class Encoder:
    """The cut model."""

    def __init__(self, folder: Path) -> None:
        import ctranslate2
        from faster_whisper.feature_extractor import FeatureExtractor

        self._model = ctranslate2.models.Whisper(str(folder), compute_type="int8", intra_threads=1)
        self._log_mel = FeatureExtractor()
        self._as_input = ctranslate2.StorageView.from_array

    def frames(self, samples: Array) -> Array:
        """Shape (frames, 768), the padding included."""
        levelled = np.pad(samples[:LONGEST] * (0.5 / np.abs(samples).max()), PADDING)
        hiss = np.random.default_rng(0).normal(0, 1e-4, len(levelled))
        mel = self._log_mel((levelled + hiss).astype(np.float32), padding=0)
        encoded = self._model.encode(self._as_input(np.ascontiguousarray(mel[None])))
        return np.asarray(np.array(encoded)[0])


def pooled(frames: Array, spans: Sequence[Span]) -> Array:
    """Shape (syllables, BINS, 768). `spans` are in the aligner's frames."""
    syllables = []
    for span in spans:
        start, final, end = ((PADDING + frame * HOP) / FRAME_SAMPLES for frame in span)
        initial_edges = np.linspace(min(start, final - SHORTEST_INITIAL_FRAMES), final, INITIAL_BINS + 1)
        edges = [*initial_edges[:-1], *np.linspace(final, end, FINAL_BINS + 1)]
        syllables.append([_mean(frames, left, right) for left, right in pairwise(edges)])
    return np.asarray(syllables)


def _mean(frames: Array, start: float, end: float) -> Array:
    first = min(max(0, round(start)), len(frames) - 1)
    return np.asarray(frames[first : max(first + 1, round(end))].mean(axis=0))
