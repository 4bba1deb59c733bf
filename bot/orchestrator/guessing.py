"""A guess at what a message is, for wordings that no pattern foresaw: a linear classifier on words and letters."""

import json
import math
import re
from collections import Counter
from functools import cache
from itertools import pairwise

from pydantic import BaseModel

from engine.files import shipped
from engine.lexicon import pinyin
from engine.lexicon.words import HAN, HAN_RUN

WEIGHTS = shipped("assets") / "models" / "asides.json"
PIECE = 4


class Weights(BaseModel):
    """What `python -m training.asides` learns."""

    kinds: list[str]
    # What each feature adds to each kind. Small weights are left out.
    features: dict[str, dict[str, float]]
    # For a kind of request, the words that put it and are no part of what it names.
    framing: dict[str, list[str]]


@cache
def weights() -> Weights:
    return Weights.model_validate(json.loads(WEIGHTS.read_text(encoding="utf-8")))


def features(asked: str) -> set[str]:
    """`asked` is in the form that `asks.plain` gives. In an English message, which Chinese it quotes tells nothing."""
    latin = re.findall("[a-z]+", asked)
    english = [word for word in latin if not pinyin.parse(word)]
    if len(english) > 1:
        asked = HAN_RUN.sub(" 某 ", asked)
    tokens = re.findall(rf"[a-z]+|[{HAN}]|\?", asked)
    found = {"always", f"length {min(len(tokens), 12) // 2}", f"english {min(len(english), 3)}", *tokens}
    found.update(f"{first} {second}" for first, second in pairwise(["^", *tokens, "$"]))
    for word in latin:
        found.update(f"#{f'^{word}$'[start : start + PIECE]}" for start in range(len(word) + 3 - PIECE))
    return found


def chances(asked: str) -> dict[str, float]:
    """The chance of each kind, the likeliest first."""
    scores: Counter[str] = Counter(dict.fromkeys(weights().kinds, 0))
    for feature in sorted(features(asked)):
        scores.update(weights().features.get(feature, {}))
    odds = {kind: math.exp(score) for kind, score in scores.most_common()}
    return {kind: value / sum(odds.values()) for kind, value in odds.items()}


def named_in(asked: str, kind: str) -> str:
    """The longest stretch of English that is no part of the request itself."""
    framing = set(weights().framing.get(kind, ()))
    marked = re.sub("[a-z]+", lambda word: "|" if word[0] in framing else word[0], asked)
    return max(map(str.strip, re.findall("[a-z][a-z -]*", marked)), key=len, default="")
