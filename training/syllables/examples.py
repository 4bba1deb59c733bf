"""The sound scorer's examples: each recorded syllable, in its own clip and in nonsense strings."""

import itertools
import pickle
import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import numpy as np

from engine.lexicon import pinyin
from engine.lexicon.contrasts import confusions
from engine.speech.audio import BadAudio
from engine.speech.sounds.encoder import Encoder, pooled
from engine.speech.tones import scorer
from engine.speech.tones.features import HOP, Array, Span
from training.recordings import add_noise, decode, in_a_room, in_another_voice, is_held_out, joined_up, manifest

CLIPS_A_GROUP = 60
LONGEST_STRING = 7
# A set of one take a syllable is too small to go through once.
TAKES = {"shtooka-syllables": 2}
STRING_SYLLABLES_A_SYLLABLE = 0.7


class Examples(NamedTuple):
    """One speaker's syllables."""

    speaker: str
    # Numbered pinyin.
    syllables: list[str]
    # Shape (syllables, 2, BINS, 768): aligned with what was said, and with a confusable target.
    features: Array


class _Said(NamedTuple):
    samples: Array
    syllables: list[str]


def _altered(samples: Array, low_voice: bool, rng: np.random.Generator) -> Array:
    _, samples = in_another_voice(samples, low_voice, rng)
    if rng.random() < 0.3:
        samples = in_a_room(samples, rng)
    if rng.random() < 0.6:
        samples = add_noise(samples, rng.uniform(10, 30), rng.uniform(0, 1), rng)
    return np.asarray(0.7 * samples / np.abs(samples).max(), np.float32)


def _confused(syllable: str, rng: np.random.Generator) -> str:
    others = confusions(syllable)
    return others[rng.integers(len(others))].syllable if others and rng.random() < 0.6 else syllable


def _jittered(span: Span, rng: np.random.Generator) -> Span:
    start, final, end = (int(frame + rng.integers(-1, 2)) for frame in span)
    return Span(start, final, max(end, final + 2))


class _Collector:
    """Goes through one speaker's clips."""

    def __init__(self, encoder: Encoder, rng: np.random.Generator) -> None:
        self._encoder = encoder
        self._rng = rng
        self.syllables: list[str] = []
        self.features: list[Array] = []
        self.cuts: list[_Said] = []
        self.low_voice = True

    def add(self, said: _Said, altered: bool, cut: bool) -> None:
        """A clip that the aligner refuses is left out."""
        bases = list(map(pinyin.base, said.syllables))
        with suppress(BadAudio):
            samples = _altered(said.samples, self.low_voice, self._rng) if altered else said.samples
            heard = scorer.listen(scorer.shipped_networks(), samples)
            true = scorer.held_against(heard, bases).spans
            confused = scorer.held_against(heard, [_confused(base, self._rng) for base in bases]).spans
            frames = self._encoder.frames(heard.samples)
            both = [pooled(frames, [_jittered(span, self._rng) for span in true]), pooled(frames, confused)]
            self.features.append(np.stack(both, axis=1).astype(np.float16))
            self.syllables += said.syllables
            if cut and not altered:
                self.low_voice = bool(np.median(heard.track.pitch) < 9)
                for span, syllable in zip(true, said.syllables, strict=True):
                    self.cuts.append(_Said(heard.samples[max(0, span.start - 1) * HOP : span.end * HOP], [syllable]))

    def nonsense(self) -> _Said:
        """In real text the context gives a sound away. Some strings have a learner's pauses."""
        chosen = [
            self.cuts[index]
            for index in self._rng.integers(len(self.cuts), size=self._rng.integers(LONGEST_STRING) + 1)
        ]
        longest_pause = 4000 if self._rng.random() < 0.3 else 1
        pieces = [np.pad(cut.samples, (0, int(self._rng.integers(longest_pause)))) for cut in chosen]
        return _Said(np.pad(joined_up(pieces), 1600), [cut.syllables[0] for cut in chosen])


def _collect(folder: Path, rows: list[dict[str, str]], encoder: Encoder, rng: np.random.Generator) -> Examples:
    collector = _Collector(encoder, rng)
    for number, row in enumerate(rows * TAKES.get(folder.name, 1)):
        said = _Said(decode(folder / row["file"]), row["pinyin"].split())
        collector.add(said, altered=number % 2 != number // len(rows) % 2, cut=True)
    wanted = STRING_SYLLABLES_A_SYLLABLE * len(collector.syllables)
    while collector.cuts and wanted > 0:
        string = collector.nonsense()
        collector.add(string, altered=rng.random() < 0.5, cut=False)
        wanted -= len(string.syllables)
    features = np.concatenate(collector.features) if collector.features else np.zeros(0)
    return Examples(rows[0]["speaker"], collector.syllables, features)


def examples(folder: Path, encoder: Encoder, seed: int, cache: Path) -> Iterator[Examples]:
    """They are kept in `cache`, as they take far longer than the training."""
    rows = [row for row in manifest(folder) if all(pinyin.base(one) in pinyin.PARTS for one in row["pinyin"].split())]
    rows = [rows[index] for index in np.random.default_rng(seed).permutation(len(rows))]
    rows.sort(key=lambda row: row["speaker"])
    cache.mkdir(parents=True, exist_ok=True)
    for speaker, own in itertools.groupby(rows, lambda row: row["speaker"]):
        clips = [] if is_held_out(speaker) else list(own)
        for start in range(0, len(clips), CLIPS_A_GROUP):
            kept = cache / f"syllables-{speaker}-{start}-{seed}.pickle"
            if not kept.exists():
                rng = np.random.default_rng([seed, start, zlib.crc32(speaker.encode())])
                kept.write_bytes(pickle.dumps(_collect(folder, clips[start : start + CLIPS_A_GROUP], encoder, rng)))
            found: Examples = pickle.loads(kept.read_bytes())
            if found.syllables:
                yield found
