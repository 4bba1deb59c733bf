"""Cut a run of characters into dictionary words, by the cheapest path."""

import re
from collections.abc import Collection

from engine.lexicon.lexicon import Lexicon
from engine.lexicon.words import NUMERALS

LONGEST_WORD = 7
UNKNOWN_COST = 20.0
NAME_COST = 3.0
# Standing alone, a listed word is that word. The top level has too many that are also everyday phrases, such as 都会.
LISTED_WHOLE_UP_TO = 6
COUNTERS = NUMERALS + "这那哪每几半"
_MEASURES = "个本只张条件位口杯块家次天年点把辆双种些号"


def segment(lexicon: Lexicon, run: str, names: Collection[str] = ()) -> list[str]:
    if (whole := lexicon.get(run)) and whole.hsk and whole.hsk <= LISTED_WHOLE_UP_TO:
        return [run]
    spans = [(start, end) for end in range(1, len(run) + 1) for start in range(max(0, end - LONGEST_WORD), end)]
    costs = lexicon.costs({run[start:end] for start, end in spans}) | dict.fromkeys(names, NAME_COST)
    costs = _doubled_words(lexicon, run) | costs
    best = {0: (0.0, 0)}
    for start, end in spans:
        word = run[start:end]
        cost = costs.get(word, UNKNOWN_COST if len(word) == 1 else None)
        if cost is not None:
            total = best[start][0] + cost + _in_context(word, run[:start][-1:], run[end : end + 1])
            if end not in best or total < best[end][0]:
                best[end] = total, start
    words = []
    end = len(run)
    while end:
        words.append(run[best[end][1] : end])
        end = best[end][1]
    return words[::-1]


def _doubled_words(lexicon: Lexicon, run: str) -> dict[str, float]:
    """干干净净 is a form of 干净, and costs what that does."""
    doubled = {found[0][1:3]: found[0] for found in re.finditer(r"(.)\1(?!\1)(.)\2", run)}
    return {doubled[word]: cost for word, cost in lexicon.costs(doubled).items()} if doubled else {}


def _in_context(word: str, before: str, after: str) -> float:
    """After a number comes a measure word: 三个人 holds no 个人, and 十分钟 no 十分."""
    if before and (before in COUNTERS or before.isdigit()) and word in _MEASURES and len(word) == 1:
        return -4.5 if word == "个" or not after else -2.5
    if len(word) > 1 and before and before in NUMERALS and word[0] in NUMERALS:
        return 6
    return 0
