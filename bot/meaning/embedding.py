"""The shipped table that turns a message into vectors, and the small networks that read them."""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from threadpoolctl import threadpool_limits
from tokenizers import Tokenizer, models, pre_tokenizers

from engine.files import shipped
from engine.lexicon.words import has_han

Array = NDArray[np.float32]
FOLDER = shipped("assets") / "models" / "meaning"
# A head sees this many tokens on each side of a token, in each of its two layers.
REACH = 1


class Tokens(NamedTuple):
    """A text's places: an English token each, or a Chinese character."""

    # For each, the table's row for the token that it is in, and its own row.
    ids: list[tuple[int, int]]
    spans: list[tuple[int, int]]


def make_tokenizer(pieces: list[str], scores: list[float]) -> Tokenizer:
    """A tokenizer for these pieces, of which the first stands for anything unknown."""
    tokenizer = Tokenizer(models.Unigram(list(zip(pieces, scores, strict=True)), unk_id=0))
    tokenizer.pre_tokenizer = pre_tokenizers.Sequence([pre_tokenizers.WhitespaceSplit(), pre_tokenizers.Metaspace()])
    return tokenizer


class Table:
    """A direction and a weight for each Chinese and English token."""

    def __init__(self) -> None:
        with np.load(FOLDER / "table.npz") as stored:
            self._tokenizer = make_tokenizer(stored["pieces"].tolist(), stored["scores"].tolist())
            self._quantised = stored["directions"]
            self.weights: Array = stored["weights"]

    def tokens(self, text: str) -> Tokens:
        """Cut a text that `plain` has folded. One with no token gets the unknown one."""
        encoded = self._tokenizer.encode(text)
        cut = Tokens([], [])
        for token, piece, (start, end) in zip(encoded.ids, encoded.tokens, encoded.offsets, strict=True):
            if has_han(piece):
                places = [place for place in range(start, end) if not text[place].isspace()]
                cut.ids.extend((token, self._tokenizer.token_to_id(text[place]) or token) for place in places)
                cut.spans.extend((place, place + 1) for place in places)
            elif piece != "▁":
                cut.ids.append((token, token))
                cut.spans.append((start, end))
        return cut if cut.ids else Tokens([(0, 0)], [(0, 0)])

    def directions(self, ids: ArrayLike) -> Array:
        """A vector of length one for each token."""
        return _unit(self._quantised[np.asarray(ids)].astype(np.float32))


class Reading(NamedTuple):
    """What a head makes of a text."""

    # The chance of each label, the likeliest first.
    chances: dict[str, float]
    # For each token, the odds that it is part of what the text names.
    named: Array


class Head:
    """A few networks of one shape, whose odds are averaged: two convolutions over the tokens, and their sum."""

    def __init__(self, name: str) -> None:
        with np.load(FOLDER / f"{name}.npz") as stored:
            self.labels: list[str] = stored["labels"].tolist()
            self._weights = {key: stored[key].astype(np.float32) for key in stored if key.endswith(("weight", "bias"))}
            # A token that training saw often has a vector of the head's own too. Row 0 is for the others, and is empty.
            self._own = stored["own"]
            self._own_rows = np.zeros(len(table().weights), np.int32)
            self._own_rows[stored["seen"]] = np.arange(1, len(stored["seen"]) + 1)

    def _layer(self, name: str, values: Array) -> Array:
        """Run one layer of every network at once: the first axis is the network."""
        return np.asarray(values @ self._weights[f"{name}.weight"] + self._weights[f"{name}.bias"])

    def read(self, ids: list[tuple[int, int]]) -> Reading:
        rows = np.array(ids)
        directions = table().directions(rows)
        gist = _unit(table().weights[rows[:, 0]] @ directions[:, 0])[np.newaxis, np.newaxis]
        inputs = self._layer("token", directions.reshape(len(rows), -1))
        inputs += self._own[:, self._own_rows[rows]].sum(axis=2, dtype=np.float32)
        near = np.maximum(self._layer("near", _with_neighbours(inputs)), 0)
        wide = near + np.maximum(self._layer("wide", _with_neighbours(near)), 0)
        whole = wide.max(axis=1, keepdims=True) + np.maximum(self._layer("gist", gist), 0)
        in_context = np.maximum(wide + self._layer("context", whole), 0)
        odds = self._layer("label", whole).mean(axis=(0, 1))
        chances = np.exp(odds - odds.max())
        chances /= chances.sum()
        ranked = {self.labels[place]: float(chances[place]) for place in np.argsort(-chances)}
        return Reading(ranked, self._layer("named", in_context).mean(axis=(0, 2)))


def _unit(vectors: Array) -> Array:
    return np.asarray(vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-6))


def _with_neighbours(values: Array) -> Array:
    networks, length, width = values.shape
    padded = np.zeros((networks, length + 2 * REACH, width), np.float32)
    padded[:, REACH:-REACH] = values
    return np.concatenate([padded[:, shift : shift + length] for shift in range(2 * REACH + 1)], axis=-1)


@cache
def table() -> Table:
    # The matrices are small, and on a busy machine BLAS's threads would spend their time waiting for each other.
    threadpool_limits(1, "blas")
    return Table()


@cache
def head(name: str) -> Head:
    return Head(name)
