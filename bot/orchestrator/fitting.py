"""Fit a shipped story to a learner by choosing its slots' words. The share is measured on the finished text."""

import re
from collections import Counter
from collections.abc import Set
from functools import lru_cache
from random import Random
from typing import NamedTuple

from engine.content.stories import Story, StoryTemplate
from engine.lexicon.analysis import analyse, spelling
from engine.lexicon.lexicon import Lexicon
from engine.lexicon.words import Line

LEAST_KNOWN = 0.90
MOST_KNOWN = 0.95
TRIES = 60
CHANCE_OF_DROPPING = 0.4
# A story this far from fitting at its first try is given up, and one this near has its best few tellings measured.
HOPELESS = 45
PROMISING = 22
_SLOT = re.compile(r"\{(\w+)\}")


class Measure(NamedTuple):
    """A story against what one learner knows."""

    share: float
    # How often each new word comes up.
    new: Counter[str]

    @property
    def met_once(self) -> list[str]:
        return [word for word, count in self.new.items() if count == 1]

    @property
    def distance(self) -> float:
        """How badly it fits. An easier story is better than a harder one, and a new word should come back."""
        distance = 0.0
        if self.share < LEAST_KNOWN:
            distance = 20 + 100 * (LEAST_KNOWN - self.share)
        elif self.share > MOST_KNOWN:
            distance = 10 + 100 * (self.share - MOST_KNOWN)
        return distance + min(9, len(self.met_once))


class _Telling(NamedTuple):
    """One way of filling a story's slots and leaving out its optional lines."""

    cost: float
    values: dict[str, Line]
    dropped: list[int]


@lru_cache(4000)
def _running_words(lexicon: Lexicon, text: str, names: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(spelling(token) for token in analyse(lexicon, text, dict.fromkeys(names, "")) if token.counts)


def _measured(words: Counter[str], known: Set[str]) -> Measure:
    new = Counter({word: count for word, count in words.items() if word not in known})
    return Measure(share=1 - new.total() / max(1, words.total()), new=new)


def measure(lexicon: Lexicon, story: Story, known: Set[str]) -> Measure:
    words: Counter[str] = Counter()
    for line in story.lines:
        words.update(_running_words(lexicon, line.text, tuple(story.names)))
    return _measured(words, known)


def _random_telling(lexicon: Lexicon, template: StoryTemplate, known: Set[str], rng: Random) -> _Telling:
    values = {}
    for name, choices in template.slots.items():
        wants_known = rng.random() < 0.5
        values[name] = rng.choice([choice for choice in choices if (choice.text in known) == wants_known] or choices)
    dropped = [index for index in template.optional if rng.random() < CHANCE_OF_DROPPING]
    words: Counter[str] = Counter()
    for index, (text, *_) in enumerate(template.lines):
        if index not in dropped:
            words.update(_running_words(lexicon, _SLOT.sub(" ", text), tuple(template.names)))
            words.update(values[name].text for name in _SLOT.findall(text))
    return _Telling(_measured(words, known).distance + 0.1 * len(dropped), values, dropped)


def fit(lexicon: Lexicon, template: StoryTemplate, known: Set[str], rng: Random) -> tuple[Story, Measure]:
    """Search on word counts, which is quick, then measure the best few for real."""
    tellings = []
    for _ in range(TRIES):
        tellings.append(_random_telling(lexicon, template, known, rng))
        if tellings[0].cost > HOPELESS or tellings[-1].cost == 0:
            break
    tellings.sort(key=lambda telling: telling.cost)
    best = tellings[:3] if tellings[0].cost < PROMISING else tellings[:1]
    stories = [template.tell(telling.values, telling.dropped) for telling in best]
    return min(((story, measure(lexicon, story, known)) for story in stories), key=lambda pair: pair[1].distance)
