"""The word, the topic or the text that a request names."""

import re
from itertools import groupby
from typing import NamedTuple

from bot.meaning.embedding import Array
from bot.meaning.meanings import ABOUT_LANGUAGE, Kind
from bot.meaning.spelling import languages
from engine.lexicon.words import HAN, HAN_RUN, HAN_SENTENCE, has_han

CHINESE_TEXT = re.compile(f"[{HAN}](?:.*[{HAN}])?[。！？]?", re.DOTALL)
# A head is slower to take a token for named than it should be.
BIAS = 0.7
_NAMES_WORDS: set[Kind] = {*ABOUT_LANGUAGE, "add", "speak", "grammar"}
_NAMES_SEVERAL: set[Kind] = {"compare", "why", "add"}
_QUOTED = re.compile(r'"([^"]{1,200})"')
_LATIN = re.compile("[a-z](?:[a-z0-9' -]*[a-z0-9])?")


class Marked(NamedTuple):
    """A message, and the odds that a head gives each of its tokens of being named."""

    text: str
    folded: str
    spans: list[tuple[int, int]]
    odds: Array

    def named_by(self, kind: Kind) -> tuple[str, ...]:
        """Quotation marks and a change of script show it more surely than the odds do."""
        stretches = [slice(*found.span(1)) for found in _QUOTED.finditer(self.folded)]
        if not stretches and kind in _NAMES_WORDS:
            stretches = self._in_the_other_script(kind)
        if not stretches:
            stretches = self._each_stretch() if kind in _NAMES_SEVERAL else self._best_stretch()
        return tuple(filter(None, (self.text[stretch].strip(" ,.:?!'，。：？") for stretch in stretches)))

    def _in_the_other_script(self, kind: Kind) -> list[slice]:
        """The Chinese in an English question, or the Latin letters in a Chinese one."""
        chinese = [odds for (start, _), odds in zip(self.spans, self.odds, strict=True) if has_han(self.text[start])]
        latin = [
            odds for (_, end), odds in zip(self.spans, self.odds, strict=True) if _LATIN.match(self.folded[end - 1])
        ]
        if not (chinese and latin):
            return []
        english_words, syllables = languages(self.text)
        asks_in_english = english_words > 1 and english_words * 2 >= syllables
        if asks_in_english or sum(chinese) / len(chinese) > sum(latin) / len(latin):
            pattern = {"write": CHINESE_TEXT, "compare": HAN_RUN}.get(kind, HAN_SENTENCE)
            names_english = kind == "say" and max(latin) > max(chinese)
            return [] if names_english else [slice(*found.span()) for found in pattern.finditer(self.text)]
        return [slice(*found.span()) for found in _LATIN.finditer(self.folded)]

    def _each_stretch(self) -> list[slice]:
        stretches = []
        for is_named, run in groupby(range(len(self.spans)), key=lambda place: bool(self.odds[place] > -BIAS)):
            places = list(run)
            if is_named and (stretch := self._whole_words(places[0], places[-1])) not in stretches:
                stretches.append(stretch)
        return stretches

    def _best_stretch(self) -> list[slice]:
        """The run of tokens whose odds add up to most, if any run's are above even."""
        best: list[slice] = []
        best_sum = running = 0.0
        first = 0
        for last, odds in enumerate(self.odds + BIAS):
            if running <= 0:
                first, running = last, 0.0
            running += odds
            if running > best_sum:
                best, best_sum = [self._whole_words(first, last)], running
        return best

    def _whole_words(self, first: int, last: int) -> slice:
        start, end = self.spans[first][0], self.spans[last][1]
        while start and self._is_inside_a_word(start):
            start -= 1
        while end < len(self.folded) and self._is_inside_a_word(end):
            end += 1
        return slice(start, end)

    def _is_inside_a_word(self, place: int) -> bool:
        return re.fullmatch("[a-z0-9']{2}", self.folded[place - 1 : place + 1]) is not None


def name_pattern(name: str) -> re.Pattern[str]:
    """It finds a person's or a group's name as a whole word, in any case."""
    return re.compile(rf"(?i)(?<![a-z0-9]){re.escape(name)}(?![a-z0-9])")
