"""The sound scorer's trained part, in numpy: from a syllable's features to the odds of each initial and final."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from engine.lexicon import pinyin
from engine.lexicon.contrasts import sounds_of
from engine.speech.tones.features import Array

INITIALS = sorted({sounds_of(syllable)[0] for syllable in pinyin.PARTS})
FINALS = sorted({sounds_of(syllable)[1] for syllable in pinyin.PARTS})


def classes_of(syllable: str) -> tuple[int, int]:
    initial, final = sounds_of(syllable)
    return INITIALS.index(initial), FINALS.index(final)


class Odds(NamedTuple):
    """One syllable's log-probabilities."""

    initials: Array
    finals: Array

    def of(self, syllable: str) -> float:
        initial, final = classes_of(syllable)
        return float(self.initials[initial] + self.finals[final])


def gelu(values: Array) -> Array:
    return np.asarray(0.5 * values * (1 + np.tanh(0.7978846 * (values + 0.044715 * values**3))))


def _log_softmax(logits: Array) -> Array:
    shifted = logits - logits.max(axis=-1, keepdims=True)
    return np.asarray(shifted - np.log(np.exp(shifted).sum(axis=-1, keepdims=True)))


class Head:
    """A file of weights: a few networks of one shape, whose logits are averaged."""

    def __init__(self, path: Path) -> None:
        with np.load(path) as stored:
            self.trained_on = set(stored["speakers"])
            self._weights = {name: stored[name].astype(np.float32) for name in stored if name != "speakers"}
        self._networks = sorted({name.partition(".")[0] for name in self._weights if "." in name})

    def _layer(self, name: str, values: Array) -> Array:
        return np.asarray(values @ self._weights[f"{name}.weight"].T + self._weights[f"{name}.bias"])

    def odds(self, features: Array) -> list[Odds]:
        """`features` has the shape (syllables, BINS, 768)."""
        standard = (features - self._weights["mean"]) / self._weights["spread"]
        initials = []
        finals = []
        for network in self._networks:
            bins = gelu(self._layer(f"{network}.bin", standard)).reshape(len(features), -1)
            hidden = gelu(self._layer(f"{network}.hidden", bins))
            initials.append(self._layer(f"{network}.initial", hidden))
            finals.append(self._layer(f"{network}.final", hidden))
        both = zip(_log_softmax(np.mean(initials, axis=0)), _log_softmax(np.mean(finals, axis=0)), strict=True)
        return [Odds(*pair) for pair in both]
