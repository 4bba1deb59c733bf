"""The trained networks, run with numpy. `training/` holds the same shapes in torch."""

from pathlib import Path

import numpy as np

from engine.speech.tones.features import Array

DILATIONS = (1, 2, 3, 1)


def _log_softmax(logits: Array) -> Array:
    shifted = logits - logits.max(axis=-1, keepdims=True)
    return np.asarray(shifted - np.log(np.exp(shifted).sum(axis=-1, keepdims=True)))


class Networks:
    """The trained weights."""

    def __init__(self, path: Path) -> None:
        with np.load(path) as stored:
            self.trained_on = frozenset(stored["speakers"].tolist())
            self._weights = {name: stored[name].astype(np.float32) for name in stored.files if name != "speakers"}
        self._classifiers = sorted({name.split(".")[0] for name in self._weights if name.startswith("tones")})

    def sound_scores(self, mel: Array) -> Array:
        """Log-probability of each HMM state at each frame."""
        hidden = mel
        for layer, dilation in enumerate(DILATIONS):
            output = np.maximum(self._convolve(f"sounds.layers.{layer}", hidden, dilation), 0)
            hidden = output + hidden if layer else output
        return _log_softmax(self._convolve("sounds.out", hidden, 1))

    def tone_probabilities(self, inputs: Array) -> Array:
        """Shape (syllables, 5), averaged over the ensemble."""
        return np.asarray(np.mean([self._classify(name, inputs) for name in self._classifiers], axis=0))

    def _convolve(self, name: str, values: Array, dilation: int) -> Array:
        kernel = self._weights[f"{name}.weight"]
        reach = kernel.shape[2] // 2 * dilation
        padded = np.pad(values, ((reach, reach), (0, 0)))
        taps = np.stack([padded[tap * dilation :][: len(values)] for tap in range(kernel.shape[2])], axis=2)
        return np.asarray(
            taps.reshape(len(values), -1) @ kernel.reshape(len(kernel), -1).T + self._weights[f"{name}.bias"]
        )

    def _linear(self, name: str, values: Array, suffix: str = "") -> Array:
        return np.asarray(values @ self._weights[f"{name}.weight{suffix}"].T + self._weights[f"{name}.bias{suffix}"])

    def _classify(self, name: str, inputs: Array) -> Array:
        hidden = np.maximum(self._linear(f"{name}.first", inputs), 0)
        hidden = np.maximum(self._linear(f"{name}.second", hidden), 0)
        forward = self._recur(f"{name}.context", hidden, "_l0")
        backward = self._recur(f"{name}.context", hidden[::-1], "_l0_reverse")[::-1]
        joined = np.maximum(self._linear(f"{name}.join", np.concatenate([hidden, forward, backward], axis=1)), 0)
        return np.asarray(np.exp(_log_softmax(self._linear(f"{name}.out", joined))))

    def _recur(self, name: str, values: Array, suffix: str) -> Array:
        """One direction of a GRU."""
        size = self._weights[f"{name}.weight_hh{suffix}"].shape[1]
        state = np.zeros(size, dtype=np.float32)
        states = []
        for given in self._linear(name, values, f"_ih{suffix}"):
            held = self._linear(name, state, f"_hh{suffix}")
            reset, update = np.split(0.5 + 0.5 * np.tanh((given + held)[: 2 * size] / 2), 2)
            state = (1 - update) * np.tanh(given[2 * size :] + reset * held[2 * size :]) + update * state
            states.append(state)
        return np.array(states)
