"""Train the tone classifier on words, short cuts of sentences, and textbook contours."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np
import torch
from torch import nn

from engine.speech.tones.features import (
    FINAL_POINTS,
    ONSET_POINTS,
    POINTS,
    Array,
    syllable_points,
    tone_inputs,
    voice_level,
)
from training.recordings import UNKNOWN_TONE, Clip
from training.sounds import SoundNet, align_clip

STEPS = 3500
BATCH = 96
LENGTH_SHARES = {1: 0.16, 2: 0.28, 3: 0.12, 4: 0.12, 5: 0.1, 6: 0.1, 7: 0.07, 10: 0.05}
TEXTBOOK_SHARE = 0.1
PAUSE = 6
# Chao's five levels, at even steps through the syllable. The third tone dips, stays low, or only falls.
SHAPES = {
    0: [(4.7, 4.8, 4.8, 4.8, 4.7), (4.2, 4.3, 4.3, 4.2, 4.1)],
    1: [(2.8, 2.7, 3.2, 4.1, 4.9), (2.7, 2.3, 2.4, 3.1, 4.1), (2.6, 3.0, 3.6, 4.2, 4.7)],
    2: [(2.5, 1.8, 1.3, 1.0, 1.0), (2.8, 2.3, 1.7, 1.2, 0.9), (1.9, 1.5, 1.3, 1.2, 1.3), (2.3, 1.3, 0.8, 1.5, 3.2)],
    3: [(5.1, 4.9, 3.9, 2.5, 1.3), (5.0, 5.0, 4.4, 3.6, 2.8), (5.2, 4.4, 3.3, 2.2, 1.4), (4.4, 3.4, 2.3, 1.5, 1.2)],
}

# Before a pause, a careful speaker's third tone comes back up.
FINAL_THIRDS = [
    (2.3, 1.3, 0.9, 1.4, 2.8),
    (1.8, 1.2, 1.0, 1.2, 2.2),
    (1.5, 1.1, 1.0, 1.2, 1.7),
    (2.2, 1.5, 1.1, 1.0, 1.0),
]


class ToneNet(nn.Module):
    """Names a syllable's tone from its features."""

    def __init__(self) -> None:
        super().__init__()
        self.first = nn.Linear(5 * POINTS + 8, 160)
        self.second = nn.Linear(160, 96)
        self.context = nn.GRU(96, 56, batch_first=True, bidirectional=True)
        self.join = nn.Linear(96 + 2 * 56, 96)
        self.out = nn.Linear(96, 5)
        self.drop = nn.Dropout(0.2)

    def forward(self, inputs: torch.Tensor) -> torch.Tensor:
        hidden = torch.relu(self.second(self.drop(torch.relu(self.first(inputs)))))
        joined = torch.relu(self.join(self.drop(torch.cat([hidden, self.context(hidden)[0]], dim=2))))
        logits: torch.Tensor = self.out(joined)
        return logits


@dataclass
class Syllables:
    """Every aligned syllable in a row. `left` counts those from here to the end of the clip."""

    points: Array
    tones: Array
    usual_level: Array
    left: Array
    weight: Array


def collect(sounds: SoundNet, clips: list[Clip]) -> Syllables:
    rows = []
    levels = defaultdict(list)
    for clip in clips:
        for index, take in enumerate(clip.takes):
            if take.track is not None and (found := align_clip(sounds, clip, index)):
                points = syllable_points(take.track, found.spans)
                points[:, 0] -= 12 * np.log2(take.speed)
                levels[clip.speaker].append(voice_level(points[None])[0])
                rows.append((clip, points))
    usual = {speaker: np.median(values) for speaker, values in levels.items()}
    return Syllables(
        np.concatenate([points for _, points in rows]),
        np.concatenate([clip.tones for clip, _ in rows]),
        np.concatenate([np.full(len(points), usual[clip.speaker]) for clip, points in rows]),
        np.concatenate([np.arange(len(points), 0, -1) for _, points in rows]),
        # One voice with thousands of clips must not drown the others.
        np.concatenate([np.full(len(points), min(1, 2500 / len(levels[clip.speaker]))) for clip, points in rows]),
    )


def _cut_odds(data: Syllables, length: int) -> Array:
    """How likely a cut is to start at each syllable. Cuts between pauses are most like a learner's phrase."""
    last = np.minimum(np.arange(len(data.left)) + length - 1, len(data.left) - 1)
    opens = data.points[:, 3, 2] >= PAUSE
    closes = data.points[last, 3, 3] >= PAUSE
    odds = (data.left >= length) * data.weight * np.where(opens, 3, 1) * np.where(closes, 6, 1)
    return np.asarray(np.cumsum(odds) / max(odds.sum(), 1e-9))


def _textbook_pitch(tones: Array, rng: np.random.Generator) -> Array:
    """Careful, learner-like contours, in semitones from the middle of the voice."""
    steps = np.clip((np.arange(POINTS) - ONSET_POINTS) / (FINAL_POINTS - 1), 0, 1)
    rows: list[Array] = []
    for index, tone in enumerate(tones):
        shapes = FINAL_THIRDS if tone == 2 and index == len(tones) - 1 else SHAPES[tone]
        shape = np.array(shapes[rng.integers(len(shapes))]) + rng.normal(0, 0.14, 5) + rng.normal(0, 0.22)
        row = (
            np.interp(steps ** rng.uniform(0.75, 1.4), np.linspace(0, 1, 5), shape) - 3.3 - index * rng.uniform(0, 0.2)
        )
        if rows:
            row += (rows[-1][-1] - row[0]) * np.exp(-np.arange(POINTS) / rng.uniform(1.5, 4))
        rows.append(row)
    return np.asarray(np.array(rows) * rng.uniform(1.3, 3.7) + rng.normal(0, 0.08, (len(tones), POINTS)))


def _batch(data: Syllables, odds: Array, length: int, rng: np.random.Generator) -> tuple[Array, Array]:
    starts = np.searchsorted(odds, rng.random(BATCH))
    chosen = starts[:, None] + np.arange(length)
    points = data.points[chosen]
    tones = data.tones[chosen]
    usual = data.usual_level[starts, None, None]
    spread = np.exp(rng.normal(0, 0.24, (BATCH, 1, 1)))
    points[:, :, 0] = (points[:, :, 0] - usual) * spread + rng.normal(0, 0.25, (BATCH, length, 1))
    for row in range(int(BATCH * TEXTBOOK_SHARE)):
        tones[row] = rng.integers(4, size=length)
        points[row, :, 0] = _textbook_pitch(tones[row], rng)
        points[row, :, 1, ONSET_POINTS + 1 : -4] = rng.uniform(0.8, 1)
        points[row, :, 3, 0] = rng.uniform(12, 26) * rng.uniform(0.8, 1.2, length)
    points[:, :, 2] *= rng.uniform(0.7, 1.3, (BATCH, 1, 1))
    points[:, :, 2] += rng.normal(0, 2, (BATCH, length, 1))
    points[:, :, 3, :2] *= np.exp(rng.normal(0.1, 0.3, (BATCH, 1, 1)))
    points[:, 0, 3, 2] = points[:, -1, 3, 3] = 99
    level = np.where(rng.random(BATCH) < 0.5, rng.normal(0, 1.2, BATCH), np.nan)
    return tone_inputs(points, level), tones


def train_tones(data: Syllables, rng: np.random.Generator) -> ToneNet:
    net = ToneNet()
    optimiser = torch.optim.AdamW(net.parameters(), weight_decay=0.2)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 4e-3, total_steps=STEPS, pct_start=0.1)
    lengths = [length for length in LENGTH_SHARES if length <= data.left.max()]
    shares = np.array([LENGTH_SHARES[length] for length in lengths])
    odds = {length: _cut_odds(data, length) for length in lengths}
    # The tones are not equally common in text, but a learner's mistake may be any of them.
    balance = torch.tensor([1.0, 1.0, 1.3, 0.75, 1.0])
    for step in range(STEPS):
        losses = []
        for length in rng.choice(lengths, 2, p=shares / shares.sum()):
            inputs, tones = _batch(data, odds[length], length, rng)
            logits = net(torch.from_numpy(inputs)).transpose(1, 2)
            losses.append(
                nn.functional.cross_entropy(logits, torch.from_numpy(tones), balance, ignore_index=UNKNOWN_TONE)
            )
        loss = torch.stack(losses).mean()
        optimiser.zero_grad()
        torch.autograd.backward(loss)
        optimiser.step()
        schedule.step()
        if (step + 1) % 1000 == 0:
            print(f"tones, step {step + 1}: loss {loss.item():.3f}", flush=True)
    return net
