"""Cut a run of characters into dictionary words, by the cheapest path."""

import math
import re
from collections.abc import Collection, Iterable

from engine.lexicon.lexicon import Lexicon
from engine.lexicon.words import NUMERALS

LONGEST_WORD = 7
UNKNOWN_COST = 20.0
NAME_COST = 3.0
# Standing alone, a listed word is that word. The top level has too many that are also everyday phrases, such as 都会.
LISTED_WHOLE_UP_TO = 6
COUNTERS = NUMERALS + "这那哪每几半"
_COUNTERS = frozenset(COUNTERS)
_MEASURES = "个本只张条件位口杯块家次天年点把辆双种些号"


class Segmenter:
    """Cuts the runs that it was made for. For a book's, it reads the whole dictionary once."""

    def __init__(self, lexicon: Lexicon, runs: Collection[str]) -> None:
        text = " ".join(runs)
        is_a_book = len(text) > 5000
        self._costs = lexicon.all_costs() if is_a_book else lexicon.costs(_stretches(runs))
        self._listed = lexicon.levels_among(run for run in runs if len(run) <= LONGEST_WORD)
        self._costs = _doubled_words(lexicon, text) | self._costs
        self._costs.update(self._openings(self._costs))

    def _openings(self, words: Iterable[str]) -> dict[str, float]:
        """What a word begins with is there too, at no finite cost, so that a search knows when to stop."""
        return {word[:end]: math.inf for word in words for end in range(2, len(word)) if word[:end] not in self._costs}

    def add_names(self, names: Collection[str]) -> None:
        self._costs |= self._openings(names) | dict.fromkeys(names, NAME_COST)

    def words(self, run: str) -> list[str]:
        if self._listed.get(run, math.inf) <= LISTED_WHOLE_UP_TO:
            return [run]
        cost_of = self._costs.get
        length = len(run)
        # The cheapest way to each place, and where its last word starts.
        totals = [0.0] + [math.inf] * length
        starts = [0] * len(totals)
        before = ""
        for start, character in enumerate(run):
            is_counted = before in _COUNTERS
            so_far = totals[start]
            cost: float | None = cost_of(character, UNKNOWN_COST)
            end = start + 1
            while cost is not None:
                if is_counted:
                    cost += _in_context(run[start:end], before, run[end : end + 1])
                if so_far + cost < totals[end]:
                    totals[end] = so_far + cost
                    starts[end] = start
                end += 1
                cost = cost_of(run[start:end]) if end <= length else None
            before = character
        words = []
        while length:
            words.append(run[starts[length] : length])
            length = starts[length]
        return words[::-1]


def _stretches(runs: Iterable[str]) -> set[str]:
    return {
        run[start:end]
        for run in runs
        for end in range(len(run) + 1)
        for start in range(max(0, end - LONGEST_WORD), end)
    }


def _doubled_words(lexicon: Lexicon, run: str) -> dict[str, float]:
    """干干净净 is a form of 干净, and costs what that does."""
    doubled = {found[0][1:3]: found[0] for found in re.finditer(r"(\w)\1(?!\1)(\w)\2", run)}
    return {doubled[word]: cost for word, cost in lexicon.costs(doubled).items()} if doubled else {}


def _in_context(word: str, before: str, after: str) -> float:
    """After a number comes a measure word: 三个人 holds no 个人, and 十分钟 no 十分."""
    if before and (before in COUNTERS or before.isdigit()) and word in _MEASURES and len(word) == 1:
        return -4.5 if word == "个" or not after else -2.5
    if len(word) > 1 and before and before in NUMERALS and word[0] in NUMERALS:
        return 6
    return 0
