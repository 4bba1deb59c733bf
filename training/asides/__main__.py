"""Train the classifier of asides on the model-written messages in this folder: `python -m training.asides`."""

import csv
import json
import re
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np
import platformdirs

from bot.orchestrator import asks, guessing
from engine.files import shipped
from engine.lexicon.compiled import open_lexicon

STEPS = 400
RATE = 0.05
DECAY = 4e-5
SMALLEST_WEIGHT = 0.08


def read_rows() -> list[dict[str, str]]:
    paths = [*sorted(Path(__file__).parent.glob("*.tsv")), shipped("assets") / "trials" / "asides.tsv"]
    rows: list[dict[str, str]] = []
    for path in paths:
        rows += csv.DictReader(path.read_text(encoding="utf-8").splitlines(), delimiter="\t", quoting=csv.QUOTE_NONE)
    return [row for row in rows if row["kind"] != "write"]


def fit(inputs: np.ndarray, targets: np.ndarray) -> np.ndarray:
    """Softmax regression by Adam, on all rows at once and from zero, so that it needs no seed."""
    matrix = np.zeros((inputs.shape[1], targets.shape[1]), np.float32)
    mean = np.zeros_like(matrix)
    square = np.zeros_like(matrix)
    for step in range(1, STEPS + 1):
        odds = np.exp(inputs @ matrix)
        gradient = inputs.T @ (odds / odds.sum(axis=1, keepdims=True) - targets) / len(inputs) + DECAY * matrix
        mean = 0.9 * mean + 0.1 * gradient
        square = 0.999 * square + 0.001 * gradient**2
        matrix -= RATE * (mean / (1 - 0.9**step)) / (np.sqrt(square / (1 - 0.999**step)) + 1e-8)
    return matrix


def framing(rows: list[dict[str, str]], asked: list[str]) -> dict[str, list[str]]:
    """The words that stand outside what a request names more often than inside it, by kind."""
    outside: dict[str, Counter[str]] = defaultdict(Counter)
    inside: Counter[str] = Counter()
    for row, text in zip(rows, asked, strict=True):
        named = set(re.findall("[a-z]+", row["about"].lower().replace("'", "")))
        inside.update(named)
        outside[row["kind"]].update(set(re.findall("[a-z]+", text)) - named)
    everywhere = sum(outside.values(), Counter[str]())
    common = {word for word, count in everywhere.items() if count > 8 and count > 6 * inside[word]}
    return {"say": sorted(common | {word for word, count in outside["say"].items() if count > inside[word]})}


def main() -> None:
    lexicon = open_lexicon(platformdirs.user_cache_path("yidian-training"))
    rows = read_rows()
    asked = [asks.plain(lexicon, row["text"]) for row in rows]
    found = [guessing.features(text) for text in asked]
    names = sorted(name for name, count in Counter(name for row in found for name in row).items() if count > 1)
    kinds = sorted({row["kind"] for row in rows})
    inputs = np.array([[name in row for name in names] for row in found], np.float32)
    targets = np.array([[row["kind"] == kind for kind in kinds] for row in rows], np.float32)
    features = {}
    for name, values in zip(names, fit(inputs, targets).tolist(), strict=True):
        kept = {
            kind: round(value, 2) for kind, value in zip(kinds, values, strict=True) if abs(value) > SMALLEST_WEIGHT
        }
        if kept:
            features[name] = kept
    learned = guessing.Weights(kinds=kinds, features=features, framing=framing(rows, asked))
    guessing.WEIGHTS.write_text(json.dumps(learned.model_dump(), ensure_ascii=False, separators=(",", ":")), "utf-8")


if __name__ == "__main__":
    main()
