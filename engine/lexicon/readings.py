"""Choose among a character's readings by the words around it, with weights that `training.readings` learns."""

import json
import math
from collections.abc import Sequence
from functools import cache

from engine.files import shipped
from engine.lexicon.segmentation import COUNTERS
from engine.lexicon.words import Word

EDGE = Word("", "", "", "", pos="")
WEIGHTS = shipped("assets") / "models" / "readings.tsv"
# How many words to either side may count.
REACH = 6
_AMBIGUOUS = frozenset(
    "中乐了划发吐啊处好子少差应当待扇炸看落调转都量便传朝曾称冲盛担分"
    "更供冠哄混夹间将结卷露难片切曲塞散省似缝吓相血咽扎涨挣钻"
    "得地长过还着只为系行种干空重数倒背假觉教弹"
)


def features(before: Sequence[Word], after: Sequence[Word]) -> list[str]:
    """What is known of a place. Each side has the words of its clause, the nearest first."""
    left, left2 = [*before, EDGE, EDGE][:2]
    right, right2 = [*after, EDGE, EDGE][:2]
    behind = "".join(word.hanzi for word in reversed(before[:3]))
    ahead = "".join(word.hanzi for word in after[:3])
    is_counted = bool(behind) and (behind[-1] in COUNTERS or behind[-1].isdigit())
    named = {
        "w-1": left.hanzi,
        "w-2": left2.hanzi,
        "w+1": right.hanzi,
        "w+2": right2.hanzi,
        "c-1": behind[-1:],
        "c+1": ahead[:1],
        "cc-": behind[-2:],
        "cc+": ahead[:2],
        "c-+": f"{behind[-1:]} {ahead[:1]}",
        "p-1": left.pos,
        "p+1": right.pos,
        "p-+": f"{left.pos} {right.pos}",
        "pp-": f"{left2.pos} {left.pos}",
        "pp+": f"{right.pos} {right2.pos}",
        "pw-": f"{left2.pos} {left.hanzi}",
        "wp+": f"{right.hanzi} {right2.pos}",
        "w-p+": f"{left.hanzi} {right.pos}",
        "p-w+": f"{left.pos} {right.hanzi}",
        "l-1": f"{len(left.hanzi)} {left.pos}",
        "l+1": f"{len(right.hanzi)} {right.pos}",
        "t-1": left.topic,
        "t+1": right.topic,
        "counted": f"{is_counted:d} {right.pos if is_counted else ''}",
        "doubled": f"{len(behind) > 1 and behind[-1] == behind[-2]:d}",
    }
    near = {f"near {character}" for word in (*before, *after) for character in word.hanzi}
    sided = {f"before {word.hanzi[0]}" for word in before} | {f"after {word.hanzi[0]}" for word in after}
    return ["always", *(f"{name} {value}" for name, value in named.items()), *sorted(near | sided)]


@cache
def _rows() -> dict[str, str]:
    return {line[0]: line[2:] for line in WEIGHTS.read_text(encoding="utf-8").splitlines()}


@cache
def _weights(character: str) -> dict[str, dict[str, float]]:
    return dict(json.loads(_rows()[character]))


def is_learned(character: str) -> bool:
    return character in _rows()


def chances(character: str, found: Sequence[str]) -> dict[str, float]:
    """The chance of each reading, the likeliest first."""
    odds = {
        reading: math.exp(sum(weights.get(feature, 0) for feature in found))
        for reading, weights in _weights(character).items()
    }
    total = sum(odds.values())
    return {reading: odds[reading] / total for reading in sorted(odds, key=lambda one: -odds[one])}


def is_ambiguous(text: str) -> bool:
    """Whether it is a lone character that learners meet in more than one reading."""
    return text in _AMBIGUOUS
