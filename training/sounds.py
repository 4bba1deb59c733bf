"""Train the aligner's network from a flat start, by aligning and learning in turn."""

import numpy as np
import torch
from torch import nn

from engine.speech.tones.alignment import SILENCE, STATES, Alignment, align, syllable_states
from engine.speech.tones.features import MEL_BANDS, VOICED, Array
from engine.speech.tones.networks import DILATIONS
from training.recordings import Clip

WIDTH = 144
CHUNK = 96
BATCH = 32
EPOCHS = 15
REALIGN_AFTER = (1, 2, 4, 8)
SHORT_CLIP = 12


class SoundNet(nn.Module):
    """Names the class of sound in each frame, for alignment."""

    def __init__(self) -> None:
        super().__init__()
        self.layers = nn.ModuleList(
            nn.Conv1d(WIDTH if i else MEL_BANDS, WIDTH, 3 if i else 5, dilation=dilation, padding="same")
            for i, dilation in enumerate(DILATIONS)
        )
        self.out = nn.Conv1d(WIDTH, STATES, 1)

    def forward(self, hidden: torch.Tensor) -> torch.Tensor:
        for index, layer in enumerate(self.layers):
            output = torch.relu(layer(hidden))
            hidden = output + hidden if index else output
        logits: torch.Tensor = self.out(hidden)
        return logits


def _flat_start(clip: Clip) -> Array:
    """Share the loud frames evenly among the clip's states."""
    track = clip.takes[0].track
    assert track is not None
    near_voice = np.convolve(track.voicing >= VOICED, np.ones(15), "full")[7 : 7 + len(track.voicing)] > 0
    loud = np.flatnonzero(near_voice & (track.loudness > -30))
    states = np.array([state for syllable in clip.syllables for state in syllable_states(syllable)])
    labels = np.full(len(track.pitch), SILENCE)
    labels[loud] = states[np.arange(len(loud)) * len(states) // max(len(loud), 1)]
    return labels


def align_clip(net: SoundNet, clip: Clip, take: int = 0) -> Alignment | None:
    with torch.no_grad():
        logits = net(torch.from_numpy(clip.takes[take].mel.T.astype(np.float32))[None])
    track = clip.takes[take].track
    return None if track is None else align(logits[0].T.log_softmax(1).numpy(), track, clip.syllables)


def _epoch_data(clips: list[Clip], labels: list[Array], rng: np.random.Generator) -> tuple[Array, Array]:
    """A random take of each clip, through a random microphone, laid end to end and cut into chunks."""
    mels = []
    targets = []
    for index in rng.permutation(len(clips)):
        take = clips[index].takes[rng.integers(len(clips[index].takes))]
        frames = np.arange(0, len(take.mel), rng.uniform(0.8, 1.25)).astype(int)
        colour = np.interp(np.arange(MEL_BANDS), np.linspace(0, MEL_BANDS, 5), rng.normal(0, 0.2, 5))
        mel = take.mel[frames].astype(np.float32) + colour.astype(np.float32)
        band = rng.integers(MEL_BANDS)
        mel[:, band : band + rng.integers(5)] = 0
        mels.append(mel)
        targets.append(labels[index][np.minimum((frames * take.speed).astype(int), len(labels[index]) - 1)])
    size = sum(map(len, targets)) // CHUNK * CHUNK
    inputs = np.concatenate(mels)[:size].reshape(-1, CHUNK, MEL_BANDS).transpose(0, 2, 1)
    return inputs, np.concatenate(targets)[:size].reshape(-1, CHUNK)


def train_sounds(clips: list[Clip], rng: np.random.Generator) -> SoundNet:
    net = SoundNet()
    optimiser = torch.optim.AdamW(net.parameters(), weight_decay=0.05)
    labels = [_flat_start(clip) for clip in clips]
    for epoch in range(EPOCHS):
        optimiser.param_groups[0]["lr"] = 2e-3 * min(1, 2.2 * (1 - epoch / EPOCHS) ** 1.3)
        # An even split is too far off in a long sentence to learn from.
        chosen = [i for i, clip in enumerate(clips) if epoch > 1 or len(clip.syllables) <= SHORT_CLIP]
        inputs, targets = _epoch_data([clips[i] for i in chosen], [labels[i] for i in chosen], rng)
        # Weighing rare states up keeps a state that had few frames from ending with none.
        weights = torch.from_numpy((np.bincount(targets.ravel(), minlength=STATES) + 200.0) ** -0.4).float()
        losses = []
        for batch in np.array_split(rng.permutation(len(inputs)), max(1, len(inputs) // BATCH)):
            loss = nn.functional.cross_entropy(
                net(torch.from_numpy(inputs[batch])), torch.from_numpy(targets[batch]), weights
            )
            optimiser.zero_grad()
            torch.autograd.backward(loss)
            optimiser.step()
            losses.append(loss.item())
        print(f"sounds, epoch {epoch + 1}: loss {np.mean(losses):.3f}", flush=True)
        if epoch in REALIGN_AFTER:
            labels = [
                found.states if (found := align_clip(net, c)) else old for c, old in zip(clips, labels, strict=True)
            ]
    return net
