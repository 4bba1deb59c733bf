"""Cut a run of characters into dictionary words, by the cheapest path."""

import math
import re
from collections.abc import Collection, Mapping

from engine.lexicon.lexicon import Lexicon
from engine.lexicon.words import NUMERALS

LONGEST_WORD = 7
UNKNOWN_COST = 20.0
NAME_COST = 3.0
# Standing alone, a listed word is that word. The top level has too many that are also everyday phrases, such as 都会.
LISTED_WHOLE_UP_TO = 6
COUNTERS = NUMERALS + "这那哪每几半"
_MEASURES = "个本只张条件位口杯块家次天年点把辆双种些号"


def segment(
    lexicon: Lexicon, run: str, names: Collection[str] = (), costs: Mapping[str, float] | None = None
) -> list[str]:
    """`costs` has every word's, for a caller with so many runs that a query for each would be slow."""
    whole = lexicon.get(run) if len(run) <= LONGEST_WORD and (costs is None or len(run) < 5 or run in costs) else None
    if whole and whole.hsk and whole.hsk <= LISTED_WHOLE_UP_TO:
        return [run]
    if costs is None:
        ends = range(1, len(run) + 1)
        costs = lexicon.costs({run[start:end] for end in ends for start in range(max(0, end - LONGEST_WORD), end)})
    doubled = _doubled_words(lexicon, run)
    own = {word: cost for word, cost in doubled.items() if word not in costs} | dict.fromkeys(names, NAME_COST)
    # The cheapest way to each place, and where its last word starts.
    totals = [0.0] + [math.inf] * len(run)
    starts = [0] * len(totals)
    for start, character in enumerate(run):
        before = run[start - 1] if start else ""
        for end in range(start + 1, min(len(run), start + LONGEST_WORD) + 1):
            word = run[start:end]
            cost = own.get(word) if own and word in own else costs.get(word)
            if cost is None and word != character:
                continue
            total = totals[start] + (UNKNOWN_COST if cost is None else cost)
            if before and before in COUNTERS:
                total += _in_context(word, before, run[end : end + 1])
            if total < totals[end]:
                totals[end] = total
                starts[end] = start
    words = []
    end = len(run)
    while end:
        words.append(run[starts[end] : end])
        end = starts[end]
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
