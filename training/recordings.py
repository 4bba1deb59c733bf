"""Read a folder of recordings, and make altered copies of them."""

import csv
import pickle
import zlib
from dataclasses import dataclass
from pathlib import Path

import av
import numpy as np

from engine.lexicon import pinyin
from engine.speech.tones.features import RATE, Array, Track, log_mel, track_pitch

UNKNOWN_TONE = -1
MARGIN = RATE // 5
FADE = RATE // 125


@dataclass
class Take:
    """One rendering of a clip, played `speed` times as fast."""

    speed: float
    mel: Array
    track: Track | None


@dataclass
class Clip:
    """One labelled recording."""

    speaker: str
    syllables: list[str]
    tones: list[int]
    takes: list[Take]


def decode(path: Path) -> Array:
    resampler = av.AudioResampler("flt", "mono", RATE)
    with av.open(str(path)) as container:
        frames = [out for frame in container.decode(audio=0) for out in resampler.resample(frame)]
    return np.concatenate([frame.to_ndarray()[0] for frame in frames])


def manifest(folder: Path) -> list[dict[str, str]]:
    with (folder / "manifest.tsv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def add_noise(samples: Array, snr: float, slope: float, rng: np.random.Generator) -> Array:
    """Noise whose amplitude falls as frequency to the power of `slope`: 0 is white and 0.5 pink."""
    size = 1 << len(samples).bit_length()
    spectrum = np.fft.rfft(rng.standard_normal(size))
    noise = np.fft.irfft(spectrum / np.maximum(np.fft.rfftfreq(size, 1 / RATE), 80) ** slope)[: len(samples)]
    return np.asarray(samples + noise * (samples.std() / noise.std() / 10 ** (snr / 20)), dtype=np.float32)


def in_a_room(samples: Array, rng: np.random.Generator) -> Array:
    length = int(rng.uniform(0.15, 0.6) * RATE)
    echo = rng.standard_normal(length) * np.exp(-6.9 * np.arange(length) / length)
    echo *= 10 ** (-rng.uniform(3, 18) / 20) / np.linalg.norm(echo)
    echo[0] = 1
    size = 1 << (len(samples) + length).bit_length()
    return np.asarray(np.fft.irfft(np.fft.rfft(samples, size) * np.fft.rfft(echo, size))[: len(samples)])


def in_another_voice(samples: Array, low_voice: bool, rng: np.random.Generator) -> tuple[float, Array]:
    """Resampling moves pitch, formants and pace together, which makes women and children of a mostly male set."""
    speed = rng.uniform(0.88, 1.38) if low_voice else rng.uniform(0.74, 1.22)
    return speed, np.interp(np.arange(0, len(samples) - 1, speed), np.arange(len(samples)), samples)


def _altered(samples: Array, low_voice: bool, pitched: bool, rng: np.random.Generator) -> Take:
    speed, samples = in_another_voice(samples, low_voice, rng)
    if rng.random() < 0.45:
        samples = in_a_room(samples, rng)
    samples = add_noise(samples, rng.uniform(5, 32), rng.uniform(0, 1), rng)
    return Take(speed, log_mel(samples).astype(np.float16), track_pitch(samples) if pitched else None)


def joined_up(pieces: list[Array]) -> Array:
    """One after another, each fading into the next."""
    whole = pieces[0]
    for piece in pieces[1:]:
        overlap = min(FADE, len(whole), len(piece))
        rising = np.linspace(0, 1, overlap)
        seam = whole[len(whole) - overlap :] * (1 - rising) + piece[:overlap] * rising
        whole = np.concatenate([whole[: len(whole) - overlap], seam, piece[overlap:]])
    return whole.astype(np.float32)


def _clip(folder: Path, row: dict[str, str], seed: int) -> Clip:
    rng = np.random.default_rng([seed, zlib.crc32(row["file"].encode())])
    samples = np.pad(decode(folder / row["file"]), rng.integers(0, MARGIN, 2))
    track = track_pitch(samples)
    low_voice = bool(np.median(track.pitch) < 9)
    takes = [Take(1, log_mel(samples).astype(np.float16), track)]
    takes += [_altered(samples, low_voice, pitched, rng) for pitched in (True, False)]
    tones = [int(tone) - 1 if tone.isdigit() else UNKNOWN_TONE for tone in row["spoken_tones"].split()]
    return Clip(row["speaker"], row["pinyin"].split(), tones, takes)


def load(folder: Path, seed: int, cache: Path) -> list[Clip]:
    """Every usable clip of one set. Features are kept in `cache`, as they take longer than the training."""
    kept = cache / f"{folder.name}-{seed}.pickle"
    if not kept.exists():
        rows = [row for row in manifest(folder) if all(pinyin.base(s) in pinyin.PARTS for s in row["pinyin"].split())]
        cache.mkdir(parents=True, exist_ok=True)
        kept.write_bytes(pickle.dumps([_clip(folder, row, seed) for row in rows]))
    clips: list[Clip] = pickle.loads(kept.read_bytes())
    return clips


def is_held_out(speaker: str) -> bool:
    """A fixed fifth of Common Voice's speakers is never trained on."""
    return speaker.startswith("cv-") and zlib.crc32(speaker.encode()) % 5 == 0
