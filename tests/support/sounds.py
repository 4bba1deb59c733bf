"""Made-up sounds, as 16 kHz samples."""

import numpy as np

from engine.speech import audio


def as_pcm(samples):
    return (np.clip(samples, -1, 1) * 32767).astype("<i2").tobytes()


def buzz(seconds=1.0):
    """Voiced, with a pitch that moves, but no language."""
    time = np.arange(int(seconds * audio.RATE)) / audio.RATE
    phase = 2 * np.pi * np.cumsum(150 + 20 * np.sin(5 * time)) / audio.RATE
    return as_pcm(0.15 * sum(np.sin(k * phase) / k for k in range(1, 12)) * (0.55 + 0.45 * np.sin(14 * time)))


def noise(seconds=2.0):
    return as_pcm(np.random.default_rng(0).normal(0, 0.1, int(seconds * audio.RATE)))


def silence(seconds=2.0):
    return bytes(int(seconds * audio.BYTES_PER_SECOND))


async def saved(folder, pcm, kind="ogg"):
    path = folder / f"note{len(list(folder.iterdir()))}.{kind}"
    path.write_bytes(await audio.encode(pcm, kind))
    return path
